package nif_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/nif"
	"brickshark/decode/lego/gamedata/nif/niftest"
)

type place = niftest.Place

var triangle = niftest.Vertices{Positions: niftest.Corners}

func parse(f *niftest.File, roots ...int32) *nif.Mesh {
	return fixtures.Must(nif.Parse(f.Bytes(roots...)))
}

func names(shapes []*nif.Shape) (text string) {
	for _, shape := range shapes {
		text += shape.Shader
	}
	return text
}

func TestNodesPlaceHideAndPaintWhatIsBelowThem(t *testing.T) {
	var f niftest.File
	red, blue := f.Material([3]float32{1, 0, 0}, 1), f.Material([3]float32{0, 0, 9}, 0.5)
	glow, bothSides := f.Property("NiAlphaProperty", uint16(1|6<<1|1<<9), uint8(64)), f.Property("NiStencilProperty", uint16(3<<10), 0, 0)
	mesh := parse(&f, f.Add("NiCamera"), f.Node(
		place{Name: "S01_Opaque", Move: [3]float32{10, 0, 0}, Rows: [9]float32{0, -1, 0, 1, 0, 0, 0, 0, 1}, Scale: 2, Properties: []int32{red, bothSides}},
		f.Shape(place{Move: [3]float32{0, 0, 1}}, triangle), niftest.None,
		f.Shape(place{Scale: -1, Properties: []int32{blue, glow}}, triangle),
		f.Node(place{Hidden: true}, f.Shape(place{}, triangle)),
	))
	if len(mesh.Shapes) != 2 || mesh.Notices != nil {
		t.Fatal(mesh)
	}
	plain, mirrored := mesh.Shapes[0], mesh.Shapes[1]
	if !slices.Equal(plain.Positions, []mgl32.Vec3{{10, 0, 2}, {10, 2, 2}, {8, 0, 2}}) || plain.Shader != "S01_Opaque" ||
		plain.Material != (nif.Material{Diffuse: mgl32.Vec4{1, 0, 0, 1}, TwoSided: true}) {
		t.Error(plain)
	}
	want := nif.Material{Diffuse: mgl32.Vec4{0, 0, 1, 0.5}, TwoSided: true, Blend: true, Additive: true, AlphaTest: true, Threshold: 64}
	if mirrored.Material != want || mirrored.Triangles[0] != [3]uint16{0, 2, 1} {
		t.Error(mirrored)
	}
}

func TestLevelsGoByDistanceAndEndWithTheCoarsest(t *testing.T) {
	var f niftest.File
	shape := func(name string) int32 { return f.Shape(place{Name: name}, triangle) }
	mesh := parse(&f,
		f.Levels([][2]float32{{50, 99}, {0, 20}, {15, 50}}, shape("S2_"), shape("S0_"), shape("S1_")),
		f.Levels([][2]float32{{0, 5}, {5, 9}}, shape("S3_"), shape("S4_")),
		f.Switch(1, shape("S5_"), shape("S6_")),
	)
	for level, want := range []string{"S0_S3_S6_", "S1_S4_S6_", "S2_S4_S6_"} {
		if got := names(mesh.AtLevel(level)); got != want || mesh.Levels != 3 {
			t.Errorf("level %d of %d has %s", level, mesh.Levels, got)
		}
	}
	if got := mesh.Shapes[1].Detail; got.Near != 20 || got.Far != 50 {
		t.Error(got)
	}
}

func TestStripsAlternateAndDropTheirJoints(t *testing.T) {
	var f niftest.File
	got := parse(&f, f.Strip(niftest.Vertices{Positions: make([][3]float32, 5)}, 0, 1, 2, 3, 3, 4)).Shapes[0].Triangles
	if !slices.Equal(got, [][3]uint16{{0, 1, 2}, {1, 3, 2}}) {
		t.Error(got)
	}
}

// pixels adds a picture of one pixel, whose channels are stored as blue, green, red and alpha.
func pixels(f *niftest.File, kind string, format int, bits uint8, palette int32, data ...byte) int32 {
	sRGB, afterSize := []byte{0}, niftest.Pack(1)
	if f.Version != 0 {
		sRGB = nil
	}
	if kind != "NiPixelData" {
		afterSize = niftest.Pack(len(data), 1, 0)
	}
	channel := func(which int) []byte { return niftest.Pack(which, 0, uint8(8), false) }
	return f.Add(kind, format, bits, [9]byte{}, 0, sRGB, channel(2), channel(1), channel(0), channel(3), palette, 1, 0, 1, 1, 0, len(data), afterSize, data)
}

func textured(f *niftest.File, pixels int32) int32 {
	vertices := niftest.Vertices{
		Positions: niftest.Corners, Normals: niftest.Corners, Tangents: true,
		UVSets: [][][2]float32{make([][2]float32, 3), {{1, 2}, {3, 4}, {5, 6}}},
	}
	return f.Shape(place{Properties: []int32{f.Texture("Wall.dds", pixels, 1<<13|1)}}, vertices)
}

func TestTexturesAreNamedOrEmbedded(t *testing.T) {
	for _, version := range []uint32{0, 0x14020008} {
		f := &niftest.File{Version: version}
		mesh := parse(f, textured(f, niftest.None),
			textured(f, pixels(f, "NiPixelData", 1, 32, niftest.None, 1, 2, 3, 4)),
			textured(f, pixels(f, "NiPixelData", 2, 8, f.Add("NiPalette", false, 2, []byte{0, 0, 0, 0, 5, 6, 7, 0}), 1)),
			textured(f, pixels(f, "NiPersistentSrcTextureRendererData", 4, 0, niftest.None, []byte("a block!")...)),
		)
		first, textures := mesh.Shapes[0], mesh.Textures()
		if len(textures) != 4 || *textures[0] != (nif.Texture{Name: "Wall.dds"}) || !first.Material.RepeatU || first.Material.RepeatV || first.UVs[2] != (mgl32.Vec2{5, 6}) {
			t.Fatal(mesh)
		}
		for i, want := range [][]byte{{3, 2, 1, 4}, {5, 6, 7, 255}, []byte("a block!")} {
			if got := textures[1+i].Embedded.Levels()[0]; !bytes.Equal(got, want) {
				t.Errorf("version %x: got %v, want %v", version, got, want)
			}
		}
	}
}

func TestADamagedBlockCostsOnlyItself(t *testing.T) {
	for want, damaged := range map[string]func(f *niftest.File) int32{
		"uses vertex 3":   func(f *niftest.File) int32 { return f.Shape(place{}, triangle, [3]uint16{0, 1, 3}) },
		"out of range":    func(f *niftest.File) int32 { return f.Shape(place{Scale: float32(math.NaN())}, triangle) },
		"cut short":       func(f *niftest.File) int32 { return f.Add("NiNode", 1) },
		"not in the file": func(*niftest.File) int32 { return 99 },
		"levels":          func(f *niftest.File) int32 { return f.Levels(nil, make([]int32, nif.MaxLevels+1)...) },
	} {
		var f niftest.File
		mesh := parse(&f, damaged(&f), f.Shape(place{}, triangle))
		if len(mesh.Shapes) != 1 || len(mesh.Notices) != 1 || !strings.Contains(mesh.Notices[0], want) {
			t.Errorf("got %v, want %q", mesh, want)
		}
	}
}

func TestALongNameIsCut(t *testing.T) {
	var f niftest.File
	if name := parse(&f, f.Shape(place{Name: "S1_" + strings.Repeat("a", 5000)}, triangle)).Shapes[0].Shader; len(name) != 1024 {
		t.Error(len(name))
	}
}

func TestANodeThatHoldsItselfIsDrawnOnce(t *testing.T) {
	var f niftest.File
	shape := f.Shape(place{}, triangle)
	if mesh := parse(&f, f.Node(place{}, shape, shape+1)); len(mesh.Shapes) != 1 {
		t.Error(mesh)
	}
}

func TestLimitsAndUnreadableFiles(t *testing.T) {
	// tower stacks nodes, each of which holds the one below several times.
	tower := func(vertices, triangles, height, times int) []byte {
		var f niftest.File
		top := f.Add("NiCamera")
		if vertices > 0 {
			top = f.Shape(place{}, niftest.Vertices{Positions: make([][3]float32, vertices)}, make([][3]uint16, triangles)...)
		}
		for range height {
			top = f.Node(place{}, slices.Repeat([]int32{top}, times)...)
		}
		return f.Bytes(top)
	}
	whole := tower(3, 1, 1, 1)
	for want, data := range map[string][]byte{
		"not a NIF":        whole[1:],
		"cut short":        whole[:len(whole)-1],
		"version 20.0.0.5": (&niftest.File{Version: 0x14000005}).Bytes(),
		"deep":             tower(3, 1, nif.MaxDepth+1, 1),
		"links":            tower(0, 0, 60, 2),
		"vertices":         tower(60000, 1, 60, 2),
		"triangles":        tower(3, 60000, 60, 2),
	} {
		if _, err := nif.Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzNIF(f *testing.F) {
	file := &niftest.File{}
	colored := niftest.Vertices{Positions: niftest.Corners, Colors: make([][4]float32, 3)}
	f.Add(file.Bytes(file.Node(
		place{Properties: []int32{file.Material([3]float32{}, 1), file.Property("NiAlphaProperty", uint16(1), uint8(0))}},
		file.Levels([][2]float32{{0, 5}, {5, 9}}, file.Strip(colored, 0, 1, 2, 0), textured(file, pixels(file, "NiPixelData", 1, 32, niftest.None, 1, 2, 3, 4))),
	)))
	f.Fuzz(func(t *testing.T, data []byte) {
		mesh, err := nif.Parse(data)
		if err != nil {
			return
		}
		for _, shape := range mesh.Shapes {
			for _, corners := range shape.Triangles {
				if at := shape.Positions[slices.Max(corners[:])]; !(at.Len() <= 2*nif.MaxCoordinate) {
					t.Fatal(at)
				}
			}
		}
		for _, texture := range mesh.Textures() {
			if texture.Embedded != nil && len(texture.Embedded.Levels()) == 0 {
				t.Fatal(texture)
			}
		}
	})
}
