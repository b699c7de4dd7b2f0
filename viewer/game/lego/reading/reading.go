// Package reading follows a capture of LEGO Universe record by record. It is not public API and may change.
package reading

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"brickshark/bundle"
	"brickshark/bundle/lego/pcapimport"
	"brickshark/bundle/lego/stream"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/names"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/sessions"
	"brickshark/viewer/game/lego/story"
	"brickshark/world3d"
	"brickshark/world3d/lego/property"
	"brickshark/world3d/lego/scene"
)

// Reading is a game.Reading that also knows properties and blueprints.
type Reading struct {
	*scene.Builder
	Properties *property.Builder
	Dialect    replica.Dialect

	metadata bundle.Metadata
	pcap     func() pcapimport.Summary
	tables   *gamedata.Tables
	unusable error // why the rows that the capture carries are not among them
	stated   bool  // the metadata gives the dialect
	uses     []use
	decoder
	blueprints blueprints
}

// use is who looks at a kind of packet.
type use struct {
	id                                     packet.ID
	known, isMessage                       bool
	forScene, forProperties, hasBlueprints bool
}

// New starts on a capture. The rows that the capture carries itself win over the user's.
func New(metadata bundle.Metadata, data []game.Data) *Reading {
	var layers []*gamedata.Tables
	for _, file := range data {
		if tables, is := file.(*gamedata.Tables); is {
			layers = append(layers, tables)
		}
	}
	carried, unusable := carriedTables(metadata)
	// Only a first guess, which saves a second start where it is right.
	darkflame := metadata["origin"] != bundle.OriginLive
	r := newReading(metadata, gamedata.Merge(append(layers, carried)...), replica.Dialect{Stock: darkflame, ExactBits: darkflame})
	r.unusable, r.RosterOnly = unusable, slices.Contains(data, game.Data(game.RosterOnly{}))
	return r
}

func carriedTables(metadata bundle.Metadata) (*gamedata.Tables, error) {
	var text json.RawMessage
	if err := metadata.Decode(gamedata.MetadataKey, &text); err != nil || text == nil {
		return nil, err
	}
	return gamedata.Parse(text)
}

func newReading(metadata bundle.Metadata, tables *gamedata.Tables, guess replica.Dialect) *Reading {
	r := &Reading{
		Builder: scene.New(tables), metadata: metadata, tables: tables,
		pcap:       sync.OnceValue(func() pcapimport.Summary { return pcapimport.SummaryOf(metadata) }),
		blueprints: blueprints{places: map[int64]blueprintPlace{}, requests: map[localSave]int{}},
	}
	r.Dialect, r.stated = stream.Dialect(metadata, guess)
	r.replicas, r.Properties = replica.NewTracker(tables.Components, r.Dialect), property.New(r.Builder)
	// A portable bundle names its characters. Without a readable list, their packets still do.
	for _, character := range stream.Setup(metadata) {
		r.Name(character.Placeholder, character.Name)
	}
	return r
}

func (r *Reading) Review(atEnd bool) (instead game.Reading, final bool) {
	verdict, final := r.replicas.Verdict()
	final = final || atEnd || r.stated
	if final && !r.stated && verdict != r.Dialect {
		again := newReading(r.metadata, r.tables, verdict)
		again.unusable, again.RosterOnly = r.unusable, r.RosterOnly
		return again, true
	}
	return nil, final
}

func (r *Reading) learn(kind int, data []byte) {
	for kind >= len(r.uses) {
		r.uses = append(r.uses, use{})
	}
	id := packet.Identify(data)
	_, isMessage := id.Message()
	r.uses[kind] = use{
		id: id, known: true, isMessage: isMessage, forScene: scene.Wants(id), forProperties: property.Wants(id),
		hasBlueprints: id == idSaveRequest || id == idSaveResponse,
	}
}

func (r *Reading) Add(i int, record *bundle.Record, connection, kind int) game.Entry {
	entry := game.Entry{Object: game.None, Actor: game.None}
	origin := scene.Origin{
		Time: record.Time, Connection: connection, World: game.WorldOf(record), Character: record.Character,
		Broadcast: record.Flags&bundle.Broadcast != 0, Nameless: record.Peer == 0 && record.Account == 0 && record.Character == 0,
	}
	inWorld := record.Source == bundle.SourceWorld && record.Flags&bundle.MasterLink == 0
	fromClient := record.FromClient()
	if inWorld && fromClient {
		r.FromClient(&origin)
	}
	if stream.Tracked(record) {
		result := r.replicas.Read(stream.Of(record, connection), record.Data, record.DataBits())
		// Also a construction that broke off says what it is about.
		if read := result.Packet; read.Op == replica.Construction {
			entry.About, entry.IsAbout = read.Header.ID, read.Header.ID != 0
		}
		entry.Object = result.Object
		if inWorld {
			entry.Actor = r.Replica(&origin, result, r.replicas)
		}
		if inWorld && r.Properties.WantsReplica(&result) {
			r.Properties.Replica(propertyOrigin(i, record, connection), &result, r.replicas)
		}
		return entry
	}
	if kind >= len(r.uses) || !r.uses[kind].known {
		r.learn(kind, record.Data)
	}
	use := &r.uses[kind]
	if use.isMessage {
		entry.About, entry.IsAbout = packet.Addressee(record.Data), true
	}
	if inWorld && use.forScene {
		if decoded, status := r.packets.Decode(record.Data, stream.Direction(record)); status == wire.Exact || r.packets.Failure() == nil {
			entry.Actor = r.Packet(&origin, decoded, fromClient)
		}
	}
	switch {
	case !inWorld:
	case use.hasBlueprints:
		r.noteBlueprints(propertyOrigin(i, record, connection), record)
	case use.forProperties || r.Properties.Overhears(use.id, record.Data):
		r.Properties.Packet(propertyOrigin(i, record, connection), use.id, record.Data)
	}
	return entry
}

func propertyOrigin(i int, record *bundle.Record, connection int) *property.Origin {
	return &property.Origin{
		Moment: property.Moment{Index: i, Time: record.Time}, World: game.WorldOf(record), Connection: connection,
		Character: record.Character, FromClient: record.FromClient(), Broadcast: record.Flags&bundle.Broadcast != 0,
	}
}

func (r *Reading) Scene() *world3d.Scene { return &r.Builder.Scene }

// Tables is the game data in use, the capture's own included.
func (r *Reading) Tables() *gamedata.Tables { return r.tables }

func (r *Reading) Clothes() map[int32][4]float32 { return r.tables.CharacterColors }

func (r *Reading) Names() names.Names {
	return names.Names{Templates: r.tables.ObjectNames, Worlds: r.tables.ZoneNames, Characters: r.CharacterNames()}
}

func (r *Reading) PlayerOn(connection int, _ int64) *world3d.Player {
	return r.Builder.PlayerOn(connection)
}

func (r *Reading) Notices() (notices []string) {
	if r.unusable != nil {
		notices = append(notices, fmt.Sprintf("The bundle's own names and components are not used: %v.", r.unusable))
	}
	if r.Mixed {
		notices = append(notices, "Its records name no peer, account or character, so where players share a world their own packets cannot be told apart.")
	}
	return append(notices, r.pcap().Notices()...)
}

func (r *Reading) HasDatabase() bool { return r.tables.Components != nil }

func (r *Reading) NeedsDatabase(kind game.ID) bool {
	return IsReplica(packet.ID(kind)) && r.replicas.NeedsDatabase()
}

// IsReplica reports whether packets with an ID construct, update or destroy objects.
func IsReplica(id packet.ID) bool {
	return id.Service() == packet.RakNet && replica.Is([]byte{byte(id.Number())})
}

func (r *Reading) Rules(capture game.Capture, ledger *game.Ledger) game.Rules {
	return sessions.New(capture, ledger)
}

func (r *Reading) Teller(capture game.Capture, events *game.Story) game.Teller {
	return story.New(capture, events, r.Builder, r.Properties, r.tables)
}
