package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/mesh"
	"brickshark/world3d/overview"
)

// DeathColor marks where players died.
const DeathColor Color = 0xff3b4e

// Marks is which of a world's footprints to draw.
type Marks struct {
	Footprints    *overview.Footprints // may be nil
	Walks, Deaths bool
}

// marksOnGPU is uploaded again only when the marks or the picture's origin change.
type marksOnGPU struct {
	marks  Marks
	origin mgl32.Vec3
	meshes []int
}

func (m *marksOnGPU) upload(gl GL, marks Marks, origin mgl32.Vec3, scale float32) {
	if marks == m.marks && origin == m.origin {
		return
	}
	release(gl, &m.meshes)
	m.marks, m.origin = marks, origin
	if legs := marks.legs(origin, scale); legs != nil {
		m.meshes = append(m.meshes, gl.Mesh(mesh.Tile(), nil, legs))
	}
}

// legs draws a death as a cross on the ground under a pole, which shows from afar.
func (m Marks) legs(origin mgl32.Vec3, scale float32) (instances []float32) {
	if m.Footprints == nil {
		return nil
	}
	if m.Walks {
		for _, leg := range m.Footprints.Legs {
			instances = appendLeg(instances, leg.From.Sub(origin), leg.To.Sub(origin), 0.12*scale, 0.75, PlayerColor(leg.Player).with(1))
		}
	}
	if m.Deaths {
		for _, death := range m.Footprints.Deaths {
			at := death.Position.Sub(origin)
			for _, line := range [...][2]v{{{-2, 0, -2}, {2, 0, 2}}, {{-2, 0, 2}, {2, 0, -2}}, {{}, {0, 9, 0}}} {
				instances = appendLeg(instances, at.Add(line[0].Mul(scale)), at.Add(line[1].Mul(scale)), 0.6*scale, 1, DeathColor.with(1))
			}
		}
	}
	return instances
}
