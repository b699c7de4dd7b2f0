package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Floor is where one can walk in a zone, which stands in for its terrain. It has gaps, and no walls.
type Floor struct {
	Vertices  []mgl32.Vec3
	Triangles [][3]uint32 // anticlockwise from above
}

// Heart is the middle of the floor's detailed part, and how far that reaches. Its bounds say little, since a floor
// can have empty sheets far larger than the zone. Those have few triangles of uneven height.
func (f *Floor) Heart() (middle mgl32.Vec3, radius float32) {
	var uneven, all []mgl32.Vec3
	for _, triangle := range f.Triangles {
		a, b, c := f.Vertices[triangle[0]], f.Vertices[triangle[1]], f.Vertices[triangle[2]]
		all = append(all, a, b, c)
		if a[1] != b[1] || a[1] != c[1] {
			uneven = append(uneven, a, b, c)
		}
	}
	places := uneven
	if len(uneven) <= len(all)/20 {
		places = all
	}
	if len(places) == 0 {
		return middle, 0
	}
	values := make([]float32, len(places))
	for axis := range middle {
		for i, place := range places {
			values[i] = place[axis]
		}
		slices.Sort(values)
		low, high := values[len(values)/10], values[len(values)*9/10]
		middle[axis], radius = (low+high)/2, max(radius, (high-low)/2)
	}
	return middle, radius
}

// floorThickness is how far a Solid's sides reach down.
const floorThickness = 2

// Solid makes slabs of a floor: smooth on top, with a side under each open edge. A side's normal has, in place of its
// y, -1 at the top and -2 at the bottom.
func (f *Floor) Solid() (vertices Mesh, indices []uint32) {
	places, triangles := f.welded()
	normals := make([]mgl32.Vec3, len(places))
	edges := make(map[[2]uint32]struct{}, 3*len(triangles))
	for _, triangle := range triangles {
		a, b, c := places[triangle[0]], places[triangle[1]], places[triangle[2]]
		normal := b.Sub(a).Cross(c.Sub(a))
		for i, corner := range triangle {
			normals[corner] = normals[corner].Add(normal)
			edges[[2]uint32{corner, triangle[(i+1)%3]}] = struct{}{}
		}
		indices = append(indices, triangle[:]...)
	}
	for i, place := range places {
		normal := mgl32.Vec3{0, 1, 0}
		if normals[i][1] > 1e-6 {
			normal = normals[i].Normalize()
		}
		vertices = append(vertices, place[0], place[1], place[2], normal[0], normal[1], normal[2])
	}
	for _, triangle := range triangles {
		for i, from := range triangle {
			to := triangle[(i+1)%3]
			if _, isShared := edges[[2]uint32{to, from}]; !isShared {
				vertices, indices = appendSide(vertices, indices, places[from], places[to])
			}
		}
	}
	return vertices, indices
}

func appendSide(vertices Mesh, indices []uint32, from, to mgl32.Vec3) (Mesh, []uint32) {
	outward := mgl32.Vec2{from[2] - to[2], to[0] - from[0]}
	if outward.Len() < 1e-6 {
		return vertices, indices
	}
	outward = outward.Normalize()
	first := uint32(len(vertices) / 6)
	for _, end := range [...]mgl32.Vec3{from, to} {
		for down := range 2 {
			vertices = append(vertices, end[0], end[1]-floorThickness*float32(down), end[2], outward[0], float32(-1-down), outward[1])
		}
	}
	return vertices, append(indices, first, first+1, first+3, first, first+3, first+2)
}

// welded has one vertex for all that are at nearly the same place.
func (f *Floor) welded() (places []mgl32.Vec3, triangles [][3]uint32) {
	const cellsPerUnit = 16
	numbers, renumbered := make(map[[3]int32]uint32, len(f.Vertices)), make([]uint32, len(f.Vertices))
	for i, vertex := range f.Vertices {
		var cell [3]int32
		for axis, at := range vertex {
			cell[axis] = int32(math.Round(float64(at) * cellsPerUnit))
		}
		if _, known := numbers[cell]; !known {
			numbers[cell], places = uint32(len(places)), append(places, vertex)
		}
		renumbered[i] = numbers[cell]
	}
	triangles = make([][3]uint32, len(f.Triangles))
	for i, triangle := range f.Triangles {
		triangles[i] = [3]uint32{renumbered[triangle[0]], renumbered[triangle[1]], renumbered[triangle[2]]}
	}
	return places, triangles
}
