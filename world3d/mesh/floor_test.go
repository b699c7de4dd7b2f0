package mesh_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/mesh"
)

func TestASolidFloorHasOutwardSidesAtItsOpenEdgesAlone(t *testing.T) {
	square := mesh.Floor{ // its halves share no vertex, as those of two tiles do not
		Vertices:  []mgl32.Vec3{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {-1, 0, -1}, {1, 0, 1.001}, {1, 0, -1}},
		Triangles: [][3]uint32{{0, 1, 2}, {3, 4, 5}},
	}
	vertices, indices := square.Solid()
	if len(indices) != 3*(2+4*2) {
		t.Fatalf("got %d triangles", len(indices)/3)
	}
	place := func(i int) mgl32.Vec3 { return mgl32.Vec3(vertices[6*indices[i]:][:3]) }
	inside := mgl32.Vec3{0, -1, 0}
	for i := 0; i < len(indices); i += 3 {
		facing := place(i + 1).Sub(place(i)).Cross(place(i + 2).Sub(place(i)))
		if stored := mgl32.Vec3(vertices[6*indices[i]+3:][:3]); facing.Dot(place(i).Sub(inside)) <= 0 || facing.Dot(stored) <= 0 {
			t.Errorf("triangle %d faces %v, and says %v", i/3, facing, stored)
		}
	}
}

func TestAFloorsHeartLeavesOutFlatSheets(t *testing.T) {
	floor := mesh.Floor{
		Vertices:  []mgl32.Vec3{{-4000, 0, -4000}, {-4000, 0, 4000}, {4000, 0, 4000}, {100, 50, 100}, {100, 52, 120}, {120, 50, 120}},
		Triangles: [][3]uint32{{0, 1, 2}, {3, 4, 5}},
	}
	if middle, radius := floor.Heart(); middle != (mgl32.Vec3{110, 51, 110}) || radius != 10 {
		t.Errorf("got %v, %v", middle, radius)
	}
}
