package sceneclip

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"brickshark/decode/sorting"
	"brickshark/world3d/voxel"
)

// terrainVersion is a packed terrain's first byte.
const terrainVersion = 1

// The limits of a terrain. Those of cells and blocks are for all its pieces together.
const (
	// MaxRadius is how far from the camera's way a terrain reaches at most, in blocks.
	MaxRadius = 64

	maxTime    = 1 << 30
	maxPieces  = 8
	maxAnchors = 512
	maxShafts  = 1 << 16
	maxCells   = 1 << 22
	maxBlocks  = 1 << 20 // that are not hidden
)

// Terrain is the blocks near a camera, and their changes. Its times are steps from its start.
type Terrain struct {
	Radius int
	Packed []byte

	step   int // milliseconds
	pieces []piece
}

// piece is the part of one world that lies within the radius of any of its anchors.
type piece struct {
	zone, instance uint16
	anchors        [][3]int32
	loads          map[voxel.ColumnID]int // one more than when each column comes, or 0 if it never does
	height         int                    // there is only air from here up
	changes        []blockChange
	grid           *grid

	source  func(voxel.Position) cell // when writing
	history *voxel.History            // once it has been laid
}

type blockChange struct {
	time  int
	place [3]int32
	block voxel.Block
}

func positionOf(place [3]int32) voxel.Position {
	return voxel.Position{X: int(place[0]), Y: int(place[1]), Z: int(place[2])}
}

// UnpackTerrain takes any bytes.
func UnpackTerrain(packed []byte) (*Terrain, error) {
	switch {
	case len(packed) == 0 || packed[0] == 0:
		return nil, errors.New("its terrain has no version")
	case packed[0] > terrainVersion:
		return nil, fmt.Errorf("%w, with terrain of version %d", ErrVersion, packed[0])
	}
	c, t := newReader(packed[1:]), &Terrain{Packed: packed}
	t.layout(c)
	if len(c.data) > 0 {
		c.fail(errors.New("something follows the end of its terrain"))
	}
	if c.err != nil {
		return nil, c.err
	}
	return t, nil
}

func (t *Terrain) pack() (err error) {
	c := newWriter()
	c.data = []byte{terrainVersion}
	t.layout(c)
	t.Packed, err = c.written()
	return err
}

func (t *Terrain) layout(c *coder) {
	number(c, "radius", &t.Radius, 1, MaxRadius)
	number(c, "step", &t.step, 1, 1000)
	blocks, cells := blockCoder{mixer: newMixer(c)}, 0
	list(c, "pieces", &t.pieces, 1, maxPieces, func(p, _ *piece) {
		number(c, "zone", &p.zone, 0, math.MaxUint16)
		number(c, "instance", &p.instance, 0, math.MaxUint16)
		list(c, "anchors", &p.anchors, 1, maxAnchors, func(anchor, before *[3]int32) { blockPlace(c, anchor, *before) })
		shafts := p.loadedShafts(c, t.Radius)
		number(c, "height", &p.height, 1, voxel.Height)
		list(c, "changes", &p.changes, 0, maxEntries, func(change, before *blockChange) {
			near := before.place
			if change == &p.changes[0] {
				near = p.anchors[0]
			}
			number(c, "time of a change", &change.time, before.time, maxTime)
			blockPlace(c, &change.place, near)
			isAlike := change.block == before.block
			c.flag("alike", &isAlike)
			if isAlike {
				change.block = before.block
			} else {
				number(c, "block", &change.block, 0, math.MaxUint16)
			}
		})
		cells += len(shafts) * p.height
		if cells > maxCells {
			c.fail(ErrTooLarge)
		}
		if c.err == nil {
			p.grid = newGrid(shafts, p.height)
			blocks.flood(p)
		}
	})
}

func blockPlace(c *coder, place *[3]int32, before [3]int32) {
	for axis := range place {
		c.change(firstAxes[axis], &place[axis], before[axis])
		c.require("position", -farthest <= place[axis] && place[axis] <= farthest)
	}
}

// loadedShafts codes when each column within the radius comes, and gives the shafts of those that do.
func (p *piece) loadedShafts(c *coder, radius int) []shaft {
	if c.err != nil {
		return nil
	}
	shafts := shaftsAround(p.anchors, radius)
	if len(shafts) > maxShafts {
		c.fail(ErrTooLarge)
		return nil
	}
	loads := map[voxel.ColumnID]int{}
	for _, s := range shafts {
		if _, isCoded := loads[s.column()]; !isCoded {
			load := p.loads[s.column()]
			number(c, "time of a column", &load, 0, maxTime)
			loads[s.column()] = load
		}
	}
	p.loads = loads
	return slices.DeleteFunc(shafts, func(s shaft) bool { return loads[s.column()] == 0 })
}

// shaftsAround lists those within a radius of any anchor, row by row. It stops soon after maxShafts.
func shaftsAround(anchors [][3]int32, radius int) []shaft {
	within, r := map[shaft]bool{}, int32(radius)
	for _, anchor := range anchors {
		for z := -r; z <= r && len(within) <= maxShafts; z++ {
			for x := -r; x <= r; x++ {
				if x*x+z*z <= r*r+r {
					within[shaft{anchor[0] + x, anchor[2] + z}] = true
				}
			}
		}
	}
	return sorting.SortedFunc(maps.Keys(within), func(a, b shaft) int { return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.x, b.x)) })
}
