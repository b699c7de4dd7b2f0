package voxel

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// PositionOf is the block that holds a point.
func PositionOf(point mgl32.Vec3) Position {
	floor := func(axis int) int { return int(math.Floor(float64(point[axis]))) }
	return Position{floor(0), floor(1), floor(2)}
}

// farthestRay bounds the work of one ray, in blocks.
const farthestRay = 8192

// Along gives the blocks other than air on a ray, nearest first. The direction has length 1.
func (m *Moment) Along(from, direction mgl32.Vec3, reach float32) iter.Seq2[Position, Block] {
	return func(yield func(Position, Block) bool) {
		start := PositionOf(from)
		at := [3]int{start.X, start.Y, start.Z}
		var step [3]int
		var next, each [3]float32 // how far along the ray the next border on each axis is, and those after it
		for axis, along := range direction {
			inside := from[axis] - float32(at[axis])
			switch {
			case along > 0:
				step[axis], next[axis], each[axis] = 1, (1-inside)/along, 1/along
			case along < 0:
				step[axis], next[axis], each[axis] = -1, -inside/along, -1/along
			default:
				next[axis] = math.MaxFloat32
			}
		}
		for range 3 * farthestRay {
			position := Position{at[0], at[1], at[2]}
			if block := m.At(position); block != Air && !yield(position, block) {
				return
			}
			axis := 0
			for other := range next {
				if next[other] < next[axis] {
					axis = other
				}
			}
			if next[axis] > reach || at[1] < 0 && step[1] <= 0 || at[1] >= m.Ceiling && step[1] >= 0 {
				return
			}
			at[axis] += step[axis]
			next[axis] += each[axis]
		}
	}
}

// IsHidden reports whether at least so many opaque blocks lie between two points. Foliage does not count.
func (m *Moment) IsHidden(point, eye mgl32.Vec3, blocks int) bool {
	way := eye.Sub(point)
	for _, block := range m.Along(point, way.Normalize(), way.Len()) {
		if look := m.Palette.Of(block); look.IsOpaque() && look.Side.Grain != Foliage {
			blocks--
		}
		if blocks == 0 {
			return true
		}
	}
	return false
}

// Hit is a block that a ray has met.
type Hit struct {
	Position Position
	Block    Block
	Bounds   Box // of what there is of it
}

// Pick finds the first block on a ray. It looks through water, unless nothing is behind that.
func (m *Moment) Pick(from, direction mgl32.Vec3, reach float32) (hit Hit, found bool) {
	for at, block := range m.Along(from, direction, reach) {
		look := m.Palette.Of(block)
		bounds := m.boundsOf(look, at)
		switch {
		case look.Form == Empty || !bounds.meets(from.Sub(mgl32.Vec3{float32(at.X), float32(at.Y), float32(at.Z)}), direction):
		case !look.IsWater():
			return Hit{at, block, bounds}, true
		case !found:
			hit, found = Hit{at, block, bounds}, true
		}
	}
	return hit, found
}

func (m *Moment) boundsOf(look *Look, at Position) Box {
	boxes := look.Boxes
	if look.Shape != nil {
		boxes = look.Shape(nil, func(dx, dy, dz int) Block { return m.At(Position{at.X + dx, at.Y + dy, at.Z + dz}) })
	}
	if len(boxes) == 0 {
		return fullBox
	}
	bounds := boxes[0]
	for _, box := range boxes {
		for axis := range 3 {
			bounds.Low[axis], bounds.High[axis] = min(bounds.Low[axis], box.Low[axis]), max(bounds.High[axis], box.High[axis])
		}
	}
	return bounds
}

// meets takes a ray that starts relative to the block's lowest corner.
func (b *Box) meets(from, direction mgl32.Vec3) bool {
	enters, leaves := float32(0), float32(math.Inf(1))
	for axis, along := range direction {
		low, high := (float32(b.Low[axis])/whole-from[axis])/along, (float32(b.High[axis])/whole-from[axis])/along
		enters, leaves = max(enters, min(low, high)), min(leaves, max(low, high))
	}
	return enters <= leaves
}
