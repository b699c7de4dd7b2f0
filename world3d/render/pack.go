package render

import (
	"errors"
	"math"
	"slices"

	"brickshark/world3d/prop"
)

// packed is surfaces of a prop that are painted alike and show at the same distances, as the GPU takes them.
type packed struct {
	packKey
	vertices, indices []uint32
	bounds            prop.Box
}

type packKey struct {
	material  Material // without its texture's number
	texture   textureKey
	near, far float32
}

// Surfaces are joined to save draw calls, but only up to this size, so that the parts of a large prop are culled apart.
const joinedVertices = 20_000

// pack also gives the way to read each texture.
func pack(p *prop.Prop) (all []*packed, textures map[textureKey]*prop.Texture, err error) {
	textures = map[textureKey]*prop.Texture{}
	joining := map[packKey]*packed{}
	for i := range p.Surfaces {
		surface := &p.Surfaces[i]
		if len(surface.Indices) < 3 {
			continue
		}
		if err := check(surface); err != nil {
			return nil, nil, err
		}
		key := keyOf(surface)
		if key.texture != (textureKey{}) {
			textures[key.texture] = surface.Texture
		}
		into := joining[key]
		if into == nil || len(into.vertices)/VertexWords+len(surface.Positions) > joinedVertices {
			into = &packed{packKey: key, bounds: prop.NoBox()}
			all, joining[key] = append(all, into), into
		}
		into.add(surface)
	}
	return all, textures, nil
}

func check(surface *prop.Surface) error {
	vertices := len(surface.Positions)
	for _, count := range [...]int{len(surface.Normals), len(surface.Colors), len(surface.UVs)} {
		if count != 0 && count != vertices {
			return errors.New("its lists of vertices differ in length")
		}
	}
	if uint64(slices.Max(surface.Indices)) >= uint64(vertices) {
		return errors.New("a triangle has a corner that does not exist")
	}
	const farthest = 1e7
	for i := range surface.Positions {
		if at := &surface.Positions[i]; !(at[0]*at[0]+at[1]*at[1]+at[2]*at[2] < farthest*farthest) {
			return errors.New("a vertex has no usable place")
		}
	}
	return nil
}

func keyOf(surface *prop.Surface) packKey {
	key := packKey{far: math.MaxFloat32, material: Material{
		Emissive: surface.Emissive, AlphaTest: surface.AlphaTest, Blend: surface.Blend, TwoSided: surface.TwoSided, StandIn: surface.StandIn,
	}}
	if surface.Near > 0 {
		key.near = surface.Near
	}
	if surface.Far > 0 {
		key.far = surface.Far
	}
	if texture := surface.Texture; texture != nil && len(surface.UVs) > 0 {
		key.texture = textureKey{texture.Name, texture.ClampU, texture.ClampV}
	}
	return key
}

func (p *packed) add(surface *prop.Surface) {
	first := len(p.vertices) / VertexWords
	p.indices = slices.Grow(p.indices, len(surface.Indices))
	for _, index := range surface.Indices[:len(surface.Indices)/3*3] {
		p.indices = append(p.indices, uint32(first)+index)
	}
	p.vertices = append(p.vertices, make([]uint32, VertexWords*len(surface.Positions))...)
	white := [4]float32{1, 1, 1, 1}
	for i := range surface.Positions {
		vertex, at, color := (*[VertexWords]uint32)(p.vertices[VertexWords*(first+i):]), &surface.Positions[i], &white
		p.bounds.Stretch(*at)
		vertex[0], vertex[1], vertex[2] = math.Float32bits(at[0]), math.Float32bits(at[1]), math.Float32bits(at[2])
		if len(surface.Normals) > 0 {
			normal := &surface.Normals[i]
			vertex[3] = signedByte(normal[0]) | signedByte(normal[1])<<8 | signedByte(normal[2])<<16
		}
		if len(surface.Colors) > 0 {
			color = &surface.Colors[i]
		}
		for channel := range color {
			vertex[4] |= uint32(within(color[channel]*surface.Color[channel], 0, 1)*255+0.5) << (8 * channel)
		}
		if len(surface.UVs) > 0 {
			vertex[5], vertex[6] = math.Float32bits(surface.UVs[i][0]), math.Float32bits(surface.UVs[i][1])
		}
	}
}

func signedByte(share float32) uint32 { return uint32(int32(within(share, -1, 1)*127)) & 0xFF }

// within gives low for NaN.
func within(value, low, high float32) float32 {
	if value > high {
		return high
	}
	return larger(value, low)
}

// join puts all of a prop in one pair of buffers, which saves binding others between its draw calls.
func join(parts []*packed) (vertices, indices []uint32) {
	var words, corners int
	for _, part := range parts {
		words, corners = words+len(part.vertices), corners+len(part.indices)
	}
	vertices, indices = make([]uint32, 0, words), make([]uint32, 0, corners)
	for _, part := range parts {
		for _, index := range part.indices {
			indices = append(indices, uint32(len(vertices)/VertexWords)+index)
		}
		vertices = append(vertices, part.vertices...)
	}
	return vertices, indices
}

func (p *packed) gpuBytes() int { return 4 * (len(p.vertices) + len(p.indices)) }

// outline is the part of the surface that picking needs.
func (p *packed) outline() outline {
	positions := make([][3]float32, len(p.vertices)/VertexWords)
	for i := range positions {
		for axis := range 3 {
			positions[i][axis] = math.Float32frombits(p.vertices[VertexWords*i+axis])
		}
	}
	return outline{positions, p.indices, p.material.TwoSided}
}
