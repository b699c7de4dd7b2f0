package world3d

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestTrackAt(t *testing.T) {
	const second = 1_000_000
	start := Sample{Time: second}
	then := func(time int64, x float32) Sample { return Sample{Time: time, Position: mgl32.Vec3{x}} }
	jump, steady := then(2*second, 10), then(11*second, 1000)
	jump.Jump, steady.Steady = true, true
	for name, c := range map[string]struct {
		track    Track
		time     int64
		x, speed float32
		unknown  bool
	}{
		"empty":              {unknown: true},
		"before the first":   {track: Track{start}, time: second - 1, unknown: true},
		"after the last":     {track: Track{start, then(2*second, 10)}, time: 9 * second, x: 10},
		"between":            {track: Track{start, then(2*second, 10)}, time: 1.5 * second, x: 5, speed: 10},
		"during a pause":     {track: Track{start, then(11*second, 10)}, time: 6 * second},
		"after a pause":      {track: Track{start, then(11*second, 10)}, time: 10.5 * second, x: 5, speed: 10},
		"steady":             {track: Track{start, steady}, time: 6 * second, x: 500, speed: 100},
		"before a jump":      {track: Track{start, jump}, time: 2*second - 1},
		"too fast":           {track: Track{start, then(2*second, 1000)}, time: 1.5 * second},
		"two at one time":    {track: Track{start, then(second, 3)}, time: second, x: 3},
		"on garbage":         {track: Track{then(second, float32(math.NaN()))}, time: second, unknown: true},
		"on the way to junk": {track: Track{start, then(2*second, float32(math.Inf(1)))}, time: 1.5 * second},
	} {
		pose, known := c.track.At(c.time)
		if known == c.unknown || pose.Position[0] != c.x || pose.Speed != c.speed {
			t.Errorf("%s: got %+v, %v", name, pose, known)
		}
	}
}

func TestTrackTurnsTheShortWay(t *testing.T) {
	const half = math.Sqrt2 / 2
	pose, _ := Track{{}, {Time: 100, Rotation: [4]float32{0, -half, 0, -half}}}.At(50)
	if facing := pose.Rotation.Rotate(mgl32.Vec3{0, 0, 1}); facing.Sub(mgl32.Vec3{half, 0, half}).Len() > 1e-4 {
		t.Errorf("halfway through a quarter turn it faces %v", facing)
	}
}
