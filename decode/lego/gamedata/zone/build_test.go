package zone

import (
	"encoding/binary"
	"io/fs"
	"unicode/utf16"

	"brickshark/decode/fixtures"
)

// join writes values as the files do. An int takes 32 bits, and a string is its bare bytes.
func join(values ...any) (data []byte) {
	for _, value := range values {
		switch v := value.(type) {
		case int:
			value = int32(v)
		case float64:
			value = float32(v)
		case string:
			value = []byte(v)
		}
		data = fixtures.Must(binary.Append(data, le, value))
	}
	return data
}

func zeros(n int) []byte       { return make([]byte, n) }
func short(text string) []byte { return join(uint8(len(text)), text) }
func wide(text string) []byte  { return join(uint8(len(text)), utf16.Encode([]rune(text))) }

func luzFile(levels []string, paths ...[]byte) []byte {
	data := join(41, 1, 1000, 1.0, 2.0, 3.0, 0.8, 0.0, 0.6, 0.0, len(levels))
	for _, name := range levels {
		data = join(data, short(name), zeros(8), short("scene"), zeros(3))
	}
	block := join(1, len(paths))
	for _, path := range paths {
		block = join(block, path)
	}
	return join(data, uint8(1), zeros(44), short("t.raw"), short("name"), short("about"), 1, zeros(40), len(block), block)
}

func pathOf(version, kind int, settings, waypoint []byte) []byte {
	return join(version, wide("way"), kind, 0, 0, settings, 2, 1.0, 2.0, 3.0, waypoint, 4.0, 5.0, 6.0, waypoint)
}

func objectOf(id int64, lot int, x float64, config string) []byte {
	return join(id, lot, 0, 0, x, 2.0, 3.0, 0.8, 0.0, 0.6, 0.0, 1.5, len(config), utf16.Encode([]rune(config)), 1, zeros(64+85))
}

func chunkedLevel(count int, objects []byte) []byte {
	return join("CHNK", 1000, 0, 40, 20, 48, 1, 0, 40, 0, "CHNK", 2001, 0, 0, 64, zeros(4), count, objects)
}

func plainLevel(count int, objects []byte) []byte {
	lighting := join(zeros(96), 1, zeros(12), zeros(52))
	return join(uint16(41), uint16(41), uint8(0), 7, lighting, 3, "sky", zeros(20), 16, 1, zeros(12), count, objects)
}

// chunkOf has a tint of 2 by 2 pixels, one plant and meshes.
func chunkOf(width, depth int, scale float64, heights ...float32) []byte {
	tint := join(2, "\x03\x02\x01\xff", "\x00\x00\x20\xff", "\x00\x30\x00\xff", "\x40\x00\x00\xff")
	return join(0, width, depth, 10.0, 20.0, zeros(16), scale, heights, tint, 3, "DDS", 1, zeros(4), uint8(1), 3, "DDS",
		1, zeros(36), zeros(4), 1, zeros(2), zeros(32), uint16(3), zeros(6), zeros(30))
}

func rawFile(count int, chunks ...any) []byte {
	return join(uint16(32), uint8(0), count, count, 1, join(chunks...))
}

type files map[string][]byte

func (f files) read(path string) ([]byte, error) {
	if data, ok := f[path]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}
