package body_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/body"
)

type v = mgl32.Vec3

const second = 1_000_000

var (
	neck, crown, nose, rightHand, leftFoot = v{0, 1.5, 0}, v{0, 2, 0}, v{0, 1.5, 1}, v{-0.3, 0.8, 0}, v{0.1, 0, 0}

	kit = body.Kit{PlayerHeight: 2, Build: func(world3d.Form) *body.Body {
		return &body.Body{Height: 2, Radius: 0.3, Seat: 0.5, Gait: body.Upright, Pivots: [...]v{
			{0, 0.8, 0}, neck, {0.3, 1.4, 0}, {-0.3, 1.4, 0}, {0.1, 0.8, 0}, {-0.1, 0.8, 0},
		}}
	}}
)

func standing(at v) *world3d.Actor {
	return &world3d.Actor{Spans: []world3d.Span{{To: world3d.Forever}}, Track: world3d.Track{{Position: at}}}
}

func place(actor *world3d.Actor, time int64, joint body.Joint, point v) v {
	pose, _ := actor.PoseAt(time)
	posture := kit.Pose(actor, &pose, time)
	return posture.Place(joint, point)
}

func expect(t *testing.T, what string, got, want v) {
	t.Helper()
	if !(got.Sub(want).Len() < 0.01) {
		t.Errorf("%s is at %v, want %v", what, got, want)
	}
}

func TestTheHeadTurnsApartFromTheTrunkUntilItDragsThatAlong(t *testing.T) {
	actor := standing(v{})
	actor.Look(0, world3d.Gaze{Yaw: math.Pi / 4})
	actor.Look(second, world3d.Gaze{Pitch: math.Pi / 2})
	actor.Look(2*second, world3d.Gaze{Yaw: 3})
	actor.Look(3*second, world3d.Gaze{Yaw: -3})
	actor.Look(4*second, world3d.Gaze{Yaw: float32(math.NaN())})
	expect(t, "a nose to the left", place(actor, 0, body.Head, nose), v{0.707, 1.5, 0.707})
	expect(t, "the trunk's front", place(actor, 0, body.Trunk, nose), nose)
	expect(t, "a raised nose", place(actor, second, body.Head, nose), v{0, 2.5, 0})
	expect(t, "a nose that turns the short way", place(actor, 3*second-75_000, body.Head, nose), v{0, 1.5, -1})
	if front := place(actor, 5*second, body.Trunk, nose); !(front[2] < 0) {
		t.Errorf("the head points back, and the trunk to %v", front)
	}
}

func TestWalkingMovesTheLegsAndATeleportDoesNot(t *testing.T) {
	for _, jump := range []bool{false, true} {
		actor := standing(v{})
		actor.Track = append(actor.Track, world3d.Sample{Time: second, Position: v{0, 0, 4}, Jump: jump})
		var highest float32
		for time := int64(0); time < 2*second; time += 50_000 {
			highest = max(highest, place(actor, time, body.LeftLeg, leftFoot)[1])
		}
		if highest > 0.1 == jump {
			t.Errorf("teleported: %v; the foot rises by %v", jump, highest)
		}
	}
}

func TestASwingEndsAndASneakKeepsItsGaze(t *testing.T) {
	actor := standing(v{})
	actor.Gesture(second, world3d.Swing)
	actor.SetStance(2*second, world3d.Sneaking)
	expect(t, "the hand before", place(actor, second-1, body.RightArm, rightHand), rightHand)
	expect(t, "the hand after", place(actor, second+body.SwingTime, body.RightArm, rightHand), rightHand)
	if hand := place(actor, second+body.SwingTime/4, body.RightArm, rightHand); hand[1] < 1.4 || hand[2] < 0.4 {
		t.Errorf("the swinging hand is at %v", hand)
	}
	top, low := place(actor, 2*second, body.Head, crown), place(actor, 2*second, body.Head, neck)
	expect(t, "a sneak's crown over its neck", top.Sub(low), v{0, 0.5, 0})
	if top[1] > 1.8 || top[2] < 0.1 {
		t.Errorf("a sneak's crown is at %v", top)
	}
}

func TestRidersSitAndTheDeadAndSleepersLie(t *testing.T) {
	actor := standing(v{})
	actor.Ride(second, standing(v{5, 1, 5}))
	actor.Ride(2*second, nil)
	actor.SetStance(2*second, world3d.Sleeping)
	actor.SetStance(3*second, 0)
	actor.Do(world3d.Deed{Time: 4 * second, Kind: world3d.Died})
	expect(t, "a rider's hip", place(actor, second, body.Trunk, v{0, 0.8, 0}), v{5, 1.5, 5})
	expect(t, "a sleeper's crown", place(actor, 2*second, body.Head, crown), v{0, 0.15, -2})
	expect(t, "the crown in between", place(actor, 3*second, body.Head, crown), crown)
	expect(t, "a dead crown", place(actor, 5*second, body.Head, crown), v{-2, 0.24, 0})
}

func BenchmarkPose(b *testing.B) {
	actor := standing(v{})
	actor.Track = append(actor.Track, world3d.Sample{Time: second, Position: v{0, 0, 4}})
	actor.Look(0, world3d.Gaze{Yaw: 0.5, Pitch: 0.2})
	pose, _ := actor.PoseAt(second / 2)
	for b.Loop() {
		kit.Pose(actor, &pose, second/2)
	}
}
