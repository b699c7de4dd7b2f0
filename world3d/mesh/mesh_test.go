package mesh_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/mesh"
)

func corner(m mesh.Mesh, i uint32) mgl32.Vec3 { return mgl32.Vec3(m[6*i:][:3]) }

func facing(m mesh.Mesh, a, b, c uint32) mgl32.Vec3 {
	return corner(m, b).Sub(corner(m, a)).Cross(corner(m, c).Sub(corner(m, a)))
}

func TestSolidsFaceOutwards(t *testing.T) {
	for name, m := range map[string]mesh.Mesh{"box": mesh.Box(mgl32.Vec3{-1, -2, -3}, mgl32.Vec3{1, 2, 3}), "ball": mesh.Rounded(1, 1)} {
		for i := uint32(0); int(i) < len(m)/6; i += 3 {
			if facing(m, i, i+1, i+2).Dot(corner(m, i)) < 0 {
				t.Fatalf("the %s's triangle at corner %d faces inwards", name, i)
			}
		}
	}
}

func TestTerrainFacesUpAndKeepsItsEdgesWhenThinned(t *testing.T) {
	for _, width := range []int{3, 1500} {
		field := mesh.Heightfield{X: 10, Z: 20, Scale: 2, Width: width, Depth: 1000}
		field.Heights, field.Colors = make([]float32, width*1000), make([]uint32, width*1000)
		field.Heights[len(field.Heights)-1] = 7
		vertices, indices := mesh.Terrain([]mesh.Heightfield{field})
		count := uint32(len(vertices) / 6)
		if far := corner(vertices, count-1); far != (mgl32.Vec3{10 + 2*float32(width-1), 7, 2018}) || count > mesh.MaxTerrainVertices || slices.Max(indices) != count-1 {
			t.Errorf("width %d: %d vertices, the last at %v", width, count, far)
		}
		for triangle := range slices.Chunk(indices, 3) {
			if facing(vertices, triangle[0], triangle[1], triangle[2]).Y() <= 0 {
				t.Fatalf("width %d: triangle %v faces down", width, triangle)
			}
		}
	}
}
