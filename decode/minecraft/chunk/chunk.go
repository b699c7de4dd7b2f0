// Package chunk reads the terrain of Minecraft 1.8. It is not public API and may change.
//
// A column is 16 blocks by 16, and 16 sections high. A bit map says which sections are sent, from the bottom up. Their
// data has the blocks of every section, then the block light of each, then the sky light of each if the dimension has a
// sky, and last the biomes if the column is sent whole. Within a section, x changes fastest, then z, then y.
package chunk

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// The sizes of a column and its parts.
const (
	Side       = 16 // blocks along each edge of a section
	Sections   = 16
	Height     = Side * Sections
	BlocksSize = 2 * Side * Side * Side // in bytes, as are the next two
	LightSize  = Side * Side * Side / 2
	BiomesSize = Side * Side
)

// Section is a cube of blocks. Its slices point into the packet, and are nil where nothing was sent.
type Section struct {
	Blocks     []byte // a little-endian block state for each place: the block's ID times 16, plus its metadata
	BlockLight []byte // four bits for each place, the low ones first
	SkyLight   []byte
}

// Column is what one packet says of a column.
type Column struct {
	Sections [Sections]Section
	Biomes   []byte // nil unless the column is whole, in which case the sections that were not sent are air
}

// Contents says what the data of a column holds.
type Contents struct {
	BitMap   uint16
	SkyLight bool
	Biomes   bool
}

// Size is the length of the data.
func (c Contents) Size() int {
	section := BlocksSize + LightSize
	if c.SkyLight {
		section += LightSize
	}
	size := bits.OnesCount16(c.BitMap) * section
	if c.Biomes {
		size += BiomesSize
	}
	return size
}

// Read cuts data, which must have just the size of its contents, into a column. It copies nothing.
func Read(data []byte, contents Contents) (column Column, err error) {
	if len(data) != contents.Size() {
		return column, fmt.Errorf("the column has %d bytes, where its bit map needs %d", len(data), contents.Size())
	}
	take := func(size int) (part []byte) {
		part, data = data[:size:size], data[size:]
		return part
	}
	sent := bits.OnesCount16(contents.BitMap)
	blocks, blockLight := take(sent*BlocksSize), take(sent*LightSize)
	next := 0
	for y := range column.Sections {
		if contents.BitMap>>y&1 == 0 {
			continue
		}
		section := &column.Sections[y]
		section.Blocks = blocks[next*BlocksSize:][:BlocksSize:BlocksSize]
		section.BlockLight = blockLight[next*LightSize:][:LightSize:LightSize]
		if contents.SkyLight {
			section.SkyLight = take(LightSize)
		}
		next++
	}
	if contents.Biomes {
		column.Biomes = take(BiomesSize)
	}
	return column, nil
}

// Append is the inverse of Read. The sections that have blocks must all have block light, and all or none sky light.
func (c *Column) Append(data []byte) ([]byte, Contents) {
	contents := Contents{Biomes: c.Biomes != nil}
	for y, section := range c.Sections {
		if section.Blocks != nil {
			contents.BitMap |= 1 << y
			contents.SkyLight = section.SkyLight != nil
		}
		data = append(data, section.Blocks...)
	}
	for _, section := range c.Sections {
		data = append(data, section.BlockLight...)
	}
	for _, section := range c.Sections {
		data = append(data, section.SkyLight...)
	}
	return append(data, c.Biomes...), contents
}

// Index is the number of a place within its section. It takes coordinates of the world as well.
func Index(x, y, z int) int { return y&15<<8 | z&15<<4 | x&15 }

// Block is the block state at a place, and 0 (air) in a section that was not sent or outside the world's height.
func (c *Column) Block(x, y, z int) uint16 {
	if y < 0 || y >= Height || c.Sections[y/Side].Blocks == nil {
		return 0
	}
	return c.Sections[y/Side].Block(Index(x, y, z))
}

// Block is the block state at an Index of a section that was sent.
func (s *Section) Block(index int) uint16 { return binary.LittleEndian.Uint16(s.Blocks[2*index:]) }

// Light is the level, from 0 to 15, at an Index of a section's BlockLight or SkyLight.
func Light(levels []byte, index int) uint8 { return levels[index/2] >> (index % 2 * 4) & 15 }
