package zone

import (
	"fmt"
	"math"
)

// A .raw file has a u16 version, a flag, the u32 count, columns and rows of its chunks, and the chunks. Each has
// heights, a tint, the weights of four textures, small plants, a map of scenes and ready-made meshes. The tint and
// the weights come twice, as pixels and as a DDS file. Pixels are B, G, R, A, and run along z first as heights do.

const (
	terrainVersion = 32
	pixelSize      = 4
	plantSize      = 36
	meshLevels     = 16
)

func (l *loader) terrain(data []byte) error {
	r := &reader{data: data}
	if version := r.u16(); version != terrainVersion {
		r.fail("it has version %d, and only %d is known", version, terrainVersion)
	}
	if r.u8() != 0 {
		r.fail("it is marked as a file for the editor")
	}
	count, number := r.u32(), 0
	r.skip(8) // columns and rows
	r.each(count, func() {
		chunk, tint := readChunk(r)
		number++
		if r.err != nil {
			return
		}
		if flaw := chunk.flaw(); flaw != "" {
			l.faults.add(badChunk, fmt.Sprintf("%d (%s)", number, flaw))
			return
		}
		chunk.Colors = tint.sample(chunk.Width, chunk.Depth)
		l.zone.Terrain = append(l.zone.Terrain, chunk)
	})
	return r.err
}

func readChunk(r *reader) (Chunk, picture) {
	r.skip(4) // number
	width, depth := r.u32(), r.u32()
	chunk := Chunk{Width: int(width), Depth: int(depth), X: r.f32(), Z: r.f32()}
	r.skip(16) // texture IDs
	chunk.Scale = r.f32()
	heights := r.items(uint64(width)*uint64(depth), 4)
	chunk.Heights = make([]float32, len(heights)/4)
	for i := range chunk.Heights {
		chunk.Heights[i] = math.Float32frombits(le.Uint32(heights[4*i:]))
	}
	tint := readPicture(r)
	r.list32(1)    // as DDS
	readPicture(r) // weights
	r.skip(1)      // which textures are used
	r.list32(1)    // weights as DDS
	r.list32(plantSize)
	r.skip(len(tint.pixels) / pixelSize) // scenes
	if vertices := r.list32(2); len(vertices) > 0 {
		r.skip(2 * meshLevels)
		r.each(meshLevels, func() { r.items(r.unsigned(2), 2) })
	}
	return chunk, tint
}

// flaw says why a chunk cannot be drawn, or is empty.
func (c *Chunk) flaw() string {
	switch {
	case c.Width < 2 || c.Depth < 2:
		return fmt.Sprintf("%d by %d points", c.Width, c.Depth)
	case c.Scale <= 0:
		return fmt.Sprintf("scale %g", c.Scale)
	case !finite(c.X+float32(c.Width)*c.Scale, c.Z+float32(c.Depth)*c.Scale):
		return "its place or scale is not finite"
	case !finite(c.Heights...):
		return "a height is not finite"
	}
	return ""
}

// picture is a square that covers a chunk.
type picture struct {
	side   int
	pixels []byte
}

func readPicture(r *reader) picture {
	side := r.unsigned(4)
	return picture{int(side), r.items(side*side, pixelSize)}
}

// sample gives the nearest pixel to each vertex of a grid.
func (p picture) sample(width, depth int) []uint32 {
	colors := make([]uint32, width*depth)
	for i := range colors {
		colors[i] = Unpainted
		if p.side > 0 {
			x, z := min(i/depth*p.side/(width-1), p.side-1), min(i%depth*p.side/(depth-1), p.side-1)
			colors[i] = le.Uint32(p.pixels[(x*p.side+z)*pixelSize:]) & 0xFFFFFF
		}
	}
	return colors
}
