package bricks

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

type vec = mgl32.Vec3

// point is a corner of an outline.
type point struct{ across, up float32 }

// An axis is what an outline is drawn out along. It gives the place of a point at a distance.
type axis func(p point, distance float32) vec

func alongX(p point, x float32) vec { return vec{x, p.up, p.across} } // a side view: z and y
func alongY(p point, y float32) vec { return vec{p.across, y, p.up} } // a plan: x and z
func alongZ(p point, z float32) vec { return vec{p.across, p.up, z} } // a front view: x and y

// arc has its angles in degrees, from across towards up.
func arc(centre point, radius, from, to float32, steps int) (points []point) {
	for i := range steps + 1 {
		sin, cos := math.Sincos(float64(mgl32.DegToRad(from + (to-from)*float32(i)/float32(steps))))
		points = append(points, point{centre.across + radius*float32(cos), centre.up + radius*float32(sin)})
	}
	return points
}

func rectangle(low, high point) []point {
	return []point{low, {high.across, low.up}, high, {low.across, high.up}}
}

func (along axis) at(distance float32, outline []point) (corners []vec) {
	for _, p := range outline {
		corners = append(corners, along(p, distance))
	}
	return corners
}

// solid is a mesh in the making.
type solid []float32

const floatsPerVertex = 6

func (s *solid) vertex(position, normal vec) { *s = append(append(*s, position[:]...), normal[:]...) }

func normalOf(corners []vec) vec {
	return corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
}

// face adds a flat convex polygon, seen from the side that outwards points to.
func (s *solid) face(outwards vec, corners ...vec) {
	corners = slices.Compact(slices.Clone(corners))
	if normalOf(corners).Dot(outwards) < 0 {
		slices.Reverse(corners)
	}
	normal := normalOf(corners)
	for i := 2; i < len(corners); i++ {
		s.vertex(corners[0], normal)
		s.vertex(corners[i-1], normal)
		s.vertex(corners[i], normal)
	}
}

func middleOf(corners []vec) (middle vec) {
	for _, corner := range corners {
		middle = middle.Add(corner.Mul(1 / float32(len(corners))))
	}
	return middle
}

// loft joins two convex polygons, corner to corner, into a closed body. The second may be one point, repeated.
func (s *solid) loft(from, to []vec) {
	inside := middleOf(slices.Concat(from, to))
	side := func(corners ...vec) { s.face(middleOf(corners).Sub(inside), corners...) }
	side(from...)
	if to[0] != to[1] {
		side(to...)
	}
	for i := range from {
		next := (i + 1) % len(from)
		side(from[i], from[next], to[next], to[i])
	}
}

// prism draws out a convex outline.
func (s *solid) prism(along axis, from, to float32, outline ...point) {
	s.loft(along.at(from, outline), along.at(to, outline))
}

func (s *solid) box(low, high vec) {
	s.prism(alongZ, low.Z(), high.Z(), rectangle(point{low.X(), low.Y()}, point{high.X(), high.Y()})...)
}

// band draws out what lies between two lines of as many points, which may be concave, or a ring.
func (s *solid) band(along axis, from, to float32, outer, inner []point) {
	wall := func(a, b point, outwards vec) {
		s.face(outwards, along(a, from), along(b, from), along(b, to), along(a, to))
	}
	step := func(a, b point) vec { return along(b, 0).Sub(along(a, 0)) }
	last := len(outer) - 1
	for i := range last {
		piece := []point{outer[i], outer[i+1], inner[i+1], inner[i]}
		s.face(along(point{}, from-to), along.at(from, piece)...)
		s.face(along(point{}, to-from), along.at(to, piece)...)
		wall(outer[i], outer[i+1], step(inner[i], outer[i]))
		wall(inner[i], inner[i+1], step(outer[i], inner[i]))
	}
	if outer[0] != outer[last] {
		wall(outer[0], inner[0], step(outer[1], outer[0]))
		wall(outer[last], inner[last], step(outer[last-1], outer[last]))
	}
}

// lathe adds a smoothly shaded round body. Its profile is radii and distances along the axis: outwards at the near
// end, along the outside, then inwards. A radius of zero closes it with a flat disc.
func (s *solid) lathe(along axis, centre point, sides int, profile ...point) {
	directions := along.at(0, arc(point{}, 1, 0, 360, sides))
	if directions[0].Cross(directions[1]).Dot(along(point{}, 1)) < 0 {
		slices.Reverse(directions)
	}
	ring := func(p point) (corners []vec) {
		for _, direction := range directions {
			corners = append(corners, along(centre, p.up).Add(direction.Mul(p.across)))
		}
		return corners
	}
	for i, to := range profile[1:] {
		from := profile[i]
		near, far, axial := ring(from), ring(to), along(point{}, from.across-to.across)
		normal := func(side int) vec { return directions[side].Mul(to.up - from.up).Add(axial).Normalize() }
		switch {
		case from.across == 0:
			s.face(axial, far[:sides]...)
		case to.across == 0:
			s.face(axial, near[:sides]...)
		default:
			for side := range sides {
				s.vertex(near[side], normal(side))
				s.vertex(near[side+1], normal(side+1))
				s.vertex(far[side+1], normal(side+1))
				s.vertex(near[side], normal(side))
				s.vertex(far[side+1], normal(side+1))
				s.vertex(far[side], normal(side))
			}
		}
	}
}

// add takes another solid, turned or mirrored about the origin.
func (s *solid) add(other solid, change mgl32.Mat3) {
	order := []int{0, 1, 2}
	if change.Det() < 0 {
		slices.Reverse(order)
	}
	for triangle := range slices.Chunk(other, 3*floatsPerVertex) {
		for _, corner := range order {
			vertex := triangle[corner*floatsPerVertex:]
			s.vertex(change.Mul3x1(vec(vertex)), change.Mul3x1(vec(vertex[3:])))
		}
	}
}
