package geometry_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/geometry"
)

func file(flags uint32, numbers []float32, indices ...uint32) []byte {
	data := []byte("10GB")
	for _, part := range []any{[]uint32{3, uint32(len(indices)), flags}, numbers, indices} {
		data = fixtures.Must(binary.Append(data, binary.LittleEndian, part))
	}
	return data
}

var (
	positions = []float32{0, 0, 0, 2, 0, 0, 0, 2, 0}
	full      = file(3, slices.Concat(positions, []float32{1, 0, 0, 0, 1, 0, 0, 0, -1}, make([]float32, 6)), 1, 2, 0)
)

func TestNormalsAreReadOrWorkedOut(t *testing.T) {
	for data, want := range map[string][]float32{
		string(full) + "edges":              {2, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, -1, 0, 0, 0, 1, 0, 0},
		string(file(0, positions, 0, 1, 2)): {0, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 1, 0, 2, 0, 0, 0, 1},
	} {
		if got, err := geometry.Parse([]byte(data)); !slices.Equal(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestDamage(t *testing.T) {
	for want, data := range map[string][]byte{
		"not brick geometry": full[1:],
		"cut short":          full[:len(full)-1],
		"vertex 3":           file(0, positions, 0, 1, 3),
		"2 indices":          file(0, positions, 0, 1),
		"out of range":       file(0, append([]float32{float32(math.NaN())}, positions[1:]...), 0, 1, 2),
	} {
		if _, err := geometry.Parse(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzGeometry(f *testing.F) {
	f.Add(full)
	f.Add(file(0, positions, 0, 1, 2))
	f.Fuzz(func(t *testing.T, data []byte) {
		vertices, _ := geometry.Parse(data)
		if len(vertices)%18 != 0 || slices.ContainsFunc(vertices, func(v float32) bool { return !(math.Abs(float64(v)) <= geometry.MaxCoordinate) }) {
			t.Fatal(vertices)
		}
	})
}
