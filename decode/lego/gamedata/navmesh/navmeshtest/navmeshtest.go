// Package navmeshtest writes navmeshes for tests.
package navmeshtest

import (
	"encoding/binary"

	"brickshark/decode/fixtures"

	"github.com/go-gl/mathgl/mgl32"
)

// Square is a level polygon around the origin.
func Square(halfWidth, height float32) []mgl32.Vec3 {
	return []mgl32.Vec3{{-halfWidth, height, -halfWidth}, {-halfWidth, height, halfWidth}, {halfWidth, height, halfWidth}, {halfWidth, height, -halfWidth}}
}

// File has a tile for each polygon.
func File(polygons ...[]mgl32.Vec3) []byte {
	file := write([]byte("TESM"), [9]uint32{1, uint32(len(polygons))})
	for _, corners := range polygons {
		tile := write([]byte("VAND"), [24]uint32{0: 7, 5: 1, 6: uint32(len(corners))}, corners,
			[15]uint16{2: 0, 1, 2, 3, 4, 5}, [2]uint8{uint8(len(corners))})
		file = write(file, [2]uint32{1, uint32(len(tile))}, tile)
	}
	return file
}

func write(data []byte, values ...any) []byte {
	for _, value := range values {
		data = fixtures.Must(binary.Append(data, binary.LittleEndian, value))
	}
	return data
}
