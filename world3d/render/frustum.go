package render

import (
	"math"

	"brickshark/world3d/prop"
)

// extent is a box along the world's axes: its middle, and how far it reaches from there.
type extent struct{ middle, reach [3]float32 }

func magnitude(value float32) float32 { return larger(value, -value) }

func squareRoot(value float32) float32 { return float32(math.Sqrt(float64(value))) }

// surround makes the extent hold a placed box.
func (e *extent) surround(box *prop.Box, place *placing) {
	x, y, z := (box.High[0]-box.Low[0])/2, (box.High[1]-box.Low[1])/2, (box.High[2]-box.Low[2])/2
	e.middle = place.apply(box.Low[0]+x, box.Low[1]+y, box.Low[2]+z)
	for axis := range e.reach {
		row := place[4*axis : 4*axis+3]
		e.reach[axis] = magnitude(row[0])*x + magnitude(row[1])*y + magnitude(row[2])*z
	}
}

// distanceSquared is 0 for a point inside.
func (e *extent) distanceSquared(point *[3]float32) float32 {
	x := larger(magnitude(point[0]-e.middle[0])-e.reach[0], 0)
	y := larger(magnitude(point[1]-e.middle[1])-e.reach[1], 0)
	z := larger(magnitude(point[2]-e.middle[2])-e.reach[2], 0)
	return x*x + y*y + z*z
}

// frustum is the four planes through the eye and the picture's edges, facing inwards.
type frustum [4]struct {
	normal, magnitudes [3]float32
	offset             float32
}

func (l *lens) frustum() (f frustum) {
	for i := range f {
		equation := l.viewProjection.Row(3).Add(l.viewProjection.Row(i / 2).Mul(float32(i%2*2 - 1)))
		f[i].normal, f[i].offset = equation.Vec3(), equation[3]
		for axis, value := range f[i].normal {
			f[i].magnitudes[axis] = magnitude(value)
		}
	}
	return f
}

func (f *frustum) sees(e *extent) bool {
	for i := range f {
		plane := &f[i]
		inside := plane.offset + plane.normal[0]*e.middle[0] + plane.normal[1]*e.middle[1] + plane.normal[2]*e.middle[2]
		if inside+plane.magnitudes[0]*e.reach[0]+plane.magnitudes[1]*e.reach[1]+plane.magnitudes[2]*e.reach[2] < 0 {
			return false
		}
	}
	return true
}
