package world3d

import (
	"sort"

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
}

// Track is samples in time order.
type Track []Sample

// Pose is a place, a facing and a speed. With no rotation, things face +z.
type Pose struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Speed    float32 // units a second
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

// Search returns the number of samples up to and including a time.
func (t Track) Search(time int64) int {
	return sort.Search(len(t), func(i int) bool { return t[i].Time > time })
}

// At is the pose between the samples around a time. After the last sample it stays there.
func (t Track) At(time int64) (Pose, bool) {
	next := t.Search(time)
	if next == 0 || !t[next-1].usable() {
		return Pose{}, false
	}
	from := &t[next-1]
	pose := Pose{Position: from.Position, Rotation: from.rotation()}
	if next == len(t) || !t.Travels(next) {
		return pose, true
	}
	to := &t[next]
	start := t.departure(next)
	if time < start {
		return pose, true
	}
	way, share := to.Position.Sub(from.Position), float32(time-start)/float32(to.Time-start)
	turned := to.rotation()
	if turned.Dot(pose.Rotation) < 0 {
		turned = turned.Scale(-1) // the same rotation, the short way round
	}
	return Pose{
		Position: from.Position.Add(way.Mul(share)),
		Rotation: mgl32.QuatNlerp(pose.Rotation, turned, share),
		Speed:    way.Len() * 1e6 / float32(to.Time-start),
	}, true
}

// Travels reports whether the way from sample i-1 to sample i was really gone.
func (t Track) Travels(i int) bool {
	from, to := &t[i-1], &t[i]
	seconds := max(float32(to.Time-t.departure(i))/1e6, 0.05)
	return !to.Jump && from.usable() && to.usable() && to.Position.Sub(from.Position).Len() <= fastest*seconds
}

// departure is when the way to sample i began.
func (t Track) departure(i int) int64 {
	if t[i].Steady {
		return t[i-1].Time
	}
	return max(t[i-1].Time, t[i].Time-longestGlide)
}

func (s *Sample) usable() bool { return s.Position.Dot(s.Position) < farthest*farthest }

func (s *Sample) rotation() mgl32.Quat {
	q := mgl32.Quat{W: s.Rotation[3], V: mgl32.Vec3(s.Rotation[:3])}
	if size := q.Dot(q); size > 0.01 && size < 100 {
		return q.Normalize()
	}
	return mgl32.QuatIdent()
}
