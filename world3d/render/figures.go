package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

// joint is what a part of a look moves with. A creature on four legs has arms for its front pair.
type joint uint8

const (
	trunk joint = iota
	leftArm
	rightArm
	leftLeg
	rightLeg
	jointCount
)

// posture is how a figure holds itself. It follows from the time alone, so seeking gives what playing does.
type posture struct {
	swings [jointCount]float32 // radians that each limb is raised ahead, and that the trunk is tipped back
	lift   float32
	flash  float32 // from 0 to 1, when it has just been hit
	dead   bool
}

const (
	// emoteTime is how long a figure hops after an emote. Which animation the game plays is not ours to show.
	emoteTime = 2_000_000
	fallTime  = 350_000
	swingTime = 500_000
	flashTime = 300_000

	// In units a second. A stride is at its full length from walkingSpeed, and becomes a run between the other two.
	walkingSpeed, joggingSpeed, runningSpeed = 2, 6, 8
)

// action is when an actor last cast a skill and was last hurt. A zero is long ago.
type action struct{ cast, hurt int64 }

func (r *Renderer) noteActions(effects world3d.Effects) {
	if r.actions == nil {
		r.actions = map[*world3d.Actor]action{}
	}
	clear(r.actions)
	for i := range effects {
		effect := &effects[i]
		latest := r.actions[effect.Actor]
		switch effect.Kind {
		case world3d.Cast:
			latest.cast = effect.Time
		case world3d.Hit, world3d.Hurt:
			latest.hurt = effect.Time
		default:
			continue
		}
		r.actions[effect.Actor] = latest
	}
}

// progress goes from 0 to 1 over a duration. It is not under way before or after.
func progress(now, start, duration int64) (share float32, underWay bool) {
	if now < start || now-start >= duration {
		return 1, false
	}
	return float32(now-start) / float32(duration), true
}

// ramp is 0 up to low and 1 from high.
func ramp(value, low, high float32) float32 {
	if value >= high {
		return 1
	}
	return larger(value-low, 0) / (high - low)
}

// wave swings between -1 and 1. Its phase keeps a crowd out of step.
func wave(now int64, period int64, phase int32) float32 {
	return float32(math.Sin(2*math.Pi*float64(now%period)/float64(period) + float64(phase)))
}

func (r *Renderer) postureOf(actor *world3d.Actor, now int64, pose *world3d.Pose, riding bool) (p posture) {
	deeds := actor.DeedsUntil(now)
	switch {
	case len(deeds) > 0 && actor.DeadAt(now):
		p.fall(deeds, now)
	case riding:
		p.swings = [...]float32{leftArm: 1.1, rightArm: 1.1, leftLeg: 1.35, rightLeg: 1.35}
	case pose.Footing == world3d.Airborne:
		// The arms go up as it rises, and further as it falls.
		arms := 2.7 - 0.6*ramp(pose.Climb, -10, 10)
		p.swings = [...]float32{leftArm: arms, rightArm: arms, leftLeg: 0.8, rightLeg: -0.55}
	case len(deeds) > 0 && deeds[len(deeds)-1].Kind == world3d.Emoted && now-deeds[len(deeds)-1].Time < emoteTime:
		hop := wave(now-deeds[len(deeds)-1].Time, emoteTime/2, 0)
		p.lift, p.swings[leftArm], p.swings[rightArm] = 0.7*larger(hop, -hop), 2.4+0.4*hop, 2.4-0.4*hop
	case pose.Footing == world3d.OnFoot && pose.Speed > 0:
		p.stride(now, actor.Number, float32(math.Sqrt(float64(larger(pose.Speed*pose.Speed-pose.Climb*pose.Climb, 0)))))
	}
	if len(r.actions) > 0 {
		if latest, acted := r.actions[actor]; acted {
			p.fight(latest, now)
		}
	}
	return p
}

func (p *posture) fall(deeds []world3d.Deed, now int64) {
	last := len(deeds) - 1
	for last > 0 && deeds[last].Kind != world3d.Died {
		last--
	}
	share, _ := progress(now, deeds[last].Time, fallTime)
	p.swings = [...]float32{trunk: share * share * math.Pi / 2, leftArm: 2.9 * share, rightArm: 0.2, leftLeg: 0.15, rightLeg: 0}
	p.lift, p.dead = 0.6*share, true
}

// stride mixes a walk and a run that each keep their own beat, since a beat that followed the speed would jump.
func (p *posture) stride(now int64, phase int32, speed float32) {
	running := ramp(speed, joggingSpeed, runningSpeed)
	var step float32
	if running < 1 {
		step = 0.55 * (1 - running) * ramp(speed, 0, walkingSpeed) * wave(now, 900_000, phase)
	}
	if running > 0 {
		step += running * wave(now, 520_000, phase)
	}
	p.swings = [...]float32{trunk: -0.2 * running, leftArm: -step, rightArm: step, leftLeg: step, rightLeg: -step}
	p.lift = 0.2 * running * step * step
}

func (p *posture) fight(latest action, now int64) {
	if share, swinging := progress(now, latest.cast, swingTime); swinging && !p.dead {
		// Down from overhead, and then back to what the arm was doing.
		p.swings[rightArm] += (2.8 - 1.7*ramp(share, 0.1, 0.55) - p.swings[rightArm]) * (1 - ramp(share, 0.7, 1))
		p.swings[trunk] -= 0.9 * share * (1 - share)
	}
	if share, smarting := progress(now, latest.hurt, flashTime); smarting {
		p.flash = 1 - share
		if !p.dead {
			p.swings[trunk] += 0.22 * p.flash
		}
	}
}

// sway gives a mesh, whose limbs cannot move, what there is of a posture without them: it waddles, leans and falls.
func (p *posture) sway(pose *world3d.Pose) {
	if *p == (posture{}) {
		return
	}
	pose.Position[1] += p.lift
	pose.Rotation = pose.Rotation.Mul(mgl32.QuatRotate(-p.swings[trunk], v{1, 0, 0})).Mul(mgl32.QuatRotate(0.12*p.swings[leftLeg], v{0, 0, 1}))
}

// swung is the placing turned about a line that runs sideways through a pivot, so that what hangs there goes ahead.
func (p *placing) swung(angle, pivotY, pivotZ float32, out *placing) {
	sin, cos := math.Sincos(float64(angle))
	s, c := float32(sin), float32(cos)
	for row := 0; row < 12; row += 4 {
		y, z := c*p[row+1]-s*p[row+2], s*p[row+1]+c*p[row+2]
		out[row+3] = p[row+3] + (p[row+1]-y)*pivotY + (p[row+2]-z)*pivotZ
		out[row], out[row+1], out[row+2] = p[row], y, z
	}
}

// pose gives each joint its placing, from that of the whole.
func (l *look) pose(p *posture, joints *[jointCount]placing) {
	whole := &joints[trunk]
	switch {
	case p.dead && l.hip == nil: // a thing has nothing to fall over with, and lies in a heap
		whole[1], whole[5], whole[9] = whole[1]/6, whole[5]/6, whole[9]/6
		return
	case l.hip == nil:
		return
	case p.swings[trunk] != 0 && (p.dead || l.hip[2] == 0): // on four legs it runs level
		whole.swung(p.swings[trunk], 0, 0, whole)
	}
	whole[7] += p.lift
	for j := leftArm; j < jointCount; j++ {
		pivot := l.hip
		if j <= rightArm {
			pivot = l.shoulder
		}
		if p.swings[j] == 0 {
			joints[j] = *whole
		} else {
			whole.swung(p.swings[j], pivot[1], pivot[2], &joints[j])
		}
	}
}

// seat puts a rider's pose on its mount, and reports whether it has one there.
func (r *Renderer) seat(rider *world3d.Actor, now int64, pose *world3d.Pose) bool {
	mount := rider.MountAt(now)
	if mount == nil {
		return false
	}
	under, there := mount.PoseAt(now)
	if !there {
		return false
	}
	under.Position = under.Position.Sub(r.origin)
	place, seat := placingOf(&under, drawnScale(mount)), looks[mount.Kind].seat
	pose.Rotation = under.Rotation
	pose.Position = place.apply(seat.Elem()).Sub(under.Rotation.Rotate(*looks[world3d.KindPlayer].hip))
	return true
}
