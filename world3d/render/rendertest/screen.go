// Package rendertest stands in for WebGL in tests.
package rendertest

import (
	"slices"

	"brickshark/world3d/mesh"
	"brickshark/world3d/prop"
	"brickshark/world3d/render"
	"brickshark/world3d/voxel"
)

// Screen is a render.GL that notes what it holds and draws of props and blocks. The zero value is ready for use.
type Screen struct {
	Held     map[int]int // the bytes of each texture and geometry
	Surfaces map[int]Surface
	Calls    []Call
	// QuadsDrawn counts those of blocks in the last picture.
	QuadsDrawn int

	last   int
	places []float32
}

// Surface is what was uploaded.
type Surface struct {
	Vertices, Indices []uint32
	render.Material
}

// Call is one draw call.
type Call struct {
	Surface
	Places [][]float32
}

func (s *Screen) hold(bytes int) int {
	if s.Held == nil {
		s.Held, s.Surfaces = map[int]int{}, map[int]Surface{}
	}
	s.last++
	s.Held[s.last] = bytes
	return s.last
}

// ReadsDXT is true.
func (s *Screen) ReadsDXT() bool { return true }

// Texture notes the image's size.
func (s *Screen) Texture(image prop.Image, _, _ bool) int { return s.hold(image.Bytes()) }

// Geometry keeps what it is given.
func (s *Screen) Geometry(vertices, indices []uint32) int {
	number := s.hold(4 * (len(vertices) + len(indices)))
	s.Surfaces[number] = Surface{Vertices: vertices, Indices: indices}
	return number
}

// Surface keeps a part of a geometry.
func (s *Screen) Surface(geometry, first, corners int, material render.Material) int {
	number, whole := s.hold(0), s.Surfaces[geometry]
	s.Surfaces[number] = Surface{whole.Vertices, whole.Indices[first:][:corners], material}
	return number
}

// Discard forgets a texture or a surface.
func (s *Screen) Discard(number int) {
	delete(s.Held, number)
	delete(s.Surfaces, number)
}

// Places keeps the instances for DrawSurfaces.
func (s *Screen) Places(instances []float32) { s.places = slices.Clone(instances) }

// DrawSurfaces adds to Calls.
func (s *Screen) DrawSurfaces(_ int, calls []uint32) {
	for call := range slices.Chunk(calls, 3) {
		places := s.places[call[1]*render.InstanceFloats:][:call[2]*render.InstanceFloats]
		s.Calls = append(s.Calls, Call{s.Surfaces[int(call[0])], slices.Collect(slices.Chunk(places, render.InstanceFloats))})
	}
}

// Quads notes their size.
func (s *Screen) Quads(words []uint32) int { return s.hold(4 * len(words)) }

// DiscardQuads forgets them.
func (s *Screen) DiscardQuads(number int) { s.Discard(number) }

// DrawQuads adds to QuadsDrawn. It panics at a call for quads that it does not hold.
func (s *Screen) DrawQuads(_ int, calls []float32, _ bool) {
	for call := range slices.Chunk(calls, render.QuadCallFloats) {
		if int(call[1]+call[2])*voxel.QuadWords*4 > s.Held[int(call[0])] {
			panic("a call goes past its quads")
		}
		s.QuadsDrawn += int(call[2])
	}
}

// Program does nothing.
func (*Screen) Program(string, string) (int, error) { return 0, nil }

// Mesh does nothing.
func (*Screen) Mesh(mesh.Mesh, []uint32, []float32) int { return 0 }

// Release does nothing.
func (*Screen) Release(int) {}

// Table does nothing.
func (*Screen) Table([]float32) {}

// Begin forgets the last picture's calls.
func (s *Screen) Begin(int, int, []float32) { s.Calls, s.QuadsDrawn = nil, 0 }

// Draw does nothing.
func (*Screen) Draw(int, int, []float32, bool) {}

// DrawResident does nothing.
func (*Screen) DrawResident(int, []int, bool) {}

// Lost is false.
func (*Screen) Lost() bool { return false }
