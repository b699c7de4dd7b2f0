package dds_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/dds"
)

// file takes the pixel format as the header has it: flags, code, bits and four masks.
func file(width, height, levels uint32, format [7]uint32, pixels ...byte) []byte {
	header := [31]uint32{0: 124, 2: height, 3: width, 6: levels}
	copy(header[19:], format[:])
	return append(fixtures.Must(binary.Append([]byte("DDS "), binary.LittleEndian, header)), pixels...)
}

func compressed(code string) [7]uint32 { return [7]uint32{4, binary.LittleEndian.Uint32([]byte(code))} }

var bgra = [7]uint32{0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000}

func TestPlainPixelsBecomeRGBA(t *testing.T) {
	for form, c := range map[string]struct {
		format       [7]uint32
		stored, want []byte
	}{
		"BGRA8":  {bgra, []byte{1, 2, 3, 4}, []byte{3, 2, 1, 4}},
		"BGR8":   {[7]uint32{0x40, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000}, []byte{1, 2, 3, 4}, []byte{3, 2, 1, 255}},
		"BGR565": {[7]uint32{0x40, 0, 16, 0xF800, 0x7E0, 0x1F}, []byte{0x10, 0xF8}, []byte{255, 0, 132, 255}},
		"RGB8":   {[7]uint32{0x20000, 0, 8, 0xFF}, []byte{9}, []byte{9, 9, 9, 255}},
		"A8":     {[7]uint32{2, 0, 8, 0, 0, 0, 0xFF}, []byte{9}, []byte{255, 255, 255, 9}},
	} {
		image := fixtures.Must(dds.Parse(file(1, 1, 0, c.format, c.stored...)))
		if got := image.Levels()[0]; !bytes.Equal(got, c.want) || image.Form() != form {
			t.Errorf("%s: got %v as %s", form, got, image.Form())
		}
	}
}

func TestLevelsEndWithTheCountTheDataOrOnePixel(t *testing.T) {
	for _, c := range []struct {
		code          string
		count, stored uint32
		want          []int
	}{
		{"DXT1", 0, 999, []int{48}},
		{"DXT1", 1 << 31, 999, []int{48, 16, 8, 8}},
		{"DXT3", 2, 999, []int{96, 32}},
		{"DXT5", 4, 150, []int{96, 32, 16}},
	} {
		var sizes []int
		for _, level := range fixtures.Must(dds.Parse(file(10, 6, c.count, compressed(c.code), make([]byte, c.stored)...))).Levels() {
			sizes = append(sizes, len(level))
		}
		if !slices.Equal(sizes, c.want) {
			t.Errorf("%v: got %v", c, sizes)
		}
	}
}

func TestDamage(t *testing.T) {
	for want, data := range map[string][]byte{
		"not a DDS":        []byte("DDS is a format"),
		"in its header":    file(1, 1, 1, bgra)[:100],
		"3 of 4 bytes":     file(1, 1, 1, bgra, 1, 2, 3),
		"4097 by 1":        file(dds.MaxSide+1, 1, 1, bgra),
		"1 by 0":           file(1, 0, 1, bgra),
		`"DX10"`:           file(1, 1, 1, compressed("DX10")),
		"of 7 bits":        file(1, 1, 1, [7]uint32{0x40, 0, 7, 1}),
		"neither channels": file(1, 1, 1, [7]uint32{0x40, 0, 8}),
	} {
		if _, err := dds.Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDDS(f *testing.F) {
	f.Add(file(2, 1, 2, bgra, make([]byte, 12)...))
	f.Add(file(5, 4, 3, compressed("DXT5"), make([]byte, 64)...))
	f.Fuzz(func(t *testing.T, data []byte) {
		image, err := dds.Parse(data)
		if err != nil {
			return
		}
		if size := len(image.Levels()[0]); image.Form() == "" || size > 4*len(data) || image.Compression == "" && size != 4*image.Width*image.Height {
			t.Fatal(image.Layout, size)
		}
	})
}
