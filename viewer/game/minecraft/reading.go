package minecraft

import (
	"brickshark/bundle"
	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/registry"
	"brickshark/decode/names"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// Reading is a game.Reading.
type Reading struct {
	decoder
	joiner   packet.Joiner
	metadata bundle.Metadata

	scene    world3d.Scene
	terrain  terrain
	worlds   map[world3d.WorldID]*world
	entities []*entity       // by Actor.Number
	clients  map[int]*client // by connection
	present  []*client       // those that are not silent
	checked  int64           // when silent ones were last looked for

	people []*person // by Player.Number
	byUUID map[packet.UUID]*person
	byName map[string]*person
	listed map[packet.UUID]string // names in the player list
	names  map[int64]string       // of players, by entity ID

	// A client whose login is missing names its own entity late, if ever. A second reading knows that from the start.
	ownIDs  map[int]int32 // by connection
	revised bool
}

var (
	_ game.Reviser   = (*Reading)(nil)
	_ game.GapReader = (*Reading)(nil)
)

func (Game) Read(metadata bundle.Metadata, _ []game.Data) game.Reading { return newReading(metadata) }

func newReading(metadata bundle.Metadata) *Reading {
	return &Reading{
		metadata: metadata, worlds: map[world3d.WorldID]*world{}, clients: map[int]*client{}, byUUID: map[packet.UUID]*person{},
		byName: map[string]*person{}, listed: map[packet.UUID]string{}, names: map[int64]string{}, ownIDs: map[int]int32{},
	}
}

func (r *Reading) Add(_ int, record *bundle.Record, connection, _ int) game.Entry {
	entry := game.Entry{Object: game.None, Actor: game.None}
	m := r.momentOf(record, connection)
	data := r.joiner.Add(record.Data)
	if data == nil {
		return entry
	}
	p, status := r.packets.Decode(data)
	// The game reads some packets that it would not write, such as those with a padded varint.
	if status != wire.Exact && (status == wire.Unknown || r.packets.Failure() != nil) {
		if status == wire.Partial && p.Direction == wire.ToClient && isMove(p.Body) {
			m.distrust()
		}
		return entry
	}
	if changed := m.apply(p.Body, record); changed != nil {
		entry.About, entry.IsAbout, entry.Actor = changed.ID, changed.ID != 0 || changed.person == nil, changed.Number
	}
	if m.world != nil && m.world.ID == game.WorldOf(record) {
		r.terrain.add(record.Time, connection, m.world.World, p.Body)
	}
	return entry
}

func isMove(body wire.Layout) bool {
	switch body.(type) {
	case *packet.RelEntityMove, *packet.EntityMoveLook, *packet.EntityTeleport:
		return true
	}
	return false
}

func (r *Reading) momentOf(record *bundle.Record, connection int) moment {
	if record.Time-r.checked > second/4 {
		r.checked = record.Time
		r.dropSilent(record.Time)
	}
	c := r.clients[connection]
	if c == nil {
		c = &client{connection: connection, silent: true}
		c.id, c.knowsID = r.ownIDs[connection]
		r.clients[connection] = c
	}
	m := moment{r, c, record.Time}
	if c.silent {
		m.resume()
	} else if c.delisted && record.Time-c.delistedAt > silenceOfTheDelisted {
		c.delisted = false // it was only hidden
	}
	c.last = record.Time
	if !c.knowsID && record.Character != 0 {
		m.learnID(int32(record.Character))
	}
	return m
}

// learnID takes the ID of the client's own entity, from anything but its login.
func (m moment) learnID(id int32) {
	if m.knowsID {
		return
	}
	m.id, m.knowsID = id, true
	if m.world != nil {
		m.ownIDs[m.connection] = id
	}
}

// Lost stops trusting a client's sums of moves.
func (r *Reading) Lost(record *bundle.Record, connection int) {
	c := r.clients[connection]
	switch {
	case c == nil || c.world == nil:
	case record.Direction == bundle.Received:
		c.own.lost = true
	default:
		c.distrust()
	}
}

func (r *Reading) Review(atEnd bool) (instead game.Reading, final bool) {
	if !atEnd || r.revised || len(r.ownIDs) == 0 {
		return nil, atEnd || r.revised
	}
	again := newReading(r.metadata)
	again.ownIDs, again.revised = r.ownIDs, true
	return again, true
}

func (r *Reading) Notices() []string { return session.Notices(r.metadata) }

func (*Reading) Fork() game.Decoder { return &decoder{packets: packet.Decoder{ReuseLists: true}} }

func (r *Reading) Scene() *world3d.Scene { return &r.scene }

var zoneNames = map[int32]string{session.Overworld: "Overworld", session.Nether: "Nether", session.End: "The End"}

func (r *Reading) Names() names.Names {
	return names.Names{Templates: registry.Templates(), Worlds: zoneNames, Characters: r.names}
}

// Find gives the latest entity with an ID. A player also goes by its first ID in every world.
func (r *Reading) Find(in world3d.WorldID, object int64) *world3d.Actor {
	w := r.worlds[in]
	if w == nil || object != int64(int32(object)) {
		return nil
	}
	if e := w.entities[int32(object)]; e != nil {
		return e.Actor
	}
	if p := r.byName[r.names[object]]; p != nil && p.figures[w] != nil {
		return p.figures[w].Actor
	}
	return nil
}

func (r *Reading) PlayerOn(connection int, _ int64) *world3d.Player {
	if c := r.clients[connection]; c != nil && c.person != nil {
		return c.person.Player
	}
	return nil
}

// UUIDOf is a player's UUID, if the capture has it.
func (r *Reading) UUIDOf(player *world3d.Player) (uuid packet.UUID, known bool) {
	if player.Number < len(r.people) {
		uuid = r.people[player.Number].uuid
	}
	return uuid, uuid != packet.UUID{}
}
