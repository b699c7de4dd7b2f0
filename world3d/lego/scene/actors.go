package scene

import (
	"slices"

	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// actor is there for as long as any connection has it in view: one player walking out of range must not remove it
// for the others.
type actor struct {
	watchers  []*connection
	lastClaim int64
	claimed   bool
	returned  bool  // it has come into view since its last sample
	leftAt    int64 // when its last watcher left the world
	lapsed    bool  // its last span was ended by a newcomer's arrival, not by a destruction

	speed              float32 // at its last sample
	onPath, travelling bool    // of a platform
	reports            []report

	rider      *world3d.Actor // of a mount or vehicle
	platform   int64          // what it stood on at its last sample, or 0
	onPlatform wire.Vec3      // and where on that
}

// A newcomer has been sent all that is in view within this time.
const longestLoad = 30_000_000

func (b *Builder) actor(w *world, id int64) *world3d.Actor {
	if number, found := w.actors[id]; found {
		return b.Scene.Actors[number]
	}
	a := b.newActor(w, id)
	w.actors[id] = a.Number
	return a
}

func (b *Builder) newActor(w *world, id int64) *world3d.Actor {
	a := &world3d.Actor{Number: int32(len(b.actors)), ID: id, Scale: 1, World: w.World}
	b.Scene.Actors, w.Actors, b.actors = append(b.Scene.Actors, a), append(w.Actors, a), append(b.actors, actor{})
	return a
}

func (b *Builder) construct(origin *Origin, conn *connection, result replica.Result, layout replica.Layout) {
	w, header := conn.world, &result.Packet.Header
	if !conn.loaded && !conn.broadcast {
		conn.loaded = true
		b.lapse(conn, origin.Time)
	}
	if b.RosterOnly && header.LOT != replica.PlayerLOT {
		return
	}
	a := b.actor(w, header.ID)
	for int(result.Object) >= len(b.actorOf) {
		b.actorOf = append(b.actorOf, NoActor)
	}
	b.actorOf[result.Object] = a.Number
	if result.Replaced != replica.NoObject {
		if old := b.actorOf[result.Replaced]; old != NoActor && old != a.Number {
			b.release(old, conn, origin.Time)
		}
	}
	a.Template, a.Name = header.LOT, header.Name.Value
	a.Kind = kindOf(header.LOT, layout, b.tables)
	if scale := header.Scale.Value; scale > 0 {
		a.Scale = scale
	}
	a.Spawner = SpawnerNumber(header.Spawner.Value)
	if blueprint := header.Config.Value.Entries.Find("blueprintid"); blueprint != nil {
		a.Blueprint = blueprint.Int
	}
	if a.Kind == world3d.KindPlayer {
		b.Name(header.ID, header.Name.Value)
		p := b.player(header.ID)
		a.Player = p.Player
		if !p.Captured {
			p.stay(origin.Time, w)
		}
	}
	spans := len(a.Spans)
	for _, watcher := range w.receivers(conn) {
		b.watch(a.Number, watcher, origin.Time)
	}
	stillDead := result.Status == wire.Exact && layout.HasDestroyable() && result.Packet.Destroyable.HasStats &&
		result.Packet.Destroyable.Dead
	if len(a.Spans) > spans && !stillDead {
		a.Do(world3d.Deed{Time: origin.Time, Kind: world3d.Revived})
	}
}

// SpawnerNumber is the low half of a spawner's ID, which is the same in a level and in packets. Servers add flags above it.
func SpawnerNumber(id int64) int64 { return int64(uint32(id)) }

// receivers is who gets what is sent on a connection: for a broadcast, everyone known to be there.
func (w *world) receivers(conn *connection) []*connection {
	if conn.broadcast {
		w.connections = slices.DeleteFunc(w.connections, func(c *connection) bool { return c.closed })
		if len(w.connections) > 0 {
			return w.connections
		}
	}
	return []*connection{conn}
}

// lapse ends what was left behind before a newcomer came; watch takes that back for all that the newcomer is sent.
// Someone who was there already is not sent the world again, and so proves nothing.
func (b *Builder) lapse(newcomer *connection, time int64) {
	for number := range newcomer.world.unwatched {
		if state := &b.actors[number]; state.leftAt <= newcomer.opened {
			b.endSpan(number, time)
			state.lapsed = true
		}
	}
}

// Looking through so many is quicker than asking a map.
const fewWatchers = 16

func (b *Builder) watch(number int32, conn *connection, time int64) {
	state, a := &b.actors[number], b.Scene.Actors[number]
	if conn.closed || len(state.watchers) <= fewWatchers && slices.Contains(state.watchers, conn) {
		return
	}
	if _, watching := conn.watching[number]; watching {
		return
	}
	state.watchers = append(state.watchers, conn)
	conn.watching[number] = struct{}{}
	delete(conn.world.unwatched, number)
	switch n := len(a.Spans); {
	case n > 0 && a.Spans[n-1].To == world3d.Forever:
	case state.lapsed && time-a.Spans[n-1].To < longestLoad:
		a.Spans[n-1].To, state.returned = world3d.Forever, true
	default:
		a.Spans, state.returned = append(a.Spans, world3d.Span{From: time, To: world3d.Forever}), true
	}
	state.lapsed = false
	a.Touch()
}

// unwatch reports whether conn was the last to have the actor in view.
func (b *Builder) unwatch(number int32, conn *connection) bool {
	state := &b.actors[number]
	delete(conn.watching, number)
	state.watchers = slices.DeleteFunc(state.watchers, func(c *connection) bool { return c == conn })
	return len(state.watchers) == 0
}

func (b *Builder) release(number int32, conn *connection, time int64) {
	// A construction broadcast to nobody known ends with anyone's destruction.
	if watchers := b.actors[number].watchers; len(watchers) > 0 && watchers[0].broadcast {
		b.unwatch(number, watchers[0])
	}
	if b.unwatch(number, conn) {
		b.endSpan(number, time)
	}
}

func (b *Builder) endSpan(number int32, time int64) {
	a := b.Scene.Actors[number]
	delete(b.worlds[a.World.ID].unwatched, number)
	if spans := a.Spans; len(spans) > 0 && spans[len(spans)-1].To == world3d.Forever {
		spans[len(spans)-1].To = time
		a.Touch()
	}
}
