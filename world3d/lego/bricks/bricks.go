// Package bricks gives the shapes and colours of the parts of brick models. It is not public API and may change.
//
// Shapes are in the part coordinates of LEGO Digital Designer: y is up, and the origin is on the underside, below
// the middle of a corner stud. Most parts extend along +x and -z from there, and slopes run out along +z.
package bricks

import (
	"fmt"

	"brickshark/decode/lego/gamedata/geometry"
	"brickshark/world3d/mesh"
)

const (
	detailLevels = 3
	maxSurfaces  = 64
)

// Shape generates a common design from its dimensions. Each call makes a new mesh.
func Shape(design int32) (mesh.Mesh, bool) {
	d, known := designs[design]
	if !known {
		return nil, false
	}
	var s solid
	d.family(&s, size{width: d.width, depth: d.depth, height: float32(d.plates) * plateHeight})
	return mesh.Mesh(s), true
}

// Real reads a design from the client's files, by paths relative to res. It takes the finest detail level that is
// there and undamaged.
func Real(read func(path string) ([]byte, error), design int32) (mesh.Mesh, bool) {
	for level := range detailLevels {
		if m := surfaces(read, fmt.Sprintf("brickprimitives/lod%d/%d.g", level, design)); len(m) > 0 {
			return m, true
		}
	}
	return nil, false
}

// surfaces joins the .g file with .g1, .g2 and so on. It gives nothing if one is damaged.
func surfaces(read func(path string) ([]byte, error), first string) (m mesh.Mesh) {
	for number, path := 1, first; number <= maxSurfaces; number, path = number+1, fmt.Sprint(first, number) {
		data, err := read(path)
		if err != nil {
			break
		}
		vertices, err := geometry.Parse(data)
		if err != nil {
			return nil
		}
		m = append(m, vertices...)
	}
	return m
}
