package sceneclip

import "brickshark/world3d/voxel"

// shaft is all blocks with one x and z.
type shaft struct{ x, z int32 }

func (s shaft) at(y int) voxel.Position { return voxel.Position{X: int(s.x), Y: y, Z: int(s.z)} }

func (s shaft) column() voxel.ColumnID { return s.at(0).Column() }

// cell is a class, and below that a block.
type cell uint32

// The classes of cell.
const (
	uncoded cell = iota << 16 // hidden, outside the piece, or yet to come
	empty
	seeThrough
	opaque
)

func (c cell) class() cell { return c &^ 0xFFFF }

func (c cell) block() voxel.Block { return voxel.Block(c) }

// The ways from a shaft to those near it.
const (
	west = iota
	north
	east
	south
	northWest
	northEast
	farWest
	farNorth
	ways
)

var offsets = [ways]shaft{{-1, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-2, 0}, {0, -2}}

// grid is the cells of some shafts.
type grid struct {
	shafts  []shaft
	numbers map[shaft]int
	near    [][ways]int32 // the numbers of shafts, or -1
	height  int
	cells   []cell // layer by layer, from the top
}

func newGrid(shafts []shaft, height int) *grid {
	g := &grid{
		shafts: shafts, numbers: make(map[shaft]int, len(shafts)), near: make([][ways]int32, len(shafts)),
		height: height, cells: make([]cell, len(shafts)*height),
	}
	for number, s := range shafts {
		g.numbers[s] = number
	}
	for number, s := range shafts {
		for way, offset := range offsets {
			g.near[number][way] = -1
			if other, exists := g.numbers[shaft{s.x + offset.x, s.z + offset.z}]; exists {
				g.near[number][way] = int32(other)
			}
		}
	}
	return g
}

// index is the place in cells of a shaft's block, or -1.
func (g *grid) index(number, y int) int {
	if number < 0 || y < 0 || y >= g.height {
		return -1
	}
	return (g.height-1-y)*len(g.shafts) + number
}

func (g *grid) indexOf(place [3]int32) int {
	if number, exists := g.numbers[shaft{place[0], place[2]}]; exists {
		return g.index(number, int(place[1]))
	}
	return -1
}

// locate is the reverse of index.
func (g *grid) locate(index int) (number, y int) {
	return index % len(g.shafts), g.height - 1 - index/len(g.shafts)
}

func (g *grid) at(number, y int) cell {
	switch {
	case number < 0 || y < 0:
		return uncoded
	case y >= g.height:
		return empty
	}
	return g.cells[g.index(number, y)]
}
