package blocks

import "brickshark/world3d/voxel"

type shapeFunc = func(boxes []voxel.Box, near voxel.Near) []voxel.Box

// joining is nil for a shape that does not depend on the blocks around.
func (s *shaper) joining(name string, metadata int) shapeFunc {
	switch name {
	case "fence":
		return s.linked(post(2, 0, 16), "fence", "gate", box(7, 6, 0, 9, 9, 6), box(7, 12, 0, 9, 15, 6))
	case "wall":
		return s.linked(post(4, 0, 16), "wall", "gate", box(5, 0, 0, 11, 13, 4))
	case "pane":
		return s.linked(box(8, 0, 8, 8, 16, 8), "pane", "bars", box(8, 0, 0, 8, 16, 8))
	case "bars":
		return s.linked(post(1, 0, 16), "pane", "bars", box(7, 0, 2, 9, 16, 4), box(7, 7, 0, 9, 9, 7))
	case "stairs":
		return func(boxes []voxel.Box, near voxel.Near) []voxel.Box { return s.stairs(boxes, near, metadata) }
	case "door":
		return door
	case "tall":
		return s.tallPlant
	}
	return nil
}

func (s *shaper) nameOf(block voxel.Block) string {
	if block/variants > lastID {
		return ""
	}
	return s.names[block/variants]
}

func beside(near voxel.Near, way int) voxel.Block { return near(steps[way%4][0], 0, steps[way%4][1]) }

func appendTowards(boxes []voxel.Box, way int, more ...voxel.Box) []voxel.Box {
	boxes = append(boxes, more...)
	towards(way, boxes[len(boxes)-len(more):]...)
	return boxes
}

// linked is a post with an arm to each neighbour that is solid or of two shapes. A pane with none has all four.
func (s *shaper) linked(middle voxel.Box, kin, otherKin string, arm ...voxel.Box) shapeFunc {
	isPane := kin == "pane"
	return func(boxes []voxel.Box, near voxel.Near) []voxel.Box {
		boxes = append(boxes, middle)
		for way := range steps {
			block := beside(near, way)
			name, look := s.nameOf(block), s.palette.Of(block)
			if name == kin || name == otherKin || look.IsOpaque() || isPane && look.Form == voxel.Cube {
				boxes = appendTowards(boxes, way, arm...)
			}
		}
		if isPane && len(boxes) == 1 {
			for way := range steps {
				boxes = appendTowards(boxes, way, arm...)
			}
		}
		return boxes
	}
}

// stairWays is the side on which stairs are high, by their metadata.
var stairWays = [4]int{east, west, south, north}

const upsideDown = 4

// stairs turn a corner where the stairs behind or before them go across.
func (s *shaper) stairs(boxes []voxel.Box, near voxel.Near, metadata int) []voxel.Box {
	way, slab, step := stairWays[metadata&3], uint8(0), uint8(8)
	if metadata&upsideDown != 0 {
		slab, step = step, slab
	}
	// turn is 1 if the stairs on a side rise to the right of these, 3 if to the left, 0 if the same way, and otherwise 2.
	turn := func(side int) int {
		block := beside(near, way+side)
		if s.nameOf(block) != "stairs" || int(block)&upsideDown != metadata&upsideDown {
			return 2
		}
		return (stairWays[block&3] - way + 4) % 4
	}
	quarter := func(turn int, z uint8) voxel.Box {
		x := uint8(3-turn) * 4
		return box(x, step, z, x+8, step+8, z+8)
	}
	boxes = append(boxes, post(8, slab, slab+8))
	high := box(0, step, 0, 16, step+8, 8)
	if behind := turn(0); behind%2 == 1 && turn(behind+2) != 0 {
		return appendTowards(boxes, way, quarter(behind, 0))
	}
	if before := turn(2); before%2 == 1 && turn(before) != 0 {
		return appendTowards(boxes, way, high, quarter(before, 8))
	}
	return appendTowards(boxes, way, high)
}

const upperHalf = 8

// door has its way and whether it is open in its lower half, and its hinge in the upper.
func door(boxes []voxel.Box, near voxel.Near) []voxel.Box {
	lower, upper := near(0, 0, 0), near(0, 1, 0)
	if lower&upperHalf != 0 {
		lower, upper = near(0, -1, 0), lower
	}
	way := west + int(lower&3)
	if isOpen := lower&4 != 0; isOpen {
		way += 1 + 2*int(upper&1)
	}
	return appendTowards(boxes, way, box(0, 0, 0, 16, 16, 3))
}

// tallPlant has its kind in its lower half.
func (s *shaper) tallPlant(boxes []voxel.Box, near voxel.Near) []voxel.Box {
	own, lower := near(0, 0, 0), near(0, 0, 0)
	if own&upperHalf != 0 && near(0, -1, 0)/variants == own/variants {
		lower = near(0, -1, 0)
	}
	paint := s.palette.Of(lower).Side
	switch {
	case paint.IsClear():
		return append(boxes, painted(paint, box(0, 0, 8, 16, 16, 8)), painted(paint, box(8, 0, 0, 8, 16, 16)))
	case own&upperHalf != 0:
		return append(boxes, painted(stem, post(1, 0, 4)), painted(paint, post(4, 4, 11)))
	}
	return append(boxes, painted(stem, post(1, 0, 16)), painted(stem, post(4, 6, 9)))
}
