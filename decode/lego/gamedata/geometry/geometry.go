// Package geometry reads the client's .g files, each one surface of a brick. It is not public API and may change.
//
// A file is "10GB", u32 counts of vertices and indices, u32 flags, the positions, perhaps normals, perhaps texture
// coordinates, and u32 indices of triangles. What follows, such as edges and bone weights, is not read.
package geometry

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// MaxIndices is the most corners that a surface may have.
	MaxIndices = 3 << 20
	// MaxCoordinate bounds every number. The largest baseplate is under 40 units across.
	MaxCoordinate = 1e6

	magic      = "10GB"
	headerSize = 16
	vectorSize = 12
	uvSize     = 8
	indexSize  = 4

	hasTextureCoordinates = 1
	hasNormals            = 2
)

// Parse returns triangles without indices, a vertex being a position and a normal. A file that has no normals
// gets those of its faces.
func Parse(data []byte) (vertices []float32, err error) {
	if len(data) < headerSize || !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("it is not brick geometry: it has no " + magic + " header")
	}
	u32 := func(at int64) int64 { return int64(binary.LittleEndian.Uint32(data[at:])) }
	vertexCount, indexCount, flags := u32(4), u32(8), u32(12)
	normalsAt := headerSize + vertexCount*vectorSize
	indicesAt := normalsAt
	if flags&hasNormals != 0 {
		indicesAt += vertexCount * vectorSize
	}
	if flags&hasTextureCoordinates != 0 {
		indicesAt += vertexCount * uvSize
	}
	if end := indicesAt + indexCount*indexSize; end > int64(len(data)) {
		return nil, fmt.Errorf("the geometry is cut short: it has %d of %d bytes", len(data), end)
	}
	if indexCount%3 != 0 || indexCount > MaxIndices {
		return nil, fmt.Errorf("the geometry has %d indices, not a multiple of 3 up to %d", indexCount, MaxIndices)
	}
	vector := func(at int64) (v mgl32.Vec3) {
		for i := range v {
			v[i] = math.Float32frombits(uint32(u32(at + 4*int64(i))))
			if !(mgl32.Abs(v[i]) <= MaxCoordinate) {
				err = errors.New("the geometry has a number that is out of range")
			}
		}
		return v
	}
	vertices = make([]float32, 0, 6*indexCount)
	for first := int64(0); first < indexCount; first += 3 {
		var positions, normals [3]mgl32.Vec3
		for corner := range int64(3) {
			index := u32(indicesAt + (first+corner)*indexSize)
			if index >= vertexCount {
				return nil, fmt.Errorf("the geometry uses vertex %d, and has only %d", index, vertexCount)
			}
			positions[corner] = vector(headerSize + index*vectorSize)
			if flags&hasNormals != 0 {
				normals[corner] = vector(normalsAt + index*vectorSize)
			}
		}
		if err != nil {
			return nil, err
		}
		for corner, normal := range normals {
			if normal == (mgl32.Vec3{}) {
				normal = faceNormal(positions)
			}
			vertices = append(append(vertices, positions[corner][:]...), normal[:]...)
		}
	}
	return vertices, nil
}

func faceNormal(corners [3]mgl32.Vec3) mgl32.Vec3 {
	if normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])); normal.Len() > 1e-12 {
		return normal.Normalize()
	}
	return mgl32.Vec3{0, 1, 0}
}
