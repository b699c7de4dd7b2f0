package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

const (
	// The server repeats a player's claim to everyone a moment later. Drawing both would make the figure stutter.
	claimOutweighsServer = 1_000_000
	// One update goes out on several connections within this time.
	sameUpdate = 50_000
	// The bit of a platform's state that says it is between waypoints.
	platformTravelling = 2
)

// move takes the place from a construction or update that read exactly.
func (b *Builder) move(a *world3d.Actor, time int64, p *replica.Packet) {
	state := &b.actors[a.Number]
	if a.Kind == world3d.KindPlayer && !p.Layout.Has(replica.MovingPlatform) && state.speed == 0 && state.isOutweighed(a, time) {
		return
	}
	position, rotation, known := p.Pose()
	if p.Layout.Has(replica.MovingPlatform) && p.Platform.HasMovers {
		for i := range p.Platform.Movers {
			switch mover := &p.Platform.Movers[i]; {
			case mover.StartChanged && mover.HasStart: // a simple mover says only where it starts
				if !known && len(a.Track) == 0 {
					position, rotation, known = mover.Position, mover.Rotation, true
				}
			case mover.Changed && mover.Position != wire.Vec3{}:
				b.movePlatform(a, time, mover.State, mover.Position, wire.Opt[wire.Quat]{Value: rotation, Set: known})
				return
			}
		}
	}
	// A platform's physics goes on saying where it was built.
	if !known || state.onPath && p.Op == replica.Construction && !state.returned {
		return
	}
	sample := world3d.Sample{Time: time, Position: mgl32.Vec3(position), Rotation: rotation}
	var speed float32
	if p.Layout.Has(replica.ControllablePhysics) && p.Controllable.Frame.Sent {
		sample.Jump = p.Op == replica.Update && p.Controllable.Teleporting
		if frame := &p.Controllable.Frame; a.Kind == world3d.KindPlayer && !state.isOutweighed(a, time) {
			state.stand(&sample, frame.OnGround, frame.OnRail, frame.LocalSpace)
		}
		if a.Kind != world3d.KindPlayer {
			sample.Steady, speed = keptPace(a.Track, &sample, state.speed), mgl32.Vec3(p.Controllable.Frame.Velocity.Value).Len()
		}
	} else if p.Layout.Has(replica.VehiclePhysics) && p.Vehicle.Frame.Sent {
		sample.Jump = p.Op == replica.Update && p.Vehicle.Teleporting
	}
	state.speed = speed
	b.serverSample(a, sample)
}

// keptPace reports whether something that set off at a speed can have walked all the time until the next sample.
// Servers report pets and NPCs only at the corners of their way.
func keptPace(track world3d.Track, next *world3d.Sample, speed float32) bool {
	if len(track) == 0 || speed == 0 {
		return false
	}
	last := &track[len(track)-1]
	return next.Position.Sub(last.Position).Len() >= speed*float32(next.Time-last.Time)/1e6/2
}

// movePlatform takes a zero position to mean none: servers send that for a platform that has not yet moved.
func (b *Builder) movePlatform(a *world3d.Actor, time int64, motion uint32, position wire.Vec3, rotation wire.Opt[wire.Quat]) {
	state := &b.actors[a.Number]
	sample := lastPlace(a, time)
	wasTravelling := state.travelling
	state.travelling = motion&platformTravelling != 0
	if position != (wire.Vec3{}) {
		sample.Position, sample.Steady, state.onPath = mgl32.Vec3(position), wasTravelling, true
		if rotation.Set {
			sample.Rotation = rotation.Value
		}
	} else if len(a.Track) == 0 || wasTravelling || !state.travelling {
		return // only a departure is news without a position
	}
	b.serverSample(a, sample)
}

func (b *Builder) teleport(a *world3d.Actor, origin *Origin, m *gamemsg.Teleport) {
	what := news{topic: ofTeleport}
	for i, coordinate := range m.Position {
		what.numbers[i] = int32(math.Float32bits(coordinate))
	}
	if b.isCopy(a.Number, origin.Time, source{connection: origin.Connection}, what) {
		return
	}
	sample := lastPlace(a, origin.Time)
	height := sample.Position[1]
	sample.Position, sample.Jump = mgl32.Vec3(m.Position), true
	if m.IgnoreY && len(a.Track) > 0 {
		sample.Position[1] = height
	}
	if m.SetRotation {
		sample.Rotation = m.Rotation()
	}
	b.addSample(a.Number, sample)
}

// lastPlace is a new sample where the actor last was.
func lastPlace(a *world3d.Actor, time int64) world3d.Sample {
	sample := world3d.Sample{Time: time}
	if n := len(a.Track); n > 0 {
		sample.Position, sample.Rotation = a.Track[n-1].Position, a.Track[n-1].Rotation
	}
	return sample
}

// isOutweighed reports whether the server's word on where an actor is would only repeat the player's own.
func (state *actor) isOutweighed(a *world3d.Actor, time int64) bool {
	return state.claimed && time-state.lastClaim < claimOutweighsServer && len(a.Track) > 0 && !state.returned
}

func (b *Builder) serverSample(a *world3d.Actor, sample world3d.Sample) {
	if state, n := &b.actors[a.Number], len(a.Track); n > 0 && !state.returned {
		last := &a.Track[n-1]
		if state.isOutweighed(a, sample.Time) ||
			last.Position == sample.Position && last.Rotation == sample.Rotation && sample.Time-last.Time < sameUpdate {
			return
		}
	}
	b.addSample(a.Number, sample)
	b.carryRider(a, sample)
}

func (b *Builder) addSample(number int32, sample world3d.Sample) {
	if b.RosterOnly {
		return
	}
	state, a := &b.actors[number], b.Scene.Actors[number]
	sample.Jump, state.returned = sample.Jump || state.returned, false
	a.Track = append(a.Track, sample)
	a.Touch()
}
