package prop

import "encoding/binary"

// A DXT block ends in 8 bytes of colour: two RGB 565 values, and for each of its 16 pixels two bits that choose one of
// them or a mix. Before those, DXT3 has 4 bits of alpha a pixel, and DXT5 two alphas and 3 bits a pixel that mix them.

func decodeDXT(format Format, blocks []byte, width, height int) []byte {
	pixels, blockSize := make([]byte, RGBA.Size(width, height)), format.Size(4, 4)
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left += 4 {
			block := decodeBlock(format, blocks[:blockSize])
			blocks = blocks[blockSize:]
			for row := range min(4, height-top) {
				copy(pixels[4*((top+row)*width+left):], block[16*row:][:4*min(4, width-left)])
			}
		}
	}
	return pixels
}

func decodeBlock(format Format, block []byte) (pixels [16 * 4]byte) {
	colors := block[len(block)-8:]
	palette := colorPalette(binary.LittleEndian.Uint16(colors), binary.LittleEndian.Uint16(colors[2:]), format)
	choices := binary.LittleEndian.Uint32(colors[4:])
	for i := range 16 {
		copy(pixels[4*i:], palette[choices>>(2*i)&3][:])
	}
	alphaBits := binary.LittleEndian.Uint64(block)
	switch format {
	case DXT3:
		for i := range 16 {
			pixels[4*i+3] = byte(alphaBits>>(4*i)&15) * 17
		}
	case DXT5:
		alphas := alphaPalette(int(block[0]), int(block[1]))
		for i := range 16 {
			pixels[4*i+3] = alphas[alphaBits>>(16+3*i)&7]
		}
	default:
	}
	return pixels
}

func colorPalette(first, second uint16, format Format) (palette [4][4]byte) {
	for i, packed := range [...]uint16{first, second} {
		red, green, blue := byte(packed>>11), byte(packed>>5&63), byte(packed&31)
		palette[i] = [4]byte{red<<3 | red>>2, green<<2 | green>>4, blue<<3 | blue>>2, 255}
	}
	for channel := range 4 {
		a, b := int(palette[0][channel]), int(palette[1][channel])
		if format == DXT1 && first <= second { // the last choice is then a hole
			palette[2][channel] = byte((a + b) / 2)
		} else {
			palette[2][channel], palette[3][channel] = byte((2*a+b)/3), byte((a+2*b)/3)
		}
	}
	return palette
}

func alphaPalette(first, second int) [8]byte {
	alphas, steps := [8]byte{byte(first), byte(second), 7: 255}, 5
	if first > second {
		steps = 7
	}
	for step := 1; step < steps; step++ {
		alphas[1+step] = byte(((steps-step)*first + step*second) / steps)
	}
	return alphas
}
