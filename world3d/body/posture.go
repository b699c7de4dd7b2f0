package body

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

// Posture is how a body holds itself. It follows from the time alone, so seeking gives what playing does.
type Posture struct {
	Body   *Body
	Foot   mgl32.Vec3             // in the world
	Joints [JointCount]mgl32.Mat4 // from the body at rest to the world's axes, measured from Foot
	Height float32                // as it stands now
	Stance world3d.Stance
	Flash  float32 // from 1 to 0, when it has just been hurt
}

const (
	// SwingTime is how long a swing of the arm takes.
	SwingTime = 300_000
	// FlashTime is how long a body flashes after a flinch.
	FlashTime = 500_000

	fallTime = 400_000
	// A pace is measured over this long, since packets come unevenly.
	paceTime = 200_000
	// A player's packets say only where the head points. The trunk follows this much later, and at most this far behind.
	trunkDelay, widestTwist = 300_000, 0.9
	// How far the trunk of someone who sneaks is tipped ahead, in radians.
	stoop = 0.6
	// In a player's heights a second: a stride is at its full length from the first, and a run from the second.
	walkingPace, runningPace = 2, 3
)

// angles is a turn in radians: to the left, then up or ahead, then about the line of sight.
type angles struct{ yaw, raise, roll float32 }

// about turns by the angles around a pivot.
func (a angles) about(pivot mgl32.Vec3) mgl32.Mat4 {
	if a == (angles{}) {
		return mgl32.Ident4()
	}
	turn := mgl32.Rotate3DY(a.yaw).Mul3(mgl32.Rotate3DX(-a.raise)).Mul3(mgl32.Rotate3DZ(a.roll))
	placed, shift := turn.Mat4(), pivot.Sub(turn.Mul3x1(pivot))
	copy(placed[12:], shift[:])
	return placed
}

// poser works out one posture.
type poser struct {
	actor *world3d.Actor
	now   int64
	body  *Body
	whole angles // about the feet
	shift mgl32.Vec3
	limbs [JointCount]angles
}

// Pose is the posture of an actor that PoseAt has found at a time.
func (k *Kit) Pose(actor *world3d.Actor, pose *world3d.Pose, now int64) Posture {
	b := k.Of(actor, now)
	posture := Posture{Body: b, Foot: pose.Position, Height: b.Height, Stance: actor.StanceAt(now)}
	p := poser{actor: actor, now: now, body: b}
	p.face(pose)
	seat, riding := k.seat(actor, now)
	switch upright := b.Gait == Upright || b.Gait == Reaching; {
	case actor.DeadAt(now) && b.Gait != Rigid && b.Gait < Spinning:
		p.fall()
	case posture.Stance&world3d.Sleeping != 0 && upright:
		p.whole.raise, p.limbs[Head], p.shift[1], posture.Height = math.Pi/2, angles{}, b.Radius/2, b.Radius*2
	case riding:
		posture.Foot = seat.Sub(mgl32.Vec3{0, b.Pivots[Trunk][1], 0})
		if upright {
			p.limbs[LeftLeg], p.limbs[RightLeg] = angles{yaw: 0.3, raise: 1.4}, angles{yaw: -0.3, raise: 1.4}
			p.limbs[LeftArm].raise, p.limbs[RightArm].raise = 0.6, 0.6
			p.useArms(posture.Stance)
		}
	default:
		p.stride(pace(actor, pose, now) / k.PlayerHeight)
		if upright {
			posture.Height -= p.lean(posture.Stance)
			p.useArms(posture.Stance)
		}
	}
	if share, smarting := p.gesture(world3d.Flinch, FlashTime); smarting {
		posture.Flash = 1 - share
	}
	p.place(&posture.Joints)
	return posture
}

// seat is where a rider's hip is, if it has a mount there.
func (k *Kit) seat(rider *world3d.Actor, now int64) (_ mgl32.Vec3, riding bool) {
	mount := rider.MountAt(now)
	if mount == nil {
		return mgl32.Vec3{}, false
	}
	under, there := mount.PoseAt(now)
	return under.Position.Add(mgl32.Vec3{0, k.Of(mount, now).Seat, 0}), there
}

// pace is the speed over the ground, in units a second.
func pace(actor *world3d.Actor, pose *world3d.Pose, now int64) float32 {
	before, known := actor.Track.At(now - paceTime)
	if !known || before.Speed == 0 && pose.Speed == 0 { // a teleport is no step
		return 0
	}
	way := pose.Position.Sub(before.Position)
	return mgl32.Vec2{way[0], way[2]}.Len() * 1e6 / paceTime
}

func yawOf(rotation mgl32.Quat) float32 {
	ahead := rotation.Rotate(mgl32.Vec3{0, 0, 1})
	return float32(math.Atan2(float64(ahead[0]), float64(ahead[2])))
}

// face turns the body, and the head on it.
func (p *poser) face(pose *world3d.Pose) {
	p.whole.yaw = yawOf(pose.Rotation)
	gaze, known := p.actor.GazeAt(p.now)
	switch {
	case p.body.Gait == Spinning:
		p.whole.yaw = p.phase(4_000_000)
		p.shift[1] = p.body.Height * (0.6 + 0.25*sin(p.phase(3_000_000)))
	case !known || p.body.Gait == Rigid:
	case p.body.Gait == Pointing:
		p.whole = angles{yaw: gaze.Yaw, raise: gaze.Pitch}
	default:
		if earlier, known := p.actor.Track.At(p.now - trunkDelay); known && p.actor.Player != nil {
			p.whole.yaw = yawOf(earlier.Rotation)
		}
		twist := mgl32.Clamp(float32(math.Remainder(float64(gaze.Yaw-p.whole.yaw), 2*math.Pi)), -widestTwist, widestTwist)
		p.whole.yaw = gaze.Yaw - twist
		p.limbs[Head] = angles{yaw: twist, raise: mgl32.Clamp(gaze.Pitch, -math.Pi/2, math.Pi/2)}
	}
}

func sin(angle float32) float32 { return float32(math.Sin(float64(angle))) }

// phase goes round once in a period. The actor's number keeps a crowd out of step.
func (p *poser) phase(period int64) float32 {
	return 2*math.Pi*float32(p.now%period)/float32(period) + float32(p.actor.Number%1024)
}

// gesture says how far along one is, from 0 to 1.
func (p *poser) gesture(gesture world3d.Gesture, lasts int64) (share float32, underWay bool) {
	began, found := p.actor.LastGesture(gesture, p.now)
	return float32(p.now-began) / float32(lasts), found && p.now-began < lasts
}

// stride mixes a walk and a run that each keep their own beat, since a beat that followed the pace would jump.
func (p *poser) stride(pace float32) {
	running := mgl32.Clamp((pace-2.6)/(runningPace-2.6), 0, 1)
	reach := float32(math.Sqrt(float64(min(pace/walkingPace, 1))))
	step := 0.7*reach*(1-running)*sin(p.phase(640_000)) + 1.05*running*sin(p.phase(480_000))
	limbs := &p.limbs
	switch p.body.Gait {
	case Upright, Reaching, Trotting:
		limbs[LeftArm].raise, limbs[RightArm].raise, limbs[LeftLeg].raise, limbs[RightLeg].raise = -step, step, step, -step
	case Scuttling:
		limbs[LeftArm].yaw, limbs[RightArm].yaw, limbs[LeftLeg].yaw, limbs[RightLeg].yaw = step/3, step/3, -step/3, -step/3
	case Flapping:
		beat := 0.6 * sin(p.phase(500_000))
		limbs[LeftArm].roll, limbs[RightArm].roll = beat, -beat
	}
}

// lean stoops a sneak and tips a sprint, and returns how much lower the head is.
func (p *poser) lean(stance world3d.Stance) (drop float32) {
	var tip float32
	switch {
	case stance&world3d.Sneaking != 0:
		tip = stoop
		// The hip goes back and down, and the feet stay under the head.
		hip := p.body.Pivots[Trunk][1]
		p.shift = mgl32.Vec3{0, -0.12 * hip, -0.3 * hip}
		p.limbs[LeftLeg].raise += 0.45
		p.limbs[RightLeg].raise += 0.45
	case stance&world3d.Sprinting != 0:
		tip = 0.18
	}
	// What hangs from the trunk swings back as it tips, so its raise is the opposite.
	p.limbs[Trunk].raise = -tip
	p.limbs[LeftArm].raise += tip * 0.7
	p.limbs[RightArm].raise += tip * 0.7
	spine := p.body.Pivots[Head][1] - p.body.Pivots[Trunk][1]
	return spine*(1-float32(math.Cos(float64(tip)))) - p.shift[1]
}

func (p *poser) useArms(stance world3d.Stance) {
	left, right := &p.limbs[LeftArm], &p.limbs[RightArm]
	switch {
	case p.body.Gait == Reaching:
		left.raise, right.raise = math.Pi/2+left.raise/8, math.Pi/2+right.raise/8
	case stance&world3d.Using != 0:
		*right = angles{yaw: 0.6, raise: 1.2}
	case p.body.Holds:
		right.raise = 0.35 + right.raise/2
	}
	if share, swinging := p.gesture(world3d.Swing, SwingTime); swinging {
		// Up at once, and down more slowly, towards where the head points.
		out := sin(math.Pi * float32(math.Sqrt(float64(share))))
		right.raise += out * (1.9 + p.limbs[Head].raise/2 - p.limbs[Trunk].raise - right.raise)
		right.yaw += out * (0.25 + p.limbs[Head].yaw/2)
	}
}

// fall lays the dead on their side.
func (p *poser) fall() {
	share := float32(1)
	for _, deed := range p.actor.DeedsUntil(p.now) {
		if deed.Kind == world3d.Died {
			share = min(float32(p.now-deed.Time)/fallTime, 1)
		}
	}
	p.whole.roll, p.shift[1] = share*share*math.Pi/2, share*p.body.Radius*0.8
}

func (p *poser) place(joints *[JointCount]mgl32.Mat4) {
	pivots := &p.body.Pivots
	whole := p.whole.about(mgl32.Vec3{})
	shift := mgl32.Rotate3DY(p.whole.yaw).Mul3x1(p.shift)
	copy(whole[12:], shift[:])
	turned := func(parent *mgl32.Mat4, j Joint) mgl32.Mat4 {
		if p.limbs[j] == (angles{}) {
			return *parent
		}
		return parent.Mul4(p.limbs[j].about(pivots[j]))
	}
	joints[Trunk] = turned(&whole, Trunk)
	joints[LeftArm], joints[RightArm] = turned(&joints[Trunk], LeftArm), turned(&joints[Trunk], RightArm)
	joints[LeftLeg], joints[RightLeg] = turned(&whole, LeftLeg), turned(&whole, RightLeg)
	// The head goes where the trunk carries it, but points along the gaze however that is tipped.
	joints[Head] = turned(&whole, Head)
	neck := pivots[Head].Vec4(1)
	joints[Head].SetCol(3, joints[Head].Col(3).Add(joints[Trunk].Mul4x1(neck).Sub(whole.Mul4x1(neck))))
}

// Place is where in the world a point of the body at rest is, as it moves with a joint.
func (p *Posture) Place(joint Joint, point mgl32.Vec3) mgl32.Vec3 {
	return p.Joints[joint].Mul4x1(point.Vec4(1)).Vec3().Add(p.Foot)
}
