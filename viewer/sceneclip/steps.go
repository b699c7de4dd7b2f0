package sceneclip

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

// Precision is how closely a clip keeps to its source, in hundredths of a unit. Rounding to the grain must stay within the
// tolerance.
type Precision struct{ Grain, Tolerance int }

// Precisions go from fine to coarse. A figure is about 4 units tall.
var Precisions = []Precision{{5, 10}, {10, 25}, {20, 50}}

// A clip's figures face within about 25° of where they did, and other things within 3°. These are the cosines of half that.
const figureFacing, thingFacing = 0.976, 0.9996

// longestRun bounds the work of thinning: no straight stretch stands for more corners than this.
const longestRun = 128

// corner is a pose of the source at a tick, and the step that would stand for it.
type corner struct {
	pose   world3d.Pose
	step   step
	sample world3d.Sample
}

// stepsOf keeps as few corners of a track as leave it within the tolerance. Both tracks are straight between corners, so
// that holds at every tick.
func (s *Survey) stepsOf(a *world3d.Actor, from, to int, p Precision) (steps []step) {
	corners, facing := s.cornersOf(a, from, to, p.Grain), float32(thingFacing)
	if len(corners) == 0 {
		return nil
	}
	if isFigure(a.Kind) {
		facing = figureFacing
	}
	// A hair is kept back for the rounding of floats, far from the origin.
	tolerance := float32(p.Tolerance)/100 - 0.01
	passes := func(track world3d.Track, corners []corner) bool {
		for i := range corners {
			c := &corners[i]
			pose, _ := track.At(c.sample.Time)
			if pose.Footing != c.pose.Footing || pose.Position.Sub(c.pose.Position).Len() > tolerance || mgl32.Abs(pose.Rotation.Dot(c.pose.Rotation)) < facing {
				return false
			}
		}
		return true
	}
	steps = []step{corners[0].step}
	for len(corners) > 1 && !passes(world3d.Track{corners[0].sample}, corners[1:]) {
		next := 1
		for i := 2; i < min(len(corners), longestRun) && i < next+8 && !corners[i-1].step.jump; i++ {
			if passes(world3d.Track{corners[0].sample, corners[i].sample}, corners[1:i]) {
				next = i
			}
		}
		corners = corners[next:]
		steps = append(steps, corners[0].step)
	}
	return steps
}

// cornersOf gives the ticks on either side of each change in an actor's course.
func (s *Survey) cornersOf(a *world3d.Actor, from, to, grain int) (corners []corner) {
	ticks, jumps := []int{from, to}, map[int]bool{}
	for time, isJump := range a.Track.Corners(s.timeAt(from), s.timeAt(to)) {
		tick := s.tickOf(time)
		ticks, jumps[tick] = append(ticks, tick-1, tick), jumps[tick] || isJump
	}
	slices.Sort(ticks)
	parts := partsOfTurn(a.Kind)
	for _, tick := range slices.Compact(ticks) {
		if pose, known := a.Track.At(s.timeAt(tick)); known {
			rounded := step{
				time: tick, jump: jumps[tick] && len(corners) > 0, footing: pose.Footing,
				place: placeOf(pose.Position, grain), angles: anglesOf(pose.Rotation, parts),
			}
			corners = append(corners, corner{pose, rounded, rounded.sample(grain, parts)})
		}
	}
	return corners
}

func placeOf(at mgl32.Vec3, grain int) (place [3]int32) {
	for axis := range place {
		place[axis] = int32(math.Round(float64(at[axis]) * 100 / float64(grain)))
	}
	return place
}

// anglesOf is the reverse of step.sample's rotation.
func anglesOf(q mgl32.Quat, parts int32) (angles [3]int32) {
	m := q.Mat4()
	at := func(row, column int) float64 { return float64(m.At(row, column)) }
	radians := [3]float64{math.Atan2(at(0, 2), at(2, 2)), math.Asin(max(-1, min(-at(1, 2), 1))), math.Atan2(at(1, 0), at(1, 1))}
	if math.Abs(at(1, 2)) > 0.9999 { // it faces straight up or down, where the first and the last turn about one axis
		radians[0], radians[2] = math.Atan2(-at(2, 0), at(0, 0)), 0
	}
	for i, angle := range radians {
		angles[i] = int32(math.Round(angle/(2*math.Pi)*float64(parts))) & (parts - 1)
	}
	return angles
}
