// Package nif reads the game's meshes, which are Gamebryo scene graphs. It is not public API and may change.
//
// It gives the visible shapes in the mesh's own space. Skins, animations, lights and particles are passed over, and
// a billboard stays as it is stored.
package nif

import (
	"bytes"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/lego/gamedata/dds"
)

const (
	// MaxSize is the most bytes that a file may have.
	MaxSize = 64 << 20
	// MaxBlocks is the most blocks, and the most strings, that a file may have.
	MaxBlocks = 1 << 18
	// MaxDepth is how deep nodes may nest.
	MaxDepth = 256
	// MaxLinks, MaxVertices and MaxTriangles bound a whole mesh. What several nodes share counts for each of them.
	MaxLinks, MaxVertices, MaxTriangles = 1 << 19, 1 << 21, 1 << 22
	// MaxCoordinate bounds every position and texture coordinate.
	MaxCoordinate = 1e7

	maxBlockNotices = 3
)

// Mesh is what a file shows.
type Mesh struct {
	Version string
	Blocks  map[string]int // how many of each type the whole file has
	Roots   int
	Shapes  []Shape  // of all levels of detail
	Levels  int      // of detail; at least 1
	Notices []string // what was left out, as sentences
}

// Shape is triangles of one material. Their fronts are anticlockwise.
type Shape struct {
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3 // nil, or as stored, which in many of the game's files is wrong
	Colors    []mgl32.Vec4 // nil, or red, green, blue and alpha from 0 to 1
	UVs       []mgl32.Vec2 // nil, or those of the material's texture
	Triangles [][3]uint16
	Material  Material
	Detail    Detail
	Skinned   bool
	// Shader is the nearest name, the shape's or a node's above it, that picks one of the game's shaders, such as
	// S01_Opaque_Wall.
	Shader string
}

// Detail says when a shape is drawn: at the levels from First to Last, of which 0 is the finest, or at
// distances from Near up to Far, which is math.MaxFloat32 for no limit.
type Detail struct {
	First, Last int
	Near, Far   float32
}

var always = Detail{Last: math.MaxInt, Far: math.MaxFloat32}

// Material is the properties that hold for a shape.
type Material struct {
	Diffuse      mgl32.Vec4 // with alpha
	Emissive     mgl32.Vec3
	IgnoreColors bool  // those of the vertices
	Blend        bool  // set on many opaque shapes too
	Additive     bool  // blending adds to what is behind
	AlphaTest    bool  // what has less alpha than Threshold is not drawn
	Threshold    uint8 // of 255
	TwoSided     bool
	Texture      *Texture // the base map, or nil
	RepeatU      bool
	RepeatV      bool
	uvSet        uint32
}

// Texture is a picture in the mesh's file, or else the name of one in another.
type Texture struct {
	Name     string
	Embedded *dds.Image
}

// Sniff reports whether a file that starts like this is a NIF.
func Sniff(start []byte) bool { return bytes.HasPrefix(start, []byte(magic)) }

// Parse reads a mesh. A damaged block is left out, with a notice. Embedded pictures point into data.
func Parse(data []byte) (*Mesh, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the mesh is above the limit of %d MiB", MaxSize>>20)
	}
	f, err := readFile(data)
	if err != nil {
		return nil, err
	}
	mesh := &Mesh{Version: versionText(f.version), Blocks: map[string]int{}, Roots: len(f.roots), Levels: 1}
	for _, b := range f.blocks {
		mesh.Blocks[b.kind]++
	}
	w := walker{file: f, mesh: mesh, entered: map[int32]bool{}, damaged: map[int32]bool{}, textures: map[int32]*Texture{}}
	top := inherited{place: mgl32.Ident4(), detail: always, material: Material{Diffuse: mgl32.Vec4{1, 1, 1, 1}}}
	w.visitAll(f.roots, top)
	if w.err != nil {
		return nil, w.err
	}
	if len(w.damaged) > maxBlockNotices {
		mesh.Notices = append(mesh.Notices, fmt.Sprintf("In all, %d blocks were left out.", len(w.damaged)))
	}
	return mesh, nil
}

// AtLevel lists the shapes of one level of detail. A part of the mesh that has fewer levels gives its coarsest.
func (m *Mesh) AtLevel(level int) (shapes []*Shape) {
	for i := range m.Shapes {
		if shape := &m.Shapes[i]; shape.Detail.First <= level && level <= shape.Detail.Last {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

// Triangles counts those of one level of detail.
func (m *Mesh) Triangles(level int) (count int) {
	for _, shape := range m.AtLevel(level) {
		count += len(shape.Triangles)
	}
	return count
}

// Textures lists each texture that a shape uses, once.
func (m *Mesh) Textures() (textures []*Texture) {
	seen := map[*Texture]bool{nil: true}
	for i := range m.Shapes {
		if texture := m.Shapes[i].Material.Texture; !seen[texture] {
			seen[texture], textures = true, append(textures, texture)
		}
	}
	return textures
}

// OpposedNormals counts the triangles whose stored normals point to their backs.
func (s *Shape) OpposedNormals() (count int) {
	if s.Normals == nil {
		return 0
	}
	for _, t := range s.Triangles {
		first := s.Positions[t[0]]
		front := s.Positions[t[1]].Sub(first).Cross(s.Positions[t[2]].Sub(first))
		if front.Dot(s.Normals[t[0]].Add(s.Normals[t[1]]).Add(s.Normals[t[2]])) < 0 {
			count++
		}
	}
	return count
}
