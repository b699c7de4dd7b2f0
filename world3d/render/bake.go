package render

import (
	"slices"

	"brickshark/world3d/mesh"
	"brickshark/world3d/prop"
)

const (
	// From this far, where a stud is a few pixels wide, each brick of a baked model is a box.
	boxesFrom = 220
	// A model with more triangles than this is boxes at any distance.
	maxBakedTriangles = 1_000_000
	maxBakedBricks    = 20_000
)

// welded is triangles that share their vertices.
type welded struct {
	vertices [][6]float32
	indices  []uint32
}

func weld(triangles mesh.Mesh) (w welded) {
	numbers := map[[6]float32]uint32{}
	for corner := range slices.Chunk(triangles, 6) {
		vertex := [6]float32(corner)
		number, known := numbers[vertex]
		if !known {
			number = uint32(len(w.vertices))
			numbers[vertex], w.vertices = number, append(w.vertices, vertex)
		}
		w.indices = append(w.indices, number)
	}
	return w
}

// bakery makes props of brick models, so that all copies of one take a draw call or two. It keeps each design welded,
// in full and as a box.
type bakery map[*Design][2]welded

func (b bakery) bake(model *Model) *prop.Prop {
	triangles := 0
	for key, bricks := range model.groups {
		triangles += len(bricks) / InstanceFloats * len(key.design.Vertices) / 18
		if _, known := b[key.design]; !known {
			b[key.design] = [2]welded{weld(key.design.Vertices), weld(mesh.Box(key.design.low, key.design.high))}
		}
	}
	const full, boxes = 0, 1
	if triangles > maxBakedTriangles {
		return &prop.Prop{Surfaces: b.surfaces(model, boxes, 0, 0)}
	}
	return &prop.Prop{Surfaces: append(b.surfaces(model, full, 0, boxesFrom), b.surfaces(model, boxes, boxesFrom, 0)...)}
}

// surfaces gives one for each design, which pack then joins.
func (b bakery) surfaces(model *Model, detail int, near, far float32) (surfaces []prop.Surface) {
	for _, key := range model.order {
		shape, bricks := b[key.design][detail], model.groups[key]
		count := len(bricks) / InstanceFloats
		vertices := count * len(shape.vertices)
		surface := prop.Surface{
			Near: near, Far: far, Color: [4]float32{1, 1, 1, 1}, StandIn: key.design.standIn,
			Positions: make([][3]float32, 0, vertices), Normals: make([][3]float32, 0, vertices),
			Colors: make([][4]float32, 0, vertices), Indices: make([]uint32, 0, count*len(shape.indices)),
		}
		if key.clear {
			surface.Blend = prop.Translucent
		}
		for brick := range slices.Chunk(bricks, InstanceFloats) {
			addBrick(&surface, shape, placing(brick), [4]float32(brick[12:]))
		}
		surfaces = append(surfaces, surface)
	}
	return surfaces
}

// addBrick takes the colour as Model.Add keeps it.
func addBrick(surface *prop.Surface, shape welded, place placing, color [4]float32) {
	color[3] *= 2
	if surface.StandIn {
		color[0] -= striped([4]float32{})[0]
	}
	turn := place
	turn[3], turn[7], turn[11] = 0, 0, 0
	for _, index := range shape.indices {
		surface.Indices = append(surface.Indices, uint32(len(surface.Positions))+index)
	}
	for i := range shape.vertices {
		vertex := &shape.vertices[i]
		surface.Positions = append(surface.Positions, place.apply(vertex[0], vertex[1], vertex[2]))
		surface.Normals = append(surface.Normals, turn.apply(vertex[3], vertex[4], vertex[5]))
		surface.Colors = append(surface.Colors, color)
	}
}
