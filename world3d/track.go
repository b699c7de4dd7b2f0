package world3d

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Sample is one report of where something is.
type Sample struct {
	Time     int64
	Position mgl32.Vec3
	Rotation [4]float32 // x, y, z, w
	Claimed  bool       // the player's own word, not the server's
	Jump     bool       // it did not travel here from the sample before
	Steady   bool       // it was under way for all the time since the sample before
	Footing  Footing
}

// Footing is what holds a figure up, as far as its packets say.
type Footing uint8

// The footings.
const (
	OnFoot   Footing = iota
	Airborne         // jumping or falling
	Carried          // by a platform or along a rail, without a step of its own since the sample before
)

// Track is samples in time order.
type Track []Sample

// Pose is a place, a facing and a speed. With no rotation, things face +z.
type Pose struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Speed    float32 // units a second
	Climb    float32 // the upward part of Speed
	Footing  Footing
}

const (
	// Nothing is sent while something stands still, so after a longer pause it sets off only this long before the
	// next sample.
	longestGlide = 1_000_000
	// Faster than this is a teleport: a rocket-boosted car does about 150.
	fastest = 400
	// Coordinates beyond this are garbage, and would ruin the camera's arithmetic.
	farthest = 1e6
)

// The arithmetic below is written out and avoids min and max of floats. It runs for every figure in every frame, and in
// WebAssembly each call, and each array passed by value, costs several times what it does natively.

// Search returns the number of samples up to and including a time.
func (t Track) Search(time int64) int {
	low, high := 0, len(t)
	for low < high {
		if middle := (low + high) / 2; t[middle].Time > time {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// At is the pose between the samples around a time. After the last sample it stays there.
func (t Track) At(time int64) (pose Pose, known bool) {
	next := t.Search(time)
	if next == 0 || !t[next-1].usable() {
		return pose, false
	}
	from, to, share := &t[next-1], &t[next-1], float32(0)
	pose.Footing = from.Footing
	if next < len(t) && t.Travels(next) && time >= t.departure(next) {
		to = &t[next]
		duration := float32(to.Time - t.departure(next))
		share = float32(time-t.departure(next)) / duration
		pose.Speed = float32(math.Sqrt(float64(from.distanceSquared(to)))) * 1e6 / duration
		pose.Climb = (to.Position[1] - from.Position[1]) * 1e6 / duration
		if from.Footing != Airborne {
			pose.Footing = to.Footing
		}
	}
	for axis := range pose.Position {
		pose.Position[axis] = from.Position[axis] + (to.Position[axis]-from.Position[axis])*share
	}
	blend(&pose.Rotation, from.rotation(), to.rotation(), share)
	return pose, true
}

// GroundAt is the height that an airborne figure last stood at, if that was within its latest samples.
func (t Track) GroundAt(time int64) (height float32, airborne bool) {
	const longestFlight = 100
	last := t.Search(time) - 1
	for i := last; i >= 0 && last-i < longestFlight; i-- {
		if t[i].Footing != Airborne {
			return t[i].Position[1], i < last || i+1 < len(t) && t[i+1].Footing == Airborne && t.Travels(i+1)
		}
		if t[i].Jump {
			break
		}
	}
	return 0, false
}

func dot(a, b *[4]float32) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] }

// blend turns part of the way from a to b, the short way round.
func blend(q *mgl32.Quat, a, b *[4]float32, share float32) {
	keep := 1 - share
	if dot(a, b) < 0 {
		share = -share
	}
	x, y, z, w := a[0]*keep+b[0]*share, a[1]*keep+b[1]*share, a[2]*keep+b[2]*share, a[3]*keep+b[3]*share
	scale := 1 / float32(math.Sqrt(float64(x*x+y*y+z*z+w*w)))
	q.V[0], q.V[1], q.V[2], q.W = x*scale, y*scale, z*scale, w*scale
}

// Travels reports whether the way from sample i-1 to sample i was really gone.
func (t Track) Travels(i int) bool {
	from, to := &t[i-1], &t[i]
	reach := fastest * float32(max(to.Time-t.departure(i), 50_000)) / 1e6
	return !to.Jump && from.usable() && to.usable() && from.distanceSquared(to) <= reach*reach
}

// departure is when the way to sample i began.
func (t Track) departure(i int) int64 {
	if t[i].Steady {
		return t[i-1].Time
	}
	return max(t[i-1].Time, t[i].Time-longestGlide)
}

func (s *Sample) distanceSquared(to *Sample) float32 {
	x, y, z := to.Position[0]-s.Position[0], to.Position[1]-s.Position[1], to.Position[2]-s.Position[2]
	return x*x + y*y + z*z
}

func (s *Sample) usable() bool {
	p := &s.Position
	return p[0]*p[0]+p[1]*p[1]+p[2]*p[2] < farthest*farthest
}

var noRotation = [4]float32{3: 1}

// rotation passes over the zeros and garbage that some servers send.
func (s *Sample) rotation() *[4]float32 {
	if size := dot(&s.Rotation, &s.Rotation); size > 0.01 && size < 100 {
		return &s.Rotation
	}
	return &noRotation
}
