package props

import (
	"brickshark/decode/lego/gamedata/dds"
	"brickshark/world3d/prop"
)

var formats = map[dds.Compression]prop.Format{"": prop.RGBA, dds.DXT1: prop.DXT1, dds.DXT3: prop.DXT3, dds.DXT5: prop.DXT5}

// Image gives a texture's pixels to the renderer.
func Image(texture *dds.Image) prop.Image {
	return prop.Image{Format: formats[texture.Compression], Width: texture.Width, Height: texture.Height, Levels: texture.Levels()}
}

// Coverage is what a texture's alpha does.
type Coverage uint8

// The coverages.
const (
	Solid   Coverage = iota
	CutOut           // it has holes, and is solid elsewhere
	Partial          // much of it is see-through
)

// CoverageOf takes a texture that cannot be decoded to be solid.
func CoverageOf(image prop.Image) Coverage {
	decoded, err := image.ForGPU(false)
	if err != nil {
		return Solid
	}
	const hole, solid = 32, 224
	var holes, partial, full int
	for pixels := decoded.Levels[0]; len(pixels) > 0; pixels = pixels[4:] {
		switch alpha := pixels[3]; {
		case alpha < hole:
			holes++
		case alpha < solid:
			partial++
		default:
			full++
		}
	}
	switch {
	case 4*partial > full: // fewer are the soft edges of holes
		return Partial
	case holes > 0:
		return CutOut
	}
	return Solid
}
