package game_test

import (
	"brickshark/bundle"
	"brickshark/decode/names"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// Tag is a whole game, with nothing optional: players join, move and chat. A message is its type, a player, and a body.

const (
	idJoin = iota + 1
	idMove
	idChat
)

type message struct {
	id       uint8
	player   int64
	text     wire.Text
	position wire.Vec3
}

// Wire reads, writes and describes. The kinds that it gives the fields are all that anonymising needs.
func (m *message) Wire(c *wire.Codec) {
	c.Framing().U8("type", &m.id)
	c.CharacterID("player", &m.player)
	switch m.id {
	case idJoin:
		c.Text("nickname", &m.text, wire.Str8, wire.PlayerName)
	case idMove:
		c.Vec3("position", &m.position)
	case idChat:
		c.Text("text", &m.text, wire.Str8, wire.Typed)
	default:
		c.Fail("type", "no message has it")
	}
}

type tag struct{}

var kinds = map[game.ID]game.Kind{
	idJoin: {ID: idJoin, Name: "JOIN"},
	idMove: {ID: idMove, Name: "MOVE", Stateful: true},
	idChat: {ID: idChat, Name: "CHAT"},
}

func (tag) Terms() game.Terms {
	return game.Terms{Key: "tag", Title: "Tag", Template: "Class", Loss: "%d messages were lost here."}
}

func (tag) Identify(data []byte) game.ID {
	if len(data) == 0 {
		return 0
	}
	return game.ID(data[0])
}

func (tag) Kind(id game.ID) game.Kind {
	if kind, known := kinds[id]; known {
		return kind
	}
	return game.Kind{ID: id, Name: "UNKNOWN"}
}

func (tag) Known() []game.ID { return []game.ID{idJoin, idMove, idChat} }

func (tag) Fields(game.ID) []string {
	return []string{"type", "player", "nickname", "position", "text"}
}

func (tag) Merge(_ *bundle.Record, description *wire.Description, state game.State) {
	if description.Status == wire.Exact {
		state.Set("Body", "position", description.Root.Child("position"))
	}
}

func (tag) Read(bundle.Metadata, []game.Data) game.Reading {
	return &reading{actors: map[int64]*world3d.Actor{}, players: map[int]*world3d.Player{}}
}

type decoder struct{}

func (decoder) Decode(_ int32, record *bundle.Record) (wire.Layout, wire.Status) {
	m, c := &message{}, &wire.Codec{}
	c.Read(record.Data)
	m.Wire(c)
	if !c.OK() || c.Left() > 0 {
		return m, wire.Partial
	}
	return m, wire.Exact
}

func (d decoder) Describe(object int32, record *bundle.Record) wire.Description {
	m, status := d.Decode(object, record)
	c := &wire.Codec{}
	description := wire.Description{Root: c.Describe(record.Data), Status: status}
	m.Wire(c)
	description.NoteFailure(c)
	return description
}

// reading builds the scene, which has one world.
type reading struct {
	decoder
	scene   world3d.Scene
	actors  map[int64]*world3d.Actor
	players map[int]*world3d.Player // by connection
}

func (r *reading) Add(_ int, record *bundle.Record, connection, _ int) game.Entry {
	entry := game.Entry{Object: game.None, Actor: game.None}
	layout, status := r.Decode(game.None, record)
	m := layout.(*message)
	if status == wire.Exact && m.id == idJoin && r.actors[m.player] == nil {
		r.join(m, record, connection)
	}
	actor := r.actors[m.player]
	if status != wire.Exact || actor == nil {
		return entry
	}
	entry.About, entry.IsAbout = m.player, true
	if m.id == idChat {
		actor.Say(record.Time, m.text.Value)
		return entry
	}
	if m.id == idMove {
		actor.Track = append(actor.Track, world3d.Sample{Time: record.Time, Position: [3]float32(m.position), Rotation: wire.Identity})
	}
	entry.Actor = actor.Number // so an excerpt brings the latest JOIN and MOVE from before its start
	return entry
}

func (r *reading) join(m *message, record *bundle.Record, connection int) {
	if r.scene.Worlds == nil {
		r.scene.Worlds = []*world3d.World{{ID: game.WorldOf(record)}}
	}
	world := r.scene.Worlds[0]
	player := &world3d.Player{
		Number: len(r.scene.Players), Character: m.player, Name: m.text.Value, Captured: true,
		Stays: []world3d.Stay{{Time: record.Time, World: world}},
	}
	actor := &world3d.Actor{
		Number: int32(len(r.scene.Actors)), ID: m.player, Kind: world3d.KindPlayer, Scale: 1, Player: player, World: world,
		Spans: []world3d.Span{{From: record.Time, To: world3d.Forever}},
	}
	r.scene.Players = append(r.scene.Players, player)
	r.scene.Actors = append(r.scene.Actors, actor)
	world.Actors = append(world.Actors, actor)
	r.actors[m.player], r.players[connection] = actor, player
}

func (*reading) Fork() game.Decoder                                    { return decoder{} }
func (*reading) Names() names.Names                                    { return names.Names{} }
func (r *reading) Scene() *world3d.Scene                               { return &r.scene }
func (r *reading) Find(_ world3d.WorldID, object int64) *world3d.Actor { return r.actors[object] }
func (r *reading) PlayerOn(connection int, _ int64) *world3d.Player    { return r.players[connection] }
