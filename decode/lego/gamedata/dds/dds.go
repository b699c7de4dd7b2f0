// Package dds reads the game's textures. It is not public API and may change.
//
// A file is "DDS ", a header up to byte 128, and the picture's levels, largest first and top row first. Of a cube or
// a volume, only the first picture is read.
package dds

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	// MaxSide is the most pixels that a picture may be wide or high.
	MaxSide = 4096

	magic      = "DDS "
	headerSize = 128

	heightAt = 12
	widthAt  = 16
	levelsAt = 28
	flagsAt  = 80
	codeAt   = 84
	bitsAt   = 88
	masksAt  = 92
	caps2At  = 112

	hasAlpha     = 0x1
	isAlphaOnly  = 0x2
	isCompressed = 0x4
	isLuminance  = 0x20000

	isVolume = 0x200000
)

// Sniff reports whether a file that starts like this is a DDS.
func Sniff(start []byte) bool { return bytes.HasPrefix(start, []byte(magic+"\x7c\x00\x00\x00")) }

// Parse reads a file. The picture points into data.
func Parse(data []byte) (*Image, error) {
	if !Sniff(data) {
		return nil, errors.New("it is not a DDS texture")
	}
	if len(data) < headerSize {
		return nil, errors.New("the texture is cut short in its header")
	}
	u32 := func(at int) uint32 { return binary.LittleEndian.Uint32(data[at:]) }
	var layout Layout
	if flags := u32(flagsAt); flags&isCompressed != 0 {
		layout.Compression = Compression(data[codeAt : codeAt+4])
	} else {
		layout.Bits = int(u32(bitsAt))
		for i := range layout.Masks {
			layout.Masks[i] = u32(masksAt + 4*i)
		}
		if flags&isLuminance != 0 {
			layout.Masks[1], layout.Masks[2] = layout.Masks[0], layout.Masks[0]
		}
		if flags&(hasAlpha|isAlphaOnly) == 0 {
			layout.Masks[3] = 0
		}
	}
	levels := u32(levelsAt)
	if u32(caps2At)&isVolume != 0 {
		levels = 1 // the other slices lie between its levels
	}
	return New(layout, u32(widthAt), u32(heightAt), levels, data[headerSize:])
}

// New cuts pixels into levels. A count of 0 means 1, and small levels that are not all there are left off.
func New(layout Layout, width, height, levels uint32, pixels []byte) (*Image, error) {
	if err := layout.check(); err != nil {
		return nil, err
	}
	if min(width, height) == 0 || max(width, height) > MaxSide {
		return nil, fmt.Errorf("the texture is %d by %d pixels, and a side must be from 1 to %d", width, height, MaxSide)
	}
	image := &Image{Layout: layout, Width: int(width), Height: int(height), StatedLevels: levels}
	for level := range max(levels, 1) {
		size := layout.size(int(max(width>>level, 1)), int(max(height>>level, 1)))
		if size > len(pixels) || max(width, height)>>level == 0 {
			break
		}
		image.stored, pixels = append(image.stored, pixels[:size:size]), pixels[size:]
	}
	if len(image.stored) == 0 {
		return nil, fmt.Errorf("the texture is cut short: it has %d of %d bytes of pixels", len(pixels), layout.size(image.Width, image.Height))
	}
	return image, nil
}
