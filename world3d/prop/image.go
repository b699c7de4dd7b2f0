package prop

import (
	"errors"
	"fmt"
	"math/bits"
)

// Format is how an Image's pixels are stored.
type Format uint8

// The formats. RGBA has four bytes a pixel; the others are S3TC blocks of 4 × 4 pixels.
const (
	RGBA Format = iota
	DXT1
	DXT3
	DXT5
)

// Image is a texture's pixels, top row first.
type Image struct {
	Format        Format
	Width, Height int
	// Levels has the full size first. Each further one is half as wide and high, down to 1. Any number may be left off.
	Levels [][]byte
}

// Size is the bytes of one level of that width and height.
func (f Format) Size(width, height int) int {
	blocks := ((width + 3) / 4) * ((height + 3) / 4)
	switch f {
	case RGBA:
		return 4 * width * height
	case DXT1:
		return 8 * blocks
	default:
		return 16 * blocks
	}
}

// MaxSide is the greatest width or height of an Image.
const MaxSide = 4096

// Bytes is the size of all levels.
func (m Image) Bytes() (size int) {
	for _, level := range m.Levels {
		size += len(level)
	}
	return size
}

func (m Image) sides(level int) (width, height int) {
	return max(m.Width>>level, 1), max(m.Height>>level, 1)
}

// ForGPU gives the image in a form that WebGL takes, with or without its extension for DXT. It does without the
// largest levels where they would take much memory, and without those from the first that is cut short.
func (m Image) ForGPU(readsDXT bool) (Image, error) {
	if m.Width < 1 || m.Height < 1 || m.Format > DXT5 {
		return Image{}, errors.New("it has no pixels of a known format")
	}
	var whole [][]byte
	for level, data := range m.Levels[:min(len(m.Levels), bits.Len(uint(max(m.Width, m.Height))))] {
		size := m.Format.Size(m.sides(level))
		if size < 1 || len(data) < size {
			break
		}
		whole = append(whole, data[:size])
	}
	if whole == nil {
		return Image{}, errors.New("it is cut short")
	}
	m.Levels = whole
	wanted := 2048
	if m.Format != RGBA && !readsDXT {
		wanted = 512 // decoded, it takes up to eight times the memory
	}
	for len(m.Levels) > 1 && max(m.Width, m.Height) > wanted {
		m.Width, m.Height = m.sides(1)
		m.Levels = m.Levels[1:]
	}
	if max(m.Width, m.Height) > MaxSide {
		return Image{}, fmt.Errorf("it is above the limit of %d pixels a side", MaxSide)
	}
	if m.Format == RGBA || readsDXT && m.hasWholeBlocks() {
		return m, nil
	}
	for level, blocks := range m.Levels {
		width, height := m.sides(level)
		m.Levels[level] = decodeDXT(m.Format, blocks, width, height)
	}
	m.Format = RGBA
	return m, nil
}

// hasWholeBlocks is WebGL's rule for DXT: sides are multiples of 4, or else 1 or 2 in any level but the first.
func (m Image) hasWholeBlocks() bool {
	for level := range m.Levels {
		width, height := m.sides(level)
		for _, side := range [...]int{width, height} {
			if side%4 != 0 && (level == 0 || side > 2) {
				return false
			}
		}
	}
	return true
}
