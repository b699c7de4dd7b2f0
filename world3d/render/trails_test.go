package render

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/mesh"
)

// meshKeeper is a GL that can only be set up.
type meshKeeper struct {
	GL
	meshes []mesh.Mesh
}

func (*meshKeeper) Program(_, _ string) (int, error) { return 0, nil }

func (k *meshKeeper) Mesh(vertices mesh.Mesh, _ []uint32, _ []float32) int {
	k.meshes = append(k.meshes, vertices)
	return len(k.meshes) - 1
}

// The backs of triangles are not drawn.
func TestATrailShowsFromAboveAndBelow(t *testing.T) {
	gl := &meshKeeper{}
	r, err := New(gl)
	if err != nil {
		t.Fatal(err)
	}
	areaFacingUp := map[bool]float32{}
	for triangle := range slices.Chunk(gl.meshes[r.batches[ribbon].mesh], 18) {
		a, b, c := mgl32.Vec3(triangle), mgl32.Vec3(triangle[6:]), mgl32.Vec3(triangle[12:])
		front := b.Sub(a).Cross(c.Sub(a))
		areaFacingUp[front.Y() > 0] += front.Len() / 2
	}
	if areaFacingUp[true] != 1 || areaFacingUp[false] != 1 {
		t.Errorf("got %v", areaFacingUp)
	}
}
