package overview

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/mesh"
)

// ReliefSize is the number of cells along a Relief's side.
const ReliefSize = 512

// heartsOnMap is how far a floor is mapped, in radii of its heart.
const heartsOnMap = 1.5

// maxLayers bounds the work: how many times over a Relief's cells may be looked at.
const maxLayers = 128

// Relief is the highest ground in each cell of a square.
type Relief struct {
	Box     Box // of the ground. The square starts at its Min
	Cell    float32
	heights []float32 // in rows of equal z; -Inf where there is no ground
	visits  int       // to cells, while it is made
}

var noGround = float32(math.Inf(-1))

// emptyRelief is nil for a box without extent.
func emptyRelief(box Box) *Relief {
	size := box.Max.Sub(box.Min)
	cell := max(size[0], size[1]) / ReliefSize
	if !(cell > 0 && cell < math.MaxFloat32) {
		return nil
	}
	return &Relief{Box: box, Cell: cell, heights: slices.Repeat([]float32{noGround}, ReliefSize*ReliefSize)}
}

// TerrainRelief is nil if the fields cover nothing, or pile up beyond maxLayers.
func TerrainRelief(fields []mesh.Heightfield) *Relief {
	var box Box
	for _, f := range fields {
		box.Add(mgl32.Vec3{f.X, 0, f.Z})
		box.Add(mgl32.Vec3{f.X + float32(f.Width-1)*f.Scale, 0, f.Z + float32(f.Depth-1)*f.Scale})
	}
	r := emptyRelief(box)
	for i := 0; r != nil && i < len(fields); i++ {
		r.addField(&fields[i])
		if r.isOverworked() {
			return nil
		}
	}
	return r
}

// FloorRelief leaves out what lies far from the floor's heart. It is nil if the floor covers nothing, or piles up
// beyond maxLayers.
func FloorRelief(floor *mesh.Floor) *Relief {
	if len(floor.Triangles) == 0 {
		return nil
	}
	var box Box
	middle, radius := floor.Heart()
	for _, place := range floor.Vertices {
		for _, axis := range [...]int{0, 2} {
			place[axis] = mgl32.Clamp(place[axis], middle[axis]-heartsOnMap*radius, middle[axis]+heartsOnMap*radius)
		}
		box.Add(place)
	}
	r := emptyRelief(box)
	for i := 0; r != nil && i < len(floor.Triangles); i++ {
		corners := &floor.Triangles[i]
		r.addTriangle(floor.Vertices[corners[0]], floor.Vertices[corners[1]], floor.Vertices[corners[2]])
		if r.isOverworked() {
			return nil
		}
	}
	return r
}

func (r *Relief) isOverworked() bool { return r.visits > maxLayers*ReliefSize*ReliefSize }

// cellsBetween is the first and the last cell on an axis whose middle lies between two coordinates.
func (r *Relief) cellsBetween(axis int, from, to float32) (first, last int) {
	inCells := func(at float32) float64 { return float64((at-r.Box.Min[axis])/r.Cell) - 0.5 }
	return max(int(math.Ceil(inCells(from))), 0), min(int(math.Floor(inCells(to))), ReliefSize-1)
}

// cover raises the cells of a rectangle to a height at their middles.
func (r *Relief) cover(from, to mgl32.Vec2, height func(x, z float32) float32) {
	left, right := r.cellsBetween(0, from[0], to[0])
	top, bottom := r.cellsBetween(1, from[1], to[1])
	r.visits += max(bottom-top+1, 0) * max(right-left+1, 1)
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			here := height(r.Box.Min[0]+(float32(column)+0.5)*r.Cell, r.Box.Min[1]+(float32(row)+0.5)*r.Cell)
			if cell := &r.heights[row*ReliefSize+column]; here > *cell {
				*cell = here
			}
		}
	}
}

func (r *Relief) addField(f *mesh.Heightfield) {
	if f.Width == 0 || f.Depth == 0 || !(f.Scale > 0) {
		return
	}
	far := mgl32.Vec2{f.X + float32(f.Width-1)*f.Scale, f.Z + float32(f.Depth-1)*f.Scale}
	r.cover(mgl32.Vec2{f.X, f.Z}, far, func(x, z float32) float32 {
		nearest := func(at float32, size int) int { return min(max(int(at/f.Scale+0.5), 0), size-1) }
		return f.Heights[nearest(x-f.X, f.Width)*f.Depth+nearest(z-f.Z, f.Depth)]
	})
}

func (r *Relief) addTriangle(a, b, c mgl32.Vec3) {
	ab, ac := b.Sub(a), c.Sub(a)
	area := ab[0]*ac[2] - ab[2]*ac[0]
	if area == 0 {
		return
	}
	from := mgl32.Vec2{min(a[0], b[0], c[0]), min(a[2], b[2], c[2])}
	to := mgl32.Vec2{max(a[0], b[0], c[0]), max(a[2], b[2], c[2])}
	r.cover(from, to, func(x, z float32) float32 {
		const slack = 1e-4 // a middle on the edge between two triangles must not fall through both
		towardsB, towardsC := ((x-a[0])*ac[2]-(z-a[2])*ac[0])/area, ((z-a[2])*ab[0]-(x-a[0])*ab[2])/area
		if towardsB < -slack || towardsC < -slack || towardsB+towardsC > 1+slack {
			return noGround
		}
		return a[1] + towardsB*ab[1] + towardsC*ac[1]
	})
}

// HeightAt is that of the highest ground at a place on the map. A nil Relief has none.
func (r *Relief) HeightAt(place mgl32.Vec2) (float32, bool) {
	if r == nil {
		return 0, false
	}
	cell := place.Sub(r.Box.Min).Mul(1 / r.Cell)
	if !(cell[0] >= 0 && cell[0] < ReliefSize && cell[1] >= 0 && cell[1] < ReliefSize) {
		return 0, false
	}
	height := r.heights[int(cell[1])*ReliefSize+int(cell[0])]
	return height, height != noGround
}

// Shades gives each cell 0 if it has no ground, and otherwise more the higher it is and the more it faces the top left.
func (r *Relief) Shades() []byte {
	low, high := -noGround, noGround
	for _, height := range r.heights {
		if height != noGround {
			low, high = min(low, height), max(high, height)
		}
	}
	shades := make([]byte, len(r.heights))
	for i, height := range r.heights {
		if height == noGround {
			continue
		}
		var slope float32
		if before := i - ReliefSize - 1; before >= 0 && i%ReliefSize > 0 && r.heights[before] != noGround {
			slope = mgl32.Clamp((height-r.heights[before])/r.Cell, -1, 1)
		}
		shades[i] = byte(61 + 130*(height-low)/max(high-low, 1) + 60*slope)
	}
	return shades
}
