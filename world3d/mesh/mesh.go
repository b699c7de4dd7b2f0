// Package mesh generates the few shapes that everything in World 3D is assembled from.
package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Mesh is triangles, counter-clockwise seen from outside. A vertex is a position and a normal: six floats.
// Flat shapes have no use for a normal, and keep their opacity in its y.
type Mesh []float32

func (m *Mesh) quad(corners [4][6]float32) {
	for _, corner := range [...]int{0, 1, 2, 0, 2, 3} {
		*m = append(*m, corners[corner][:]...)
	}
}

// Rounded is a superellipsoid that fills the unit cube around the origin. Each roundness goes from near 0 (square)
// through 1 (round) to near 2 (pointed): profile is seen from the side, and plan from above.
func Rounded(profile, plan float64) Mesh {
	const rings, segments = 10, 16
	power := func(v, exponent float64) float64 {
		if math.Abs(v) < 1e-9 {
			return 0
		}
		return math.Copysign(math.Pow(math.Abs(v), exponent), v)
	}
	point := func(ring, segment int, profile, plan float64) mgl32.Vec3 {
		up, out := math.Sincos(math.Pi * (float64(ring)/rings - 0.5))
		x, z := math.Sincos(2 * math.Pi * float64(segment) / segments)
		out = power(out, profile)
		return mgl32.Vec3{float32(out * power(x, plan)), float32(power(up, profile)), float32(out * power(z, plan))}
	}
	vertex := func(ring, segment int) [6]float32 {
		p, n := point(ring, segment, profile, plan).Mul(0.5), point(ring, segment, 2-profile, 2-plan).Normalize()
		return [6]float32{p[0], p[1], p[2], n[0], n[1], n[2]}
	}
	var m Mesh
	for ring := range rings {
		for segment := range segments {
			m.quad([4][6]float32{
				vertex(ring, segment), vertex(ring, segment+1), vertex(ring+1, segment+1), vertex(ring+1, segment),
			})
		}
	}
	return m
}

// Ring lies flat, from an inner radius out to 0.5, with an opacity at each edge.
func Ring(inner, innerOpacity, outerOpacity float32) Mesh {
	const segments = 40
	vertex := func(segment int, radius, opacity float32) [6]float32 {
		x, z := math.Sincos(2 * math.Pi * float64(segment) / segments)
		return [6]float32{float32(x) * radius, 0, float32(z) * radius, 0, opacity, 0}
	}
	var m Mesh
	for segment := range segments {
		m.quad([4][6]float32{
			vertex(segment, inner, innerOpacity), vertex(segment, 0.5, outerOpacity),
			vertex(segment+1, 0.5, outerOpacity), vertex(segment+1, inner, innerOpacity),
		})
	}
	return m
}

// Tile is the flat unit square around the origin.
func Tile() (m Mesh) {
	m.quad([4][6]float32{{-0.5, 0, -0.5, 0, 1, 0}, {-0.5, 0, 0.5, 0, 1, 0}, {0.5, 0, 0.5, 0, 1, 0}, {0.5, 0, -0.5, 0, 1, 0}})
	return m
}

// Sheet is a Tile that shows from below too.
func Sheet() Mesh {
	m := Tile()
	m.quad([4][6]float32{{-0.5, 0, -0.5, 0, 1, 0}, {0.5, 0, -0.5, 0, 1, 0}, {0.5, 0, 0.5, 0, 1, 0}, {-0.5, 0, 0.5, 0, 1, 0}})
	return m
}

// Box is the cube between two corners, with sharp edges.
func Box(low, high mgl32.Vec3) (m Mesh) {
	for axis := range 3 {
		for side, at := range [2]mgl32.Vec3{low, high} {
			var corners [4][6]float32
			for i, corner := range [4][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
				u, v := (axis+2-side)%3, (axis+1+side)%3
				corners[i][axis], corners[i][3+axis] = at[axis], float32(2*side-1)
				corners[i][u], corners[i][v] = [2]float32{low[u], high[u]}[corner[0]], [2]float32{low[v], high[v]}[corner[1]]
			}
			m.quad(corners)
		}
	}
	return m
}

// Cone fills the unit cube around the origin, and points up.
func Cone() (m Mesh) {
	const segments = 12
	for segment := range segments {
		var rim, base, tip [2][6]float32
		for side := range rim {
			sin, cos := math.Sincos(2 * math.Pi * float64(segment+side) / segments)
			x, z := float32(sin), float32(cos)
			rim[side] = [6]float32{x / 2, -0.5, z / 2, x, 0.5, z}
			base[side] = [6]float32{x / 2, -0.5, z / 2, 0, -1, 0}
			tip[side] = [6]float32{0, 0.5, 0, x, 0.5, z}
		}
		for _, corner := range [...][6]float32{rim[0], rim[1], tip[0], base[1], base[0], {0, -0.5, 0, 0, -1, 0}} {
			m = append(m, corner[:]...)
		}
	}
	return m
}
