package asheron

import (
	"fmt"
	"sort"

	"brickshark/bundle"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/asheron/message"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

type reading struct {
	decoder
	metadata bundle.Metadata
	tables   *gamedata.Tables

	scene    world3d.Scene
	sessions map[world3d.WorldID]*session
	on       map[int]*session // by connection
	players  map[uint32]*world3d.Player
	names    map[uint32]string
	arrivals []int // the record of each of the scene's visits
	uses     map[int]use
}

// use is what a kind of message is to the scene.
type use struct{ stateful, private bool }

// Read ignores the tables, which are LEGO Universe's.
func (Game) Read(metadata bundle.Metadata, _ *gamedata.Tables) game.Reading {
	tables := gamedata.New()
	tables.ZoneNames = map[int32]string{message.Dereth: "Dereth"}
	return &reading{
		metadata: metadata, tables: tables, sessions: map[world3d.WorldID]*session{}, on: map[int]*session{},
		players: map[uint32]*world3d.Player{}, names: map[uint32]string{}, uses: map[int]use{},
	}
}

func (r *reading) Again(tables *gamedata.Tables) game.Reading { return Game{}.Read(r.metadata, tables) }

func (*reading) Review(bool) (instead game.Reading, final bool) { return nil, true }

func (r *reading) Add(i int, record *bundle.Record, connection, kind int) game.Entry {
	id := message.Identify(record.Data)
	u, known := r.uses[kind]
	if !known {
		_, u.private, _ = propertyChange(id.Name())
		u.stateful = Game{}.Kind(game.ID(id)).Stateful
		r.uses[kind] = u
	}
	m := moment{r.session(record, connection), i, record.Time}
	subject, isAbout := message.Subject(record.Data)
	var changed *thing
	switch {
	case u.private && m.own != nil:
		changed = m.own
	case id.Family() == message.Event && message.IsCharacter(subject):
		if m.play(subject) {
			m.announced = false
		}
		if !m.announced && r.isPlain(record) {
			changed, m.announced = m.own, true
		}
	case u.stateful && isAbout:
		changed = m.thing(subject)
	}
	if wanted[id] {
		if decoded, status := r.messages.Decode(record.Data, stream.Direction(record)); status == wire.Exact {
			changed = m.apply(decoded, record.FromClient())
		}
	}
	entry := game.Entry{About: int64(subject), IsAbout: isAbout && subject != 0, Object: game.None, Actor: game.None}
	if changed != nil {
		entry.About, entry.IsAbout, entry.Actor = changed.ID, changed.ID != 0, changed.Number
	}
	return entry
}

// isPlain reports whether a message is short and has no text, so that it can stand in an excerpt of another time.
func (r *reading) isPlain(record *bundle.Record) (plain bool) {
	const longest = 40
	if len(record.Data) > longest {
		return false
	}
	decoded, status := r.messages.Decode(record.Data, stream.Direction(record))
	plain = status == wire.Exact
	wire.EachText(decoded, func(wire.Kind, *wire.Text) { plain = false })
	return plain
}

func (r *reading) session(record *bundle.Record, connection int) *session {
	if s := r.on[connection]; s != nil {
		return s
	}
	id := game.WorldOf(record)
	if r.sessions[id] == nil {
		world := &world3d.World{ID: id}
		r.scene.Worlds = append(r.scene.Worlds, world)
		r.sessions[id] = &session{
			reading: r, world: world, connection: connection, things: map[uint32]*thing{}, inView: map[landblock]map[*thing]bool{},
			deletedEarly: map[uint32]deletion{},
		}
	}
	r.on[connection] = r.sessions[id]
	return r.sessions[id]
}

func (r *reading) Scene() *world3d.Scene { return &r.scene }

func (r *reading) Tables() *gamedata.Tables { return r.tables }

func (r *reading) Find(world world3d.WorldID, object int64) *world3d.Actor {
	if s := r.sessions[world]; s != nil && object == int64(uint32(object)) && s.things[uint32(object)] != nil {
		return s.things[uint32(object)].Actor
	}
	return nil
}

// PlayerOn is the session's latest character, and before its first that one.
func (r *reading) PlayerOn(connection int, time int64) *world3d.Player {
	s := r.on[connection]
	if s == nil || len(s.turns) == 0 {
		return nil
	}
	return s.turns[max(sort.Search(len(s.turns), func(n int) bool { return s.turns[n].since > time })-1, 0)].player
}

func (r *reading) NameOf(character int64) string { return r.names[uint32(character)] }

func (*reading) NeedsDatabase(game.ID) bool { return false }

func (r *reading) Notices() (notices []string) {
	var transport struct {
		CutShort  bool
		Malformed int
	}
	_ = r.metadata.Decode(message.TransportKey, &transport) // an export need not have it
	if transport.CutShort {
		notices = append(notices, "The pcap is cut short or damaged; the packets before that are kept.")
	}
	if transport.Malformed > 0 {
		notices = append(notices, fmt.Sprintf("%d of the pcap's datagrams or messages are malformed, and were left out.", transport.Malformed))
	}
	return notices
}

// decoder needs no state, since every message reads alone.
type decoder struct{ messages message.Decoder }

func (*reading) Fork() game.Decoder { return &decoder{} }

func (*reading) Snapshot() (_ game.Decoder, holds func(int32) bool) {
	return &decoder{}, func(int32) bool { return true }
}

func (d *decoder) Decode(_ int32, record *bundle.Record) (wire.Layout, wire.Status) {
	return d.messages.Decode(record.Data, stream.Direction(record))
}

func (d *decoder) Describe(_ int32, record *bundle.Record) wire.Description {
	return d.messages.Describe(record.Data, stream.Direction(record))
}
