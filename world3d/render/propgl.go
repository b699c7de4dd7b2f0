package render

import "brickshark/world3d/prop"

// PropGL is the part of GL that draws props. What it holds is numbered from 1.
type PropGL interface {
	// ReadsDXT reports whether Texture takes compressed images.
	ReadsDXT() bool
	// Texture takes what prop.Image.ForGPU gave.
	Texture(image prop.Image, clampU, clampV bool) int
	// Geometry uploads the triangles of a whole prop, with VertexWords for each vertex.
	Geometry(vertices, indices []uint32) int
	// Surface is a run of a geometry's indices.
	Surface(geometry, first, corners int, material Material) int
	// Discard frees a texture, a geometry or a surface.
	Discard(number int)
	// Places takes the InstanceFloats of each prop in the picture, in whole rows of PlacesInRow.
	Places(instances []float32)
	// DrawSurfaces takes three numbers for each call: a surface, its first place, and how many places it is drawn at.
	DrawSurfaces(program int, calls []uint32)
}

// VertexWords is the size of a prop's vertex: three floats of position, four signed bytes of normal, four bytes of
// colour, and two floats of UV.
const VertexWords = 7

// PlacesInRow is how many instances make one row of the texture that holds them.
const PlacesInRow = 256

// Material is what the GPU needs to know of a prop.Surface beside its vertices.
type Material struct {
	Texture   int // 0 for none
	Emissive  [3]float32
	AlphaTest float32
	Blend     prop.Blend
	TwoSided  bool
	StandIn   bool
}
