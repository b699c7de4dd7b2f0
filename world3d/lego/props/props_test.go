package props_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/nif"
	"brickshark/world3d/lego/props"
	"brickshark/world3d/prop"
)

func TestBlendingNeedsSomethingToSeeThrough(t *testing.T) {
	white, glass := mgl32.Vec4{1, 1, 1, 1}, mgl32.Vec4{1, 1, 1, 0.5}
	for name, c := range map[string]struct {
		material  nif.Material
		vertex    mgl32.Vec4
		shader    string
		alphas    []byte // of a texture
		want      prop.Blend
		wantTests bool
	}{
		"blending off":         {material: nif.Material{Diffuse: glass}, vertex: glass},
		"nothing clear":        {material: nif.Material{Blend: true}, vertex: white},
		"clear vertices":       {material: nif.Material{Blend: true}, vertex: glass, want: prop.Translucent},
		"clear material":       {material: nif.Material{Blend: true, Diffuse: glass}, vertex: white, want: prop.Translucent},
		"shading in the alpha": {material: nif.Material{Blend: true}, vertex: glass, shader: "S01_Opaque_Wall"},
		"glow":                 {material: nif.Material{Blend: true, Additive: true}, vertex: white, want: prop.Additive},
		"alpha test":           {material: nif.Material{AlphaTest: true}, vertex: white, wantTests: true},
		"solid texture":        {material: nif.Material{Blend: true}, vertex: white, alphas: []byte{255, 250}},
		"texture with holes":   {material: nif.Material{Blend: true}, vertex: white, alphas: []byte{255, 0}, wantTests: true},
		"clear texture":        {material: nif.Material{Blend: true}, vertex: white, alphas: []byte{255, 128}, want: prop.Translucent},
	} {
		image := prop.Image{Width: 2, Height: 1, Levels: [][]byte{nil}}
		for _, alpha := range c.alphas {
			image.Levels[0] = append(image.Levels[0], bytes.Repeat([]byte{alpha}, 4)...)
			c.material.Texture = &nif.Texture{}
		}
		pictures := map[*nif.Texture]props.Picture{c.material.Texture: {
			Read: func() (prop.Image, error) { return image, nil }, Coverage: func() props.Coverage { return props.CoverageOf(image) },
		}}
		delete(pictures, nil)
		surface := props.Of(&nif.Mesh{Shapes: []nif.Shape{{
			Colors: []mgl32.Vec4{c.vertex}, UVs: []mgl32.Vec2{{}}, Material: c.material, Shader: c.shader, Detail: nif.Detail{Far: 1},
		}}}, pictures).Surfaces[0]
		if surface.Blend != c.want || (surface.AlphaTest > 0) != c.wantTests || surface.Color[3] == 0 {
			t.Errorf("%s: got %+v", name, surface)
		}
	}
}

func TestTheGamesMeshesArePaintedAsTheyLook(t *testing.T) {
	read := func(name string) []prop.Surface {
		data := fixtures.Must(os.ReadFile(fixtures.Outside(t, "scenery/res/BrickModels/"+name+".nif")))
		return props.Of(fixtures.Must(nif.Parse(data)), nil).Surfaces
	}
	if fence := read("env_fv_fence"); len(fence) != 3 || fence[0].Normals == nil || fence[0].Color != [4]float32{1, 1, 1, 1} ||
		fence[0].Near != 0 || fence[0].Far != fence[1].Near || fence[1].Far != fence[2].Near || fence[2].Far != 0 {
		t.Error("the fence lacks its normals, its vertex colours or one level of detail for each distance")
	}
	if read("ndmade/rhino")[0].Normals != nil {
		t.Error("the rhino's wrong normals are used")
	}
	if grue := read("grue")[0]; grue.Color != [4]float32{0, 0, 0, 1} || grue.Blend != prop.Opaque {
		t.Errorf("the grue is %v", grue.Color)
	}
	if read("t_green_floater")[0].Blend != prop.Translucent {
		t.Error("the floater is opaque")
	}
	var blends []prop.Blend
	for _, surface := range read("ndmade/00000000000000011001") {
		if surface.Near == 0 {
			blends = append(blends, surface.Blend)
		}
	}
	slices.Sort(blends)
	if !slices.Equal(blends, []prop.Blend{prop.Opaque, prop.Translucent}) {
		t.Errorf("the model with shading in its alpha has %v", blends)
	}
}
