package render

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

// stepOf is how far ahead the left foot gets within a second, at a speed and a footing.
func stepOf(pose world3d.Pose) (longest float32) {
	pose.Rotation = mgl32.QuatIdent()
	for now := int64(0); now < 1_000_000; now += 10_000 {
		posture := new(Renderer).postureOf(&world3d.Actor{}, now, &pose, false)
		joints := [jointCount]placing{trunk: placingOf(&pose, 1)}
		looks[world3d.KindPlayer].pose(&posture, &joints)
		longest = max(longest, joints[leftLeg].apply(0, 0, 0).Z())
	}
	return longest
}

func TestOnlyAFiguresOwnWayMakesItStep(t *testing.T) {
	walk, run := stepOf(world3d.Pose{Speed: 3}), stepOf(world3d.Pose{Speed: 12})
	if walk < 0.5 || run < 1.5*walk {
		t.Errorf("a walk's step is %v, and a run's %v", walk, run)
	}
	for name, pose := range map[string]world3d.Pose{
		"standing": {}, "carried": {Speed: 12, Footing: world3d.Carried}, "lifted": {Speed: 12, Climb: 12},
	} {
		if step := stepOf(pose); step != 0 {
			t.Errorf("%s, it steps %v", name, step)
		}
	}
}

func TestTheShadowOfAJumpStaysOnTheGround(t *testing.T) {
	jumper := &world3d.Actor{Track: world3d.Track{
		{Time: 0, Position: v{0, 5, 0}},
		{Time: 400_000, Position: v{0, 9, 0}, Footing: world3d.Airborne},
		{Time: 800_000, Position: v{0, 7, 0}},
	}}
	for now, want := range map[int64]float32{200_000: 5, 600_000: 5, 900_000: 7} {
		pose, _ := jumper.Track.At(now)
		if got := groundUnder(jumper, now, pose.Position).Y(); got != want {
			t.Errorf("at %d it is at %v, want %v", now, got, want)
		}
	}
}
