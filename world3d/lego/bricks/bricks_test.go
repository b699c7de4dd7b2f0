package bricks

import (
	"encoding/binary"
	"testing"
	"testing/fstest"

	"brickshark/decode/fixtures"
)

func TestEveryShapeFacesOutwards(t *testing.T) {
	for design := range designs {
		m, _ := Shape(design)
		var volume float32
		for ; len(m) > 0; m = m[18:] {
			a, b, c := vec(m[0:3]), vec(m[6:9]), vec(m[12:15])
			if facing := b.Sub(a).Cross(c.Sub(a)).Normalize().Dot(vec(m[3:6])); !(facing > 0.9) {
				t.Errorf("%d: a triangle disagrees with its normal", design)
				break
			}
			volume += a.Dot(b.Cross(c)) / 6
		}
		if volume <= 0 {
			t.Errorf("%d is inside out", design)
		}
	}
}

func TestOriginsAndDirections(t *testing.T) {
	for design, want := range map[int32][2]vec{
		3001: {{-0.4, 0, -1.2}, {2.8, 1.13, 0.4}},
		3068: {{-0.4, 0, -1.2}, {1.2, 0.32, 0.4}},
		3298: {{-0.4, 0, -0.4}, {1.2, 1.13, 2}},
		3942: {{-0.4, 0, -1.2}, {1.2, 2.09, 0.4}},
	} {
		m, _ := Shape(design)
		low, high := bounds(m)
		if low.Sub(want[0]).Len() > 0.03 || high.Sub(want[1]).Len() > 0.03 {
			t.Errorf("%d spans %v to %v", design, low, high)
		}
	}
	if _, known := Shape(1); known {
		t.Error("design 1 has a shape")
	}
}

func TestRealJoinsTheSurfacesOfTheFirstGoodLevel(t *testing.T) {
	triangle := &fstest.MapFile{Data: fixtures.Must(binary.Append([]byte("10GB"), binary.LittleEndian, []uint32{1, 3, 0, 0, 0, 0, 0, 0, 0}))}
	res := fstest.MapFS{
		"brickprimitives/lod0/7.g": triangle, "brickprimitives/lod0/7.g1": {Data: []byte("damaged")},
		"brickprimitives/lod1/7.g": triangle, "brickprimitives/lod1/7.g1": triangle, "brickprimitives/lod1/7.g2": triangle,
		"brickprimitives/lod2/7.g": triangle,
	}
	if m, found := Real(res.ReadFile, 7); !found || len(m) != 3*18 {
		t.Errorf("got %d numbers", len(m))
	}
	if _, found := Real(res.ReadFile, 8); found {
		t.Error("design 8 was found")
	}
}

func TestColors(t *testing.T) {
	red, _ := Color(21)
	glass, _ := Color(42)
	if _, known := Color(-1); known || red != [4]float32{180.0 / 255, 0, 0, 1} || glass[3] < 0.4 || glass[3] > 0.7 {
		t.Error(known, red, glass)
	}
}
