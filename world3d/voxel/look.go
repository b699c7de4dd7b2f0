package voxel

// Color is 0xRRGGBB.
type Color uint32

// Grain is a pattern that the shader works into a colour. The shader knows these by number.
type Grain uint8

// The grains. From Glass on they are see-through.
const (
	Smooth  Grain = iota
	Rough         // rock, soil and sand
	Cobbles       // large stones
	Boards
	Bricks
	Bark
	Foliage
	Flecks // spots of the colour in grey rock
	Turf   // a fringe of the colour over soil
	Plate  // with a raised rim
	Glow   // it gives light, so nothing shades it
	Cut    // the inside of a block, which the cut-away has laid open
	Glass  // clear, in a frame
	Tinted
	Water
	Blades // of grass, with air between them
)

// Paint is how a face looks.
type Paint struct {
	Color Color
	Grain Grain
}

// IsClear reports whether what is behind it shows.
func (p Paint) IsClear() bool { return p.Grain >= Glass }

// Form is how much of its place a block fills.
type Form uint8

// The forms.
const (
	Empty Form = iota
	Cube
	Liquid // up to Look.Depth, or to the top under more of the same
	Boxes
)

// Box is a part of a block, in sixteenths. It may be flat.
type Box struct {
	Low, High [3]uint8
	Paint     Paint // zero for the block's own
}

// Near gives the block at most one step from another on each axis.
type Near func(dx, dy, dz int) Block

// Look is how a kind of block is drawn.
type Look struct {
	Form      Form
	Top, Side Paint // the bottom is as the top, unless the side is Turf
	Depth     uint8 // of a Liquid, in sixteenths
	Boxes     []Box
	// Shape takes the place of Boxes for a block that joins its neighbours. It appends to boxes.
	Shape func(boxes []Box, near Near) []Box
}

// IsOpaque reports whether it hides all that is behind it.
func (l *Look) IsOpaque() bool { return l.Form == Cube && !l.Side.IsClear() }

// IsWater reports whether it is a liquid that one can see through.
func (l *Look) IsWater() bool { return l.Form == Liquid && l.Top.IsClear() }

// Palette is a game's blocks.
type Palette struct {
	Looks   []Look // by Block
	Unknown Look   // of higher numbers
	Hidden  Look
	Name    func(Block) string
}

// Of is a block's look.
func (p *Palette) Of(block Block) *Look {
	switch {
	case int(block) < len(p.Looks):
		return &p.Looks[block]
	case block == Hidden:
		return &p.Hidden
	}
	return &p.Unknown
}

// Sky is the colours around a world.
type Sky struct{ Zenith, Horizon Color }

// Moment is a world as it is to be seen.
type Moment struct {
	History *History
	Palette *Palette
	Time    int64
	Ceiling int // blocks at this height and above are cut away; Height for none
}

// At is Air for a block that is unknown or cut away.
func (m *Moment) At(at Position) Block {
	if at.Y >= m.Ceiling {
		return Air
	}
	block, _ := m.History.At(m.Time, at)
	return block
}
