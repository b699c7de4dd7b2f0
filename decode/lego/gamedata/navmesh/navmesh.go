// Package navmesh reads DarkflameServer's navmeshes/<zone>.bin files, which say where its creatures may walk. It is
// not public API and may change.
//
// A file is a set of Detour tiles in world coordinates: a 40-byte header, and for each tile a u32 reference, an i32
// size and that many bytes. A tile is a 100-byte header of counts, its vertices, and its convex polygons. What
// follows those, such as links and finer triangles, is not read.
package navmesh

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// MaxSize is the largest file, in bytes. Nimbus Station's has under 4 MB.
	MaxSize = 64 << 20
	// MaxTriangles is the most that a file may have. Crux Prime's has under 30,000.
	MaxTriangles = 1 << 20
	// MaxCoordinate bounds every number.
	MaxCoordinate = 1e6

	fileMagic      = "TESM"
	fileVersion    = 1
	fileHeaderSize = 40
	tilePrefixSize = 8

	tileMagic      = "VAND"
	tileVersion    = 7
	tileHeaderSize = 100
	polygonCountAt = 24
	vertexCountAt  = 28

	vertexSize    = 12
	polygonSize   = 32
	cornersAt     = 4
	cornerCountAt = 30
	polygonTypeAt = 31
	maxCorners    = 6
)

// Mesh is the walkable surface of a zone.
type Mesh struct {
	Tiles, Polygons int
	Vertices        []mgl32.Vec3 // tiles do not share them
	Triangles       [][3]uint32  // the polygons as fans, anticlockwise from above
	Min, Max        mgl32.Vec3   // the box of the triangles
}

// Is recognises a navmesh by its first bytes.
func Is(start []byte) bool { return bytes.HasPrefix(start, []byte(fileMagic)) }

// Parse reads a whole file.
func Parse(data []byte) (*Mesh, error) {
	switch {
	case !Is(data):
		return nil, errors.New("it is not a navmesh: it has no " + fileMagic + " header")
	case len(data) > MaxSize:
		return nil, fmt.Errorf("the navmesh is larger than %d MiB", MaxSize>>20)
	case len(data) < fileHeaderSize:
		return nil, errors.New("the navmesh is cut short in its header")
	case u32(data, 4) != fileVersion:
		return nil, fmt.Errorf("the navmesh has version %d, and only %d is known", u32(data, 4), fileVersion)
	}
	mesh := &Mesh{}
	tiles, rest := u32(data, 8), data[fileHeaderSize:]
	for tile := range tiles {
		if len(rest) < tilePrefixSize || tilePrefixSize+u32(rest, 4) > int64(len(rest)) {
			return nil, fmt.Errorf("the navmesh is cut short in tile %d of %d", tile+1, tiles)
		}
		end := tilePrefixSize + u32(rest, 4)
		if err := mesh.addTile(rest[tilePrefixSize:end]); err != nil {
			return nil, fmt.Errorf("tile %d of the navmesh %w", tile+1, err)
		}
		rest = rest[end:]
	}
	mesh.measure()
	return mesh, nil
}

func u32(data []byte, at int) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }

func (m *Mesh) addTile(tile []byte) error {
	if len(tile) < tileHeaderSize || !bytes.HasPrefix(tile, []byte(tileMagic)) {
		return errors.New("has no " + tileMagic + " header")
	}
	if version := u32(tile, 4); version != tileVersion {
		return fmt.Errorf("has version %d, and only %d is known", version, tileVersion)
	}
	vertexCount, polygonCount := u32(tile, vertexCountAt), u32(tile, polygonCountAt)
	polygonsAt := tileHeaderSize + vertexCount*vertexSize
	if end := polygonsAt + polygonCount*polygonSize; end > int64(len(tile)) {
		return fmt.Errorf("needs %d bytes, and has %d", end, len(tile))
	}
	firstVertex := len(m.Vertices)
	for at := tileHeaderSize; at < int(polygonsAt); at += vertexSize {
		var vertex mgl32.Vec3
		for axis := range vertex {
			vertex[axis] = math.Float32frombits(binary.LittleEndian.Uint32(tile[at+4*axis:]))
			if !(mgl32.Abs(vertex[axis]) <= MaxCoordinate) {
				return errors.New("has a number that is out of range")
			}
		}
		m.Vertices = append(m.Vertices, vertex)
	}
	for polygon := range polygonCount {
		if err := m.addPolygon(tile[polygonsAt+polygon*polygonSize:], firstVertex); err != nil {
			return err
		}
	}
	m.Tiles++
	return nil
}

func (m *Mesh) addPolygon(polygon []byte, firstVertex int) error {
	if isJump := polygon[polygonTypeAt]>>6 != 0; isJump { // a line between two places, with no surface
		return nil
	}
	count := int(polygon[cornerCountAt])
	if count < 3 || count > maxCorners {
		return fmt.Errorf("has a polygon of %d corners", count)
	}
	if len(m.Triangles)+count-2 > MaxTriangles {
		return fmt.Errorf("takes it past %d triangles", MaxTriangles)
	}
	var corners [maxCorners]uint32
	for i := range count {
		vertex := int(binary.LittleEndian.Uint16(polygon[cornersAt+2*i:]))
		if firstVertex+vertex >= len(m.Vertices) {
			return fmt.Errorf("uses vertex %d, and has only %d", vertex, len(m.Vertices)-firstVertex)
		}
		corners[i] = uint32(firstVertex + vertex)
	}
	for i := 2; i < count; i++ {
		m.Triangles = append(m.Triangles, [3]uint32{corners[0], corners[i-1], corners[i]})
	}
	m.Polygons++
	return nil
}

func (m *Mesh) measure() {
	if len(m.Triangles) == 0 {
		return
	}
	m.Min, m.Max = m.Vertices[m.Triangles[0][0]], m.Vertices[m.Triangles[0][0]]
	for _, triangle := range m.Triangles {
		for _, corner := range triangle {
			for axis, value := range m.Vertices[corner] {
				m.Min[axis], m.Max[axis] = min(m.Min[axis], value), max(m.Max[axis], value)
			}
		}
	}
}
