package gamefile

import (
	"fmt"
	"slices"

	"brickshark/decode/lego/gamedata/dds"
	"brickshark/decode/lego/gamedata/geometry"
	"brickshark/decode/lego/gamedata/kfm"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/nif"
	"brickshark/world3d/lego/props"
	"brickshark/world3d/prop"
)

// describeMesh measures the finest level of detail.
func describeMesh(data []byte) (Facts, error) {
	mesh, err := nif.Parse(data)
	if err != nil {
		return nil, err
	}
	triangles := make([]int, mesh.Levels)
	for level := range triangles {
		triangles[level] = mesh.Triangles(level)
	}
	var vertices, skinned, opposed int
	var color mean
	box, shapes := prop.NoBox(), mesh.AtLevel(0)
	for _, shape := range shapes {
		vertices, opposed = vertices+len(shape.Positions), opposed+shape.OpposedNormals()
		if shape.Skinned {
			skinned++
		}
		for _, position := range shape.Positions {
			box.Stretch(position)
		}
		for _, c := range shape.Colors {
			color.add(c[:]...)
		}
	}
	textures, embedded := []string{}, 0
	for _, texture := range mesh.Textures() {
		if texture.Embedded != nil {
			embedded++
		} else {
			textures = append(textures, texture.Name)
		}
	}
	return Facts{
		{"kind", "nif"}, {"version", mesh.Version}, {"triangles", triangles[0]}, {"bbox", corners(box)},
		{"triangles_by_lod", triangles}, {"vertices", vertices}, {"shapes", len(shapes)}, {"skinned_shapes", skinned},
		{"textures", textures}, {"embedded_textures", embedded}, {"mean_vertex_colour", color.value()},
		{"normals_opposed", rounded(float64(opposed) / float64(max(triangles[0], 1)))[0]},
		{"roots", mesh.Roots}, {"blocks", mesh.Blocks},
	}.withNotices(mesh.Notices), nil
}

func describeTexture(data []byte) (Facts, error) {
	image, err := dds.Parse(data)
	if err != nil {
		return nil, err
	}
	largest := props.Image(image)
	largest.Levels = largest.Levels[:1]
	decoded, err := largest.ForGPU(false)
	if err != nil {
		return nil, err
	}
	var whole, top mean
	for i := range image.Width * image.Height {
		pixel := decoded.Levels[0][4*i:]
		color := [...]float32{float32(pixel[0]), float32(pixel[1]), float32(pixel[2]), float32(pixel[3])}
		whole.add(color[:]...)
		if i/image.Width < max(image.Height/2, 1) {
			top.add(color[:]...)
		}
	}
	return Facts{
		{"kind", "dds"}, {"width", image.Width}, {"height", image.Height}, {"form", image.Form()},
		{"levels", image.LevelCount()}, {"mip_count_field", image.StatedLevels},
		{"mean_rgba", whole.value()}, {"mean_rgba_top_half", top.value()},
	}, nil
}

func describeAnimationSet(data []byte) (Facts, error) {
	set, err := kfm.Parse(data)
	if err != nil {
		return nil, err
	}
	return Facts{{"kind", "kfm"}, {"version", set.Version}, {"mesh", set.Mesh}}, nil
}

func describeBrick(data []byte) (Facts, error) {
	const floatsInVertex = 6
	numbers, err := geometry.Parse(data)
	if err != nil {
		return nil, err
	}
	box := prop.NoBox()
	for vertex := range slices.Chunk(numbers, floatsInVertex) {
		box.Stretch([3]float32(vertex))
	}
	flags, vertices := geometry.Header(data)
	return Facts{
		{"kind", "g"}, {"triangles", len(numbers) / floatsInVertex / 3}, {"bbox", corners(box)}, {"vertices", vertices}, {"flags", flags},
	}, nil
}

func describeLXFML(data []byte) (Facts, error) {
	model, err := lxfml.Parse(data)
	if err != nil {
		return nil, err
	}
	return modelFacts("lxfml", model), nil
}

func describeLXF(data []byte) (Facts, error) {
	model, err := lxfml.ParseLXF(data)
	if err != nil {
		return nil, err
	}
	return modelFacts("lxf", model), nil
}

func modelFacts(kind string, model *lxfml.Model) Facts {
	var middle mean
	designs, box := map[int32]bool{}, prop.NoBox()
	for _, part := range model.Parts {
		origin := [3]float32{part.Transform[3], part.Transform[7], part.Transform[11]}
		designs[part.Design] = true
		box.Stretch(origin)
		middle.add(origin[:]...)
	}
	return Facts{
		{"kind", kind}, {"version", fmt.Sprint(model.Version, ".", model.MinorVersion)}, {"parts", len(model.Parts)},
		{"designs", len(designs)}, {"origins_bbox", corners(box)}, {"origins_mean", middle.value()},
	}.withNotices(model.Notices)
}
