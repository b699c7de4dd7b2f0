package dds

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"brickshark/decode/sorting"
)

// Compression is a way to store blocks of 4 × 4 pixels, by its four-letter code.
type Compression string

// The compressions that are read.
const (
	DXT1 Compression = "DXT1"
	DXT3 Compression = "DXT3"
	DXT5 Compression = "DXT5"
)

// Layout is how pixels are stored: compressed, or else as places in a palette, or else as channels.
type Layout struct {
	Compression Compression
	Bits        int // in a pixel
	Palette     *[256][4]uint8
	Masks       [4]uint32 // of red, green, blue and alpha; a channel without one is full
}

// Image is a picture, and perhaps smaller copies of it.
type Image struct {
	Layout
	Width, Height int
	StatedLevels  uint32 // in the file, where 0 means 1
	stored        [][]byte
}

func (l Layout) check() error {
	switch {
	case l.Compression != "":
		if !slices.Contains([]Compression{DXT1, DXT3, DXT5}, l.Compression) {
			return fmt.Errorf("the texture has the form %q, and only DXT1, DXT3, DXT5 and plain pixels are read", l.Compression)
		}
	case !slices.Contains([]int{8, 16, 24, 32}, l.Bits) || l.Palette != nil && l.Bits != 8:
		return fmt.Errorf("the texture has pixels of %d bits", l.Bits)
	case l.Palette == nil && l.Masks == [4]uint32{}:
		return errors.New("the texture has neither channels nor a palette")
	}
	return nil
}

func (l Layout) size(width, height int) int {
	blocks := ((width + 3) / 4) * ((height + 3) / 4)
	switch l.Compression {
	case "":
		return width * height * l.Bits / 8
	case DXT1:
		return 8 * blocks
	default:
		return 16 * blocks
	}
}

// Form names the layout: DXT5, or the channels from the lowest bit up with their sizes, as in BGRA8 or BGR565.
func (l Layout) Form() string {
	if l.Compression != "" {
		return string(l.Compression)
	} else if l.Palette != nil {
		return "paletted"
	}
	channels := []int{0, 1, 2, 3}
	sorting.SortStableFunc(channels, func(a, b int) int { return cmp.Compare(l.Masks[a], l.Masks[b]) })
	var letters []byte
	var sizes []int
	for _, channel := range channels {
		if mask := l.Masks[channel]; mask != 0 {
			letters, sizes = append(letters, "RGBA"[channel]), append(sizes, bits.OnesCount32(mask))
		}
	}
	if slices.Min(sizes) == slices.Max(sizes) {
		sizes = sizes[:1]
	}
	for _, size := range sizes {
		letters = fmt.Append(letters, size)
	}
	return string(letters)
}

// LevelCount counts the picture and its smaller copies.
func (i *Image) LevelCount() int { return len(i.stored) }

// Levels gives the picture and its copies, each half the size of the last. Compressed ones stay so, and all others
// come as a byte each of red, green, blue and alpha.
func (i *Image) Levels() [][]byte {
	if i.Compression != "" {
		return i.stored
	}
	levels := make([][]byte, len(i.stored))
	for n, stored := range i.stored {
		levels[n] = make([]byte, 0, len(stored)/(i.Bits/8)*4)
		for pixel := range slices.Chunk(stored, i.Bits/8) {
			color := i.color(pixel)
			levels[n] = append(levels[n], color[:]...)
		}
	}
	return levels
}

func (l *Layout) color(pixel []byte) (color [4]uint8) {
	if l.Palette != nil {
		return l.Palette[pixel[0]]
	}
	var padded [4]byte
	copy(padded[:], pixel)
	value := binary.LittleEndian.Uint32(padded[:])
	for channel, mask := range l.Masks {
		color[channel] = 255
		if mask != 0 {
			color[channel] = uint8((uint64(value&mask)*255 + uint64(mask)/2) / uint64(mask))
		}
	}
	return color
}
