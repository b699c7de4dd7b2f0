// Package conversation sorts a capture's records into what each game client said and was told, connection by
// connection. Replaying and comparing both start from it. It is not public API and may change.
package conversation

import (
	"bytes"
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Connection is one client's connection to one server.
type Connection struct {
	Number      int // in Log.Connections
	Client      int // from 0, in order of appearance
	Auth        bool
	Selection   bool            // it starts at the character list
	World       world3d.WorldID // zero for auth and the character server
	Character   int64           // the one played or picked, or 0
	First, Last int             // records
	Speaks      bool            // the client sent a game packet

	peer  bundle.Peer
	first bundle.Record // without its Data
	inner int           // the index's number
	loads bool
	used  bool // it has a packet of the game's
}

// Log is a capture's connections, in order of their first record.
type Log struct {
	Connections []*Connection
	Clients     int

	x       *index.Index
	byInner []*Connection // nil for what is no game client's
	byWorld map[world3d.WorldID][]*Connection
}

// IsAnswer reports whether a record is something that auth or a world told clients.
func IsAnswer(record *bundle.Record) bool {
	fromGame := record.Source == bundle.SourceAuth || record.Source == bundle.SourceWorld
	return fromGame && record.Direction == bundle.Sent && record.Flags&(bundle.MasterLink|bundle.Gap) == 0 && IsGames(record.Data)
}

// IsGames reports whether a message is the game's, and not RakNet's housekeeping.
func IsGames(data []byte) bool {
	return len(data) > 0 && (data[0] == 'S' || data[0] >= 36 && data[0] <= 41)
}

// IsRequest reports whether a record is a game packet from a client.
func IsRequest(record *bundle.Record) bool {
	return record.FromClient() && bytes.HasPrefix(record.Data, []byte("S"))
}

// Split reads a whole capture. progress may be nil; an error from it cancels.
func Split(x *index.Index, progress func(done float64) error) (*Log, error) {
	l := &Log{x: x, byWorld: map[world3d.WorldID][]*Connection{}}
	s := splitter{Log: l, latest: map[bundle.Peer]*Connection{}}
	if err := x.Scan(progress, s.add); err != nil {
		return nil, err
	}
	s.owners.Settle()
	l.Connections = slices.DeleteFunc(l.Connections, func(c *Connection) bool { return !c.used })
	clients := map[uint32]int{}
	for number, c := range l.Connections {
		owner := s.owners.Of(&c.first, c.inner)
		if _, known := clients[owner]; !known {
			clients[owner] = len(clients)
		}
		c.Number, c.Client = number, clients[owner]
		if !c.Auth {
			c.Selection = c.Selection || c.World.Zone == 0 && !c.loads && c.Character == 0
			l.byWorld[c.World] = append(l.byWorld[c.World], c)
		}
	}
	for inner, c := range l.byInner {
		if c != nil && !c.used {
			l.byInner[inner] = nil
		}
	}
	l.Clients = len(clients)
	return l, nil
}

type splitter struct {
	*Log
	owners  stream.Owners
	decoder packet.Decoder
	latest  map[bundle.Peer]*Connection
}

func (s *splitter) add(i int, record *bundle.Record) error {
	inner := s.x.Connection(i)
	s.owners.Note(record, inner)
	if inner == len(s.byInner) {
		s.byInner = append(s.byInner, nil)
	}
	if !stream.IsClients(record) {
		return nil
	}
	id, c := packet.Identify(record.Data), s.byInner[inner]
	// In imported captures the header's zone changes in mid-connection, when the server names it.
	if before := s.latest[record.Peer]; c == nil && id == packet.IDLoadStaticZone && before != nil && !before.Auth &&
		before.first.Account == record.Account && before.World.Zone == 0 && !before.Selection {
		c, before.World = before, game.WorldOf(record)
	}
	if c == nil {
		c = &Connection{Auth: record.Source == bundle.SourceAuth, World: game.WorldOf(record), First: i, peer: record.Peer, first: *record, inner: inner}
		c.first.Data, s.Connections = nil, append(s.Connections, c)
	}
	s.byInner[inner], s.latest[record.Peer], c.Last = c, c, i
	c.used, c.Speaks = c.used || IsGames(record.Data), c.Speaks || IsRequest(record)
	if c.Character == 0 && !c.Auth && c.World.Zone != 0 {
		c.Character = record.Character
	}
	switch id {
	case packet.IDCharacterList, packet.IDCharacterListRequest:
		c.Selection = c.Selection || c.World.Zone == 0 && !c.loads
	case packet.IDValidation, packet.IDLoadStaticZone, packet.IDCharacterLogin, packet.IDCreateCharacter:
		if p, status := s.decoder.Decode(record.Data, stream.Direction(record)); status == wire.Exact {
			s.follow(c, inner, p.Body)
		}
	}
	return nil
}

func (s *splitter) follow(c *Connection, inner int, body wire.Layout) {
	switch body := body.(type) {
	case *packet.Validation:
		s.owners.Name(inner, body.Username.Value)
	case *packet.LoadStaticZone:
		c.loads = true
		if c.World.Zone == 0 {
			c.World = world3d.WorldID{Zone: body.Zone.Map, Instance: body.Zone.Instance, Clone: body.Zone.Clone}
		}
	case *packet.CharacterLogin:
		if c.World.Zone == 0 {
			c.Selection, c.Character = true, body.ID
		}
	case *packet.CreateCharacter:
		c.Character, _ = body.Character()
	}
}

// Of is the connection that record i was seen on, or nil.
func (l *Log) Of(i int) *Connection { return l.byInner[l.x.Connection(i)] }

// Receivers lists who got an answer: its own connection, or for a broadcast all that were open to its world.
func (l *Log) Receivers(i int, record *bundle.Record) []*Connection {
	if c := l.Of(i); c != nil {
		return slices.Clip(l.Connections[c.Number : c.Number+1])
	}
	if record.Flags&bundle.Broadcast == 0 || record.Source != bundle.SourceWorld {
		return nil
	}
	var all []*Connection
	for _, c := range l.byWorld[game.WorldOf(record)] {
		if c.First < i && i < c.Last && (c.peer != record.Peer || c.peer == 0) {
			all = append(all, c)
		}
	}
	return all
}
