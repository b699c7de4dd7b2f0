package bricks

const (
	pitch       = 0.8
	plateHeight = 0.32
	lip         = 0.16  // the upright edge at the thin end of a slope
	seam        = 0.014 // taken off each side and the underside
	half        = pitch/2 - seam
)

type size struct {
	width, depth int // in studs
	height       float32
}

// right and reach are how far the body extends from the origin, along x and along z either way.
func (z size) right() float32 { return float32(z.width-1)*pitch + half }
func (z size) reach() float32 { return float32(z.depth-1)*pitch + half }

func (z size) middle() (float32, float32) { return (z.right() - half) / 2, (half - z.reach()) / 2 }

// studs adds rows of studs, the first at z = 0.
func (s *solid) studs(z size, rows int, step float32) {
	for row := range rows {
		for column := range z.width {
			s.stud(float32(column)*pitch, z.height, float32(row)*step)
		}
	}
}

func (s *solid) middleStud(z size) {
	x, depth := z.middle()
	s.stud(x, z.height, depth)
}

func (s *solid) box(left, right, back, front, height float32) {
	s.prism(left, right, zy{back, seam}, zy{front, seam}, zy{front, height}, zy{back, height})
}

func tile(s *solid, z size) { s.box(-half, z.right(), -z.reach(), half, z.height) }

func block(s *solid, z size) {
	tile(s, z)
	s.studs(z, z.depth, -pitch)
}

func jumper(s *solid, z size) {
	tile(s, z)
	s.middleStud(z)
}

// corner has its origin at the end of one arm. The other arm runs along +z.
func corner(s *solid, z size) {
	s.box(-half, z.right(), -half, half, z.height)
	s.box(z.right()-2*half, z.right(), half, z.reach(), z.height)
	s.studs(z, 1, 0)
	s.stud(pitch, z.height, pitch)
}

func slope(s *solid, z size) {
	s.prism(-half, z.right(), zy{-half, seam}, zy{z.reach(), seam}, zy{z.reach(), lip}, zy{half, z.height}, zy{-half, z.height})
	s.studs(z, 1, 0)
}

func wedge(s *solid, z size) {
	s.prism(-half, z.right(), zy{-half, seam}, zy{half, seam}, zy{half, lip}, zy{-half, z.height})
}

func inverted(s *solid, z size) {
	s.prism(-half, z.right(), zy{-half, seam}, zy{half, seam}, zy{z.reach(), z.height - lip}, zy{z.reach(), z.height}, zy{-half, z.height})
	s.studs(z, z.depth, pitch)
}

func ridge(s *solid, z size) {
	_, crest := z.middle()
	s.prism(-half, z.right(), zy{-z.reach(), seam}, zy{half, seam}, zy{half, lip}, zy{crest, z.height}, zy{-z.reach(), lip})
}

// turned adds a body with a round plan, which tapers to a radius of top.
func (s *solid) turned(z size, top float32) {
	x, depth := z.middle()
	s.frustum(vec{x, seam, depth}, z.height-seam, x+half, top, 8+4*z.width, true)
}

func disc(s *solid, z size) { s.turned(z, (z.right()+half)/2) }

func round(s *solid, z size) {
	disc(s, z)
	s.studs(z, z.depth, -pitch)
}

func cone(s *solid, z size) {
	s.turned(z, studRadius+0.05*float32(z.width))
	s.middleStud(z)
}

func pyramid(s *solid, z size) {
	x, depth := z.middle()
	square := func(radius, y float32) []vec {
		return []vec{{x - radius, y, depth - radius}, {x - radius, y, depth + radius}, {x + radius, y, depth + radius}, {x + radius, y, depth - radius}}
	}
	s.loft(square(x+half, seam), square(studRadius+0.05, z.height))
	s.middleStud(z)
}
