package prop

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
