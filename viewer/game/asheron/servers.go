package asheron

import (
	"fmt"
	"sort"

	"brickshark/bundle"
	"brickshark/decode/asheron/message"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

var _ game.Locator = (*reading)(nil)

// server is what its sessions have been told together. Its worlds have the instance and clone of the first.
type server struct {
	listed    int // its place in the metadata from 1, or 0 if that does not say where its one session was
	sessions  []world3d.WorldID
	worlds    map[uint16]*world3d.World // by zone
	objects   map[uint32]*object
	nicknames map[uint32]string // of characters, whose IDs every server counts from the same number

	outdoors, dungeons map[landblock]bool // where each has been seen
}

// seating says which server each session was on.
type seating struct {
	one      bool
	listedAs map[uint32]int // by session
	servers  map[int]*server
}

func newSeating(metadata bundle.Metadata) seating {
	s := seating{listedAs: map[uint32]int{}, servers: map[int]*server{}}
	var list message.Servers
	if metadata.Decode(message.ServersKey, &list) != nil || list.Version != message.ServersVersion {
		return s
	}
	s.one = list.One
	for i, sessions := range list.Sessions {
		for _, number := range sessions {
			s.listedAs[number] = i + 1
		}
	}
	return s
}

func sessionNumber(id world3d.WorldID) uint32 { return id.Clone<<16 | uint32(id.Instance) }

// seat adds a session to its server.
func (s seating) seat(id world3d.WorldID) *server {
	listed := s.listedAs[sessionNumber(id)]
	if s.one {
		listed = 1
	}
	on := s.servers[listed]
	if listed == 0 || on == nil {
		on = &server{
			listed: listed, worlds: map[uint16]*world3d.World{}, objects: map[uint32]*object{}, nicknames: map[uint32]string{},
			outdoors: map[landblock]bool{}, dungeons: map[landblock]bool{},
		}
		s.servers[listed] = on
	}
	on.sessions = append(on.sessions, id)
	return on
}

// worldOf adds a world to the scene when it is first needed.
func (s *session) worldOf(in area) *world3d.World {
	id := s.server.sessions[0]
	id.Zone = in.zone()
	if s.server.worlds[id.Zone] == nil {
		s.server.worlds[id.Zone] = &world3d.World{ID: id}
		s.scene.Worlds = append(s.scene.Worlds, s.server.worlds[id.Zone])
		if in.dungeon {
			s.worldNames[int32(id.Zone)] = fmt.Sprintf("Dungeon %04X", in.block)
		}
	}
	return s.server.worlds[id.Zone]
}

// whereabouts is where a session's client is, from a time on.
type whereabouts struct {
	since int64
	world *world3d.World
	left  bool
}

// latest is the place in a list of the last entry that began by a time, and failing that of the first.
func latest(length int, since func(n int) int64, time int64) int {
	return max(sort.Search(length, func(n int) bool { return since(n) > time })-1, 0)
}

func (r *reading) WorldAt(id world3d.WorldID, time int64) (world world3d.WorldID, left bool) {
	s := r.sessions[sessionNumber(id)]
	if s == nil {
		return id, false
	}
	at := s.route[latest(len(s.route), func(n int) int64 { return s.route[n].since }, time)]
	return at.world.ID, at.left
}

func (r *reading) Sessions(of world3d.WorldID) []world3d.WorldID {
	if s := r.sessions[sessionNumber(of)]; s != nil {
		return s.server.sessions
	}
	return nil
}

// objectOn finds an object on the server of a world or of a session.
func (r *reading) objectOn(where world3d.WorldID, id int64) *object {
	switch s := r.sessions[sessionNumber(where)]; {
	case s == nil || id != int64(uint32(id)):
		return nil
	case s.things[uint32(id)] != nil:
		return s.things[uint32(id)].object
	default:
		return s.server.objects[uint32(id)]
	}
}

func (r *reading) FindAt(session world3d.WorldID, id, time int64) *world3d.Actor {
	o := r.objectOn(session, id)
	if o == nil || o.actor == nil {
		return nil
	}
	return o.moves[latest(len(o.moves), func(n int) int64 { return o.moves[n].since }, time)].actor
}

func (r *reading) Find(world world3d.WorldID, id int64) *world3d.Actor {
	if o := r.objectOn(world, id); o != nil {
		return o.actorIn(world)
	}
	return nil
}
