package bricks

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	studRadius = 0.24
	studHeight = 0.17
	studSides  = 8
)

type vec = mgl32.Vec3

// zy is a corner of a side view.
type zy struct{ z, y float32 }

// solid is a mesh in the making.
type solid []float32

func (s *solid) vertex(position, normal vec) { *s = append(append(*s, position[:]...), normal[:]...) }

// face adds a flat convex polygon, counter-clockwise from outside.
func (s *solid) face(corners ...vec) {
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
	for i := 2; i < len(corners); i++ {
		s.vertex(corners[0], normal)
		s.vertex(corners[i-1], normal)
		s.vertex(corners[i], normal)
	}
}

func (s *solid) backFace(corners []vec) {
	corners = slices.Clone(corners)
	slices.Reverse(corners)
	s.face(corners...)
}

// loft joins two polygons into a closed body. Both are counter-clockwise seen from beyond the second.
func (s *solid) loft(from, to []vec) {
	s.backFace(from)
	s.face(to...)
	for i := range from {
		next := (i + 1) % len(from)
		s.face(from[i], from[next], to[next], to[i])
	}
}

// prism draws a convex side view out along x. The view is counter-clockwise with z to the right.
func (s *solid) prism(left, right float32, view ...zy) {
	var from, to []vec
	for _, corner := range view {
		from, to = append(from, vec{right, corner.y, corner.z}), append(to, vec{left, corner.y, corner.z})
	}
	s.loft(from, to)
}

// frustum adds an upright, smoothly shaded cylinder or cone.
func (s *solid) frustum(base vec, height, bottomRadius, topRadius float32, sides int, underside bool) {
	bottom, top, normals := make([]vec, sides), make([]vec, sides), make([]vec, sides)
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		out := vec{float32(sin), 0, float32(cos)}
		bottom[i], top[i] = base.Add(out.Mul(bottomRadius)), base.Add(out.Mul(topRadius)).Add(vec{0, height, 0})
		normals[i] = out.Add(vec{0, (bottomRadius - topRadius) / height, 0}).Normalize()
	}
	for i := range sides {
		next := (i + 1) % sides
		s.vertex(bottom[i], normals[i])
		s.vertex(bottom[next], normals[next])
		s.vertex(top[next], normals[next])
		s.vertex(bottom[i], normals[i])
		s.vertex(top[next], normals[next])
		s.vertex(top[i], normals[i])
	}
	s.face(top...)
	if underside {
		s.backFace(bottom)
	}
}

func (s *solid) stud(x, y, z float32) {
	s.frustum(vec{x, y, z}, studHeight, studRadius, studRadius, studSides, false)
}
