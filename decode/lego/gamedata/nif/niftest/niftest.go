// Package niftest writes small meshes and animation sets for tests.
package niftest

import (
	"encoding/binary"
	"slices"

	"brickshark/decode/fixtures"
)

// None is the reference to no block.
const None = int32(-1)

// File is a mesh in the making. A method that adds a block returns the reference to it.
type File struct {
	Version uint32 // 0 is 20.3.0.9
	kinds   []string
	blocks  [][]byte
	strings []string
}

// Pack joins values. An int takes four bytes, and a string or a list of references has its count before it.
func Pack(values ...any) (data []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			data = append(data, Pack(int32(v))...)
		case string:
			data = append(data, Pack(len(v), []byte(v))...)
		case []int32:
			data = fixtures.Must(binary.Append(append(data, Pack(len(v))...), binary.LittleEndian, v))
		default:
			data = fixtures.Must(binary.Append(data, binary.LittleEndian, v))
		}
	}
	return data
}

// Add adds a block of any type.
func (f *File) Add(kind string, values ...any) int32 {
	f.kinds, f.blocks = append(f.kinds, kind), append(f.blocks, Pack(values...))
	return int32(len(f.blocks) - 1)
}

func (f *File) name(text string) int {
	f.strings = append(f.strings, text)
	return len(f.strings) - 1
}

// Property adds a block that starts with a name, extra data and a controller.
func (f *File) Property(kind string, values ...any) int32 {
	return f.Add(kind, None, 0, None, Pack(values...))
}

// Place is what nodes and shapes both have. The zero value changes nothing.
type Place struct {
	Name       string
	Hidden     bool
	Move       [3]float32
	Rows       [9]float32
	Scale      float32
	Properties []int32
}

func (f *File) place(p Place) []byte {
	if p.Rows == [9]float32{} {
		p.Rows = [9]float32{0: 1, 4: 1, 8: 1}
	}
	if p.Scale == 0 {
		p.Scale = 1
	}
	return Pack(f.name(p.Name), 0, None, p.Hidden, uint8(0), p.Move, p.Rows, p.Scale, p.Properties, None)
}

// Node adds a NiNode.
func (f *File) Node(p Place, children ...int32) int32 {
	return f.Add("NiNode", f.place(p), children, 0)
}

// Switch adds a NiSwitchNode.
func (f *File) Switch(active int, children ...int32) int32 {
	return f.Add("NiSwitchNode", f.place(Place{}), children, 0, uint16(0), active)
}

// Levels adds a NiLODNode, with a near and a far distance for each child.
func (f *File) Levels(distances [][2]float32, children ...int32) int32 {
	ranges := f.Add("NiRangeLODData", [3]float32{}, len(distances), distances)
	return f.Add("NiLODNode", f.place(Place{}), children, 0, uint16(0), 0, ranges)
}

// Vertices is a shape's. Only the positions are needed.
type Vertices struct {
	Positions, Normals [][3]float32
	Tangents           bool
	Colors             [][4]float32
	UVSets             [][][2]float32
}

// Corners is a triangle that faces +z.
var Corners = [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}

func (v Vertices) pack() []byte {
	flags, normals := uint16(len(v.UVSets)), v.Normals
	if v.Tangents {
		flags, normals = flags|0x1000, slices.Repeat(normals, 3)
	}
	return Pack(0, uint16(len(v.Positions)), uint16(0), true, v.Positions, flags, normals != nil, normals, [4]float32{},
		v.Colors != nil, v.Colors, slices.Concat(v.UVSets...), uint16(0), None)
}

// Shape adds a NiTriShape and its data. Without triangles, it has one of the first three vertices.
func (f *File) Shape(p Place, v Vertices, triangles ...[3]uint16) int32 {
	if triangles == nil {
		triangles = [][3]uint16{{0, 1, 2}}
	}
	data := f.Add("NiTriShapeData", v.pack(), uint16(len(triangles)), 3*len(triangles), true, triangles, uint16(0))
	return f.Add("NiTriShape", f.place(p), data, None, 0, None, false)
}

// Strip adds a NiTriStrips of one strip.
func (f *File) Strip(v Vertices, strip ...uint16) int32 {
	data := f.Add("NiTriStripsData", v.pack(), uint16(len(strip)-2), uint16(1), uint16(len(strip)), true, strip)
	return f.Add("NiTriStrips", f.place(Place{}), data, None, 0, None, false)
}

// Material adds a NiMaterialProperty.
func (f *File) Material(diffuse [3]float32, alpha float32) int32 {
	return f.Property("NiMaterialProperty", [3]float32{}, diffuse, [7]float32{}, alpha)
}

// Texture adds a NiTexturingProperty whose base map is a file, or else a block of pixels.
func (f *File) Texture(name string, pixels int32, mapFlags uint16) int32 {
	source := f.Property("NiSourceTexture", pixels == None, f.name(name), pixels, [15]byte{})
	return f.Property("NiTexturingProperty", uint16(0), 1, true, source, mapFlags, false, 0)
}

// Bytes gives the whole file.
func (f *File) Bytes(roots ...int32) []byte {
	version := f.Version
	if version == 0 {
		version = 0x14030009
	}
	kinds := slices.Compact(slices.Sorted(slices.Values(f.kinds)))
	parts := []any{[]byte("Gamebryo File Format, Version 20.3.0.9\n"), version, true, 0, len(f.blocks), uint16(len(kinds))}
	for _, kind := range kinds {
		parts = append(parts, kind)
	}
	for _, kind := range f.kinds {
		parts = append(parts, uint16(slices.Index(kinds, kind)))
	}
	for _, block := range f.blocks {
		parts = append(parts, len(block))
	}
	parts = append(parts, len(f.strings), 0)
	for _, text := range f.strings {
		parts = append(parts, text)
	}
	return Pack(append(parts, 0, slices.Concat(f.blocks...), roots)...)
}

// AnimationSet is a KFM file without animations.
func AnimationSet(mesh string) []byte {
	return Pack([]byte(";Gamebryo KFM File Version 2.2.0.0b\n"), true, mesh, "root", [5]uint32{})
}
