package build

import (
	"slices"

	"brickshark/decode/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// actor is there for as long as any connection has it in view: one player walking out of range must not remove it
// for the others.
type actor struct {
	watchers  []*connection
	lastClaim int64
	claimed   bool
	returned  bool // it has come into view since its last sample
}

const (
	// The server repeats a player's claim to everyone a moment later. Drawing both would make the figure stutter.
	claimOutweighsServer = 1_000_000
	// One update goes out on several connections within this time.
	sameUpdate = 50_000
)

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
	for _, number := range w.unwatched {
		if len(b.actors[number].watchers) == 0 {
			b.endSpan(number, origin.Time)
		}
	}
	w.unwatched = nil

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
	if a.Kind == world3d.KindPlayer {
		b.Name(header.ID, header.Name.Value)
		p := b.player(header.ID)
		if a.Player = p.Player; !p.Captured {
			p.stay(origin.Time, w)
		}
	}
	b.watch(a.Number, conn, origin.Time)
}

func (b *Builder) watch(number int32, conn *connection, time int64) {
	state, a := &b.actors[number], b.Scene.Actors[number]
	if conn.closed || slices.Contains(state.watchers, conn) {
		return
	}
	state.watchers = append(state.watchers, conn)
	conn.watching[number] = struct{}{}
	if len(a.Spans) == 0 || a.Spans[len(a.Spans)-1].To != world3d.Forever {
		a.Spans, state.returned = append(a.Spans, world3d.Span{From: time, To: world3d.Forever}), true
	}
}

// unwatch reports whether conn was the last to have the actor in view.
func (b *Builder) unwatch(number int32, conn *connection) bool {
	state := &b.actors[number]
	delete(conn.watching, number)
	// A broadcast construction has no one watcher, so anyone's destruction ends it.
	state.watchers = slices.DeleteFunc(state.watchers, func(c *connection) bool { return c == conn || c.broadcast })
	return len(state.watchers) == 0
}

func (b *Builder) release(number int32, conn *connection, time int64) {
	if b.unwatch(number, conn) {
		b.endSpan(number, time)
	}
}

func (b *Builder) endSpan(number int32, time int64) {
	if spans := b.Scene.Actors[number].Spans; len(spans) > 0 && spans[len(spans)-1].To == world3d.Forever {
		spans[len(spans)-1].To = time
	}
}

func (b *Builder) serverPose(number int32, time int64, result replica.Result) {
	if result.Status != wire.Exact {
		return
	}
	position, rotation, known := result.Packet.Pose()
	state, track := &b.actors[number], b.Scene.Actors[number].Track
	if !known || !state.returned && state.claimed && time-state.lastClaim < claimOutweighsServer {
		return
	}
	sample := world3d.Sample{Time: time, Position: [3]float32(position), Rotation: rotation}
	if n := len(track); n > 0 && !state.returned {
		last := &track[n-1]
		if last.Position == sample.Position && last.Rotation == sample.Rotation && time-last.Time < sameUpdate {
			return
		}
	}
	b.addSample(number, sample)
}

func (b *Builder) addSample(number int32, sample world3d.Sample) {
	state, a := &b.actors[number], b.Scene.Actors[number]
	sample.Jump, state.returned = state.returned, false
	a.Track = append(a.Track, sample)
}
