// Package props decides how the game's meshes are painted. It is not public API and may change.
//
// The game leaves that to shaders, which are not in the meshes. These rules fit the meshes that have been seen.
package props

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/lego/gamedata/nif"
	"brickshark/world3d/prop"
)

// Picture is a texture, which the caller has found.
type Picture struct {
	Name string
	Read func() (prop.Image, error)
	// Coverage is asked only where it decides how a shape is drawn.
	Coverage func() Coverage
}

// Of gives a mesh with all its levels of detail.
func Of(mesh *nif.Mesh, pictures map[*nif.Texture]Picture) *prop.Prop {
	result := &prop.Prop{}
	for i := range mesh.Shapes {
		if shape := &mesh.Shapes[i]; shape.Detail.Near < shape.Detail.Far {
			surface := geometryOf(shape)
			paint(&surface, shape, pictures[shape.Material.Texture])
			result.Surfaces = append(result.Surfaces, surface)
		}
	}
	return result
}

func geometryOf(shape *nif.Shape) prop.Surface {
	array := func(v mgl32.Vec3) [3]float32 { return v }
	surface := prop.Surface{Positions: convert(shape.Positions, array), Near: shape.Detail.Near}
	if shape.Detail.Far < math.MaxFloat32 {
		surface.Far = shape.Detail.Far
	}
	// Many brick models have normals that point anywhere, while their winding is right.
	if 100*shape.OpposedNormals() <= len(shape.Triangles) {
		surface.Normals = convert(shape.Normals, array)
	}
	surface.Indices = make([]uint32, 0, 3*len(shape.Triangles))
	for _, t := range shape.Triangles {
		surface.Indices = append(surface.Indices, uint32(t[0]), uint32(t[1]), uint32(t[2]))
	}
	return surface
}

// convert leaves nil as it is.
func convert[From, To any](list []From, each func(From) To) (converted []To) {
	converted = slices.Grow(converted, len(list))
	for _, item := range list {
		converted = append(converted, each(item))
	}
	return converted
}

func paint(surface *prop.Surface, shape *nif.Shape, picture Picture) {
	material := &shape.Material
	surface.Color, surface.Emissive, surface.TwoSided = material.Diffuse, material.Emissive, material.TwoSided
	if surface.Color[3] == 0 { // on shapes that the game shows
		surface.Color[3] = 1
	}
	if !material.IgnoreColors {
		surface.Colors = convert(shape.Colors, func(c mgl32.Vec4) [4]float32 { return c })
	}
	if picture.Read != nil && shape.UVs != nil {
		surface.UVs = convert(shape.UVs, func(uv mgl32.Vec2) [2]float32 { return uv })
		surface.Texture = &prop.Texture{Name: picture.Name, ClampU: !material.RepeatU, ClampV: !material.RepeatV, Read: picture.Read}
	}
	if surface.Colors != nil || surface.Texture != nil {
		surface.Color = [4]float32{1, 1, 1, surface.Color[3]}
	}
	if material.AlphaTest {
		surface.AlphaTest = (float32(material.Threshold) + 0.5) / 255
	}

	// Blending is switched on for many opaque shapes, and those that say so keep shading in their alpha.
	const nearlyOpaque = 0.99
	isClear := func(color [4]float32) bool { return color[3] < nearlyOpaque }
	switch {
	case !material.Blend || strings.Contains(strings.ToLower(shape.Shader), "_opaque"):
	case material.Additive:
		surface.Blend = prop.Additive
	case isClear(surface.Color) || slices.ContainsFunc(surface.Colors, isClear):
		surface.Blend = prop.Translucent
	case surface.Texture == nil:
	case picture.Coverage() == Partial:
		surface.Blend = prop.Translucent
	case picture.Coverage() == CutOut && !material.AlphaTest:
		surface.AlphaTest = 0.5
	}
}
