package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/world3d"
)

// A figure that stands on a platform drifts about on it by less than this.
const shortestStep = 0.1

// stand gives a player's sample its footing.
func (state *actor) stand(sample *world3d.Sample, onGround, onRail bool, platform wire.Opt[replica.LocalSpace]) {
	var under replica.LocalSpace
	if platform.Set {
		under = platform.Value
	}
	switch {
	case onRail:
		sample.Footing = world3d.Carried
	case !onGround:
		sample.Footing = world3d.Airborne
	case under.Object != 0 && under.Object == state.platform &&
		mgl32.Vec3(under.Position).Sub(mgl32.Vec3(state.onPlatform)).Len() < shortestStep:
		sample.Footing = world3d.Carried
	}
	state.platform, state.onPlatform = under.Object, under.Position
}

// possession listens to both sides, since either may be constructed before the other is known.
func (b *Builder) possession(a *world3d.Actor, origin *Origin, p *replica.Packet) {
	find := func(id wire.Opt[int64]) *world3d.Actor {
		if !id.Set || id.Value == 0 || id.Value == a.ID {
			return nil
		}
		return b.Find(origin.World, id.Value)
	}
	if p.Layout.Has(replica.Possessor) && p.Possessor.Changed {
		b.ride(a, find(p.Possessor.Mount), origin.Time)
	}
	if p.Layout.Has(replica.Possessable) && p.Possessable.Changed {
		if rider := find(p.Possessable.Rider); rider != nil && !p.Possessable.Dismount {
			b.ride(rider, a, origin.Time)
		} else if rider := b.actors[a.Number].rider; rider != nil {
			b.ride(rider, nil, origin.Time)
		}
	}
}

func (b *Builder) ride(rider, mount *world3d.Actor, time int64) {
	if old := rider.MountAt(world3d.Forever); old != nil && b.actors[old.Number].rider == rider {
		b.actors[old.Number].rider = nil
	}
	rider.Ride(time, mount)
	if mount != nil {
		b.actors[mount.Number].rider = rider
	}
}

// steerMount moves what a player rides to where the player claims to be, which the server only repeats.
func (b *Builder) steerMount(rider *world3d.Actor, claim world3d.Sample) {
	mount := rider.MountAt(world3d.Forever)
	if mount == nil || len(mount.Spans) == 0 || mount.Spans[len(mount.Spans)-1].To != world3d.Forever {
		return
	}
	state := &b.actors[mount.Number]
	state.claimed, state.lastClaim, claim.Claimed = true, claim.Time, false
	b.addSample(mount.Number, claim)
}

// carryRider moves a rider along, since servers then tell others only where the mount is.
func (b *Builder) carryRider(mount *world3d.Actor, sample world3d.Sample) {
	if rider := b.actors[mount.Number].rider; rider != nil && !b.actors[rider.Number].isOutweighed(rider, sample.Time) {
		b.addSample(rider.Number, sample)
	}
}
