// Package scene fills a world3d.Scene from LEGO Universe packets.
package scene

import (
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// Origin is when and where a world server saw a packet.
type Origin struct {
	Time       int64
	Connection int // the caller's number, from 0
	World      world3d.WorldID
	Character  int64 // from the record's header; 0 in a capture of everything
	Broadcast  bool
	Nameless   bool // the header has no peer, account or character, so connections cannot be told apart
}

// Builder turns the packets of world servers, in timeline order, into a scene.
type Builder struct {
	Scene world3d.Scene
	// Mixed says that in some world the players' own packets cannot be told apart.
	Mixed bool
	// RosterOnly leaves out every actor but the players, and all tracks. Set it before the first packet.
	RosterOnly bool

	tables      *gamedata.Tables
	worlds      map[world3d.WorldID]*world
	players     map[int64]*player
	names       map[int64]string
	connections []*connection
	actors      []actor // beside Scene.Actors
	actorOf     []int32 // by the tracker's object number
	templates   []int32 // scratch
}

// NoActor stands for the actor of a packet that is about none.
const NoActor = -1

type world struct {
	*world3d.World
	connections []*connection // not its broadcasts
	mixed       bool          // several players' packets are here, and nothing says whose is whose
	crowd       *connection   // has the positions that they claim
	actors      map[int64]int32
	// What was in view when the last watcher left stays as it was, until someone else comes and is sent it afresh.
	unwatched map[int32]struct{}
	lying     map[lootKey]int // places in Drops
	lootSeers []int32         // beside Drops: how many of the connections that were told of it are still here
}

// New starts an empty scene.
func New(tables *gamedata.Tables) *Builder {
	return &Builder{
		tables: tables, worlds: map[world3d.WorldID]*world{}, players: map[int64]*player{}, names: map[int64]string{},
	}
}

func (b *Builder) world(id world3d.WorldID) *world {
	w := b.worlds[id]
	if w == nil {
		w = &world{World: &world3d.World{ID: id}, actors: map[int64]int32{}, unwatched: map[int32]struct{}{}, lying: map[lootKey]int{}}
		b.worlds[id], b.Scene.Worlds = w, append(b.Scene.Worlds, w.World)
	}
	return w
}

// Find returns the actor with an object ID in a world, or nil.
func (b *Builder) Find(id world3d.WorldID, object int64) *world3d.Actor {
	if w := b.worlds[id]; w != nil {
		if number, found := w.actors[object]; found {
			return b.Scene.Actors[number]
		}
	}
	return nil
}

// Replica applies what a replica packet did, and returns the number of the actor that it is about.
func (b *Builder) Replica(origin *Origin, result replica.Result, tracker *replica.Tracker) int32 {
	if result.Object == replica.NoObject {
		return NoActor
	}
	conn := b.connection(origin)
	if result.Packet.Op == replica.Construction {
		b.construct(origin, conn, result, tracker.Layout(result.Object))
	}
	if int(result.Object) >= len(b.actorOf) || b.actorOf[result.Object] == NoActor {
		return NoActor
	}
	number := b.actorOf[result.Object]
	switch {
	case result.Packet.Op == replica.Destruction && origin.Broadcast:
		for _, watcher := range b.actors[number].watchers {
			delete(watcher.watching, number)
		}
		b.actors[number].watchers = nil
		b.endSpan(number, origin.Time)
	case result.Packet.Op == replica.Destruction:
		b.release(number, conn, origin.Time)
	case tracker.Object(result.Object).Destroyed && len(b.actors[number].watchers) == 0:
		// Stock sends the last of the health after the destruction. Other late updates may be about a new object.
		a, p := b.Scene.Actors[number], result.Packet
		if result.Status == wire.Exact && p.Layout.HasDestroyable() && p.Destroyable.HasStats && p.Destroyable.Health <= 0 &&
			a.DeadAt(origin.Time) {
			b.vitals(a, origin, &p.Destroyable)
		}
	case result.Status == wire.Exact:
		b.move(b.Scene.Actors[number], origin.Time, result.Packet)
		b.components(b.Scene.Actors[number], origin, result.Packet)
	case result.Packet.Op == replica.Construction:
		if position, rotation, known := tracker.SalvagePose(result.Object); known {
			b.serverSample(b.Scene.Actors[number], world3d.Sample{Time: origin.Time, Position: [3]float32(position), Rotation: rotation})
		}
	}
	return number
}
