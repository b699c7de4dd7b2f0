package prop

import (
	"encoding/hex"
	"fmt"
	"slices"
	"testing"

	"brickshark/decode/fixtures"
)

func chain(format Format, width, height, levels int) Image {
	m := Image{Format: format, Width: width, Height: height}
	for level := range levels {
		m.Levels = append(m.Levels, make([]byte, format.Size(m.sides(level))))
	}
	return m
}

func TestAnImageIsFittedToWhatWebGLTakes(t *testing.T) {
	short := chain(DXT1, 16, 16, 5)
	short.Levels[2] = nil
	for _, c := range []struct {
		image    Image
		readsDXT bool
		want     string // format, size and levels
	}{
		{chain(DXT5, 256, 64, 12), true, "3 256×64 9"},
		{chain(DXT5, 4096, 4, 13), true, "0 2048×2 12"},
		{chain(DXT1, 1024, 8, 3), false, "0 512×4 2"},
		{chain(DXT3, 6, 4, 1), true, "0 6×4 1"},
		{chain(DXT3, 12, 12, 2), true, "0 12×12 2"},
		{short, true, "1 16×16 2"},
		{chain(RGBA, 8192, 1, 1), true, "it is above the limit of 4096 pixels a side"},
		{chain(RGBA, 4, 4, 0), true, "it is cut short"},
		{Image{}, true, "it has no pixels of a known format"},
	} {
		m, err := c.image.ForGPU(c.readsDXT)
		got := fmt.Sprintf("%d %d×%d %d", m.Format, m.Width, m.Height, len(m.Levels))
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

// The blocks are random, one with its two values in each order. The 7 × 3 pixels are as FFmpeg decodes them, and the
// format leaves rounding open.
func TestDXTDecodesAsAnotherProgramHasIt(t *testing.T) {
	near := func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }
	for format, c := range map[Format][2]string{
		DXT1: {
			"d679c642a6342fa0bd068c21ec38008d",
			"684389ff425931ff684389ff684389ff00d6eeff000000001083a8ff" +
				"7b39b5ff425931ff554e5dff7b39b5ff00d6eeff1083a8ff00000000" +
				"554e5dff554e5dff684389ff7b39b5ff00d6eeff00d6eeff00d6eeff",
		},
		DXT3: {
			"f3f0829caa6599a3fa772c62e1f16bdc4dc799aec2bde0031d4dbe76589fe1ab",
			"6345633373ffd6ff6dc1af00688389ff4aa2eedd57b3f14473d6f777" +
				"6345632273ffd688688389cc6883899965c4f49965c4f49973d6f7ee" +
				"688389aa6dc1afaa6dc1af556345636673d6f7224aa2eecc57b3f1dd",
		},
		DXT5: {
			"9a15d917b3c7f0079c51c8204384d5d2c6da53521c6566baf2890cf2715b08cd",
			"312078155231e6745231e62821184274f74163ce8c3d94cad33f73da" +
				"5231e6152118423b5231e6614128af4ed33f73d6af3e83c6f74163ff" +
				"211842282118429a211842743120789a8c3d94d6af3e83d28c3d94da",
		},
	} {
		m, err := Image{format, 7, 3, [][]byte{fixtures.Must(hex.DecodeString(c[0]))}}.ForGPU(false)
		if got := slices.Concat(m.Levels...); !slices.EqualFunc(got, fixtures.Must(hex.DecodeString(c[1])), near) {
			t.Errorf("format %d gives %x, %v", format, got, err)
		}
	}
}
