package voxel

import "math/bits"

// Cells is the blocks of one section, in the order of Cell.
type Cells [Side * Side * Side]Block

// Cell is the index in Cells of a place. Only the lowest four bits of each coordinate count.
func Cell(x, y, z int) int { return y&15<<8 | z&15<<4 | x&15 }

// packed is Cells in little room: a byte that gives the bits for each cell (0, 1, 2, 4, 8 or 16), the cells as indices
// into a palette, and the palette with two bytes a block. Equal Cells give equal strings.
type packed string

const allAir packed = "\x00\x00\x00"

// packer keeps its memory between sections.
type packer struct {
	numbers [1 << 16]uint16 // of each block in palette, from 1
	palette []Block
	bytes   []byte
}

// pack gives the bytes of a packed, which are valid until the next call.
func (p *packer) pack(cells *Cells) []byte {
	p.palette = p.palette[:0]
	for _, block := range cells {
		if p.numbers[block] == 0 {
			p.palette = append(p.palette, block)
			p.numbers[block] = uint16(len(p.palette))
		}
	}
	width := bits.Len(uint(len(p.palette) - 1))
	if width > 0 {
		width = 1 << bits.Len(uint(width-1))
	}
	p.bytes = append(p.bytes[:0], byte(width))
	for at := 0; width > 0 && at < len(cells); {
		var word uint16
		for shift := 0; shift < 16; shift += width {
			word |= (p.numbers[cells[at]] - 1) << shift
			at++
		}
		p.bytes = append(p.bytes, byte(word), byte(word>>8))
	}
	for _, block := range p.palette {
		p.numbers[block] = 0
		p.bytes = append(p.bytes, byte(block), byte(block>>8))
	}
	return p.bytes
}

func (p packed) word(at int) uint16 { return uint16(p[at]) | uint16(p[at+1])<<8 }

func (p packed) palette() packed { return p[1+int(p[0])*len(Cells{})/8:] }

func (p packed) at(cell int) Block {
	width := int(p[0])
	number := p.word(1+cell*width/16*2) >> (cell * width % 16) & (1<<width - 1)
	return p.palette().word(2 * int(number))
}

func (p packed) unpack(cells *Cells) {
	width, palette := int(p[0]), p.palette()
	if width == 0 {
		for i := range cells {
			cells[i] = palette.word(0)
		}
		return
	}
	mask := uint16(1)<<width - 1
	for at, from := 0, 1; at < len(cells); from += 2 {
		word := p.word(from)
		for shift := 0; shift < 16; shift += width {
			cells[at] = palette.word(2 * int(word>>shift&mask))
			at++
		}
	}
}
