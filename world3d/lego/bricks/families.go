package bricks

import "github.com/go-gl/mathgl/mgl32"

const (
	pitch       = 0.8
	plateHeight = 0.32
	lip         = 0.2   // the upright edge at the thin end of a slope
	wall        = 0.15  // the thickness of plastic
	seam        = 0.014 // taken off each side and the underside
	half        = pitch/2 - seam

	studRadius  = 0.24
	studHeight  = 0.17
	studSides   = 8
	notchHeight = 0.2  // of the room for a stud
	barRadius   = 0.16 // also of the hole in an open stud
)

// A family builds a kind of part in any size that it comes in.
type family func(*solid, size)

type size struct {
	width, depth int // in studs
	height       float32
	openStuds    bool
}

// right and reach are how far the body extends from the origin, along x and along z either way.
func (z size) right() float32 { return float32(z.width-1)*pitch + half }
func (z size) reach() float32 { return float32(z.depth-1)*pitch + half }

// middle is that of the plan.
func (z size) middle() point { return point{(z.right() - half) / 2, (half - z.reach()) / 2} }

// open gives a family studs with a hole.
func open(f family) family {
	return func(s *solid, z size) {
		z.openStuds = true
		f(s, z)
	}
}

func changed(f family, change mgl32.Mat3) family {
	return func(s *solid, z size) {
		var original solid
		f(&original, z)
		s.add(original, change)
	}
}

// turned makes what faces +z face +x, with one quarter.
func turned(f family, quarters float32) family {
	return changed(f, mgl32.Rotate3DY(mgl32.DegToRad(90*quarters)))
}

func mirrored(f family) family { return changed(f, mgl32.Diag3(vec{1, 1, -1})) }

func joined(families ...family) family {
	return func(s *solid, z size) {
		for _, f := range families {
			f(s, z)
		}
	}
}

func (s *solid) stud(along axis, centre point, base float32, isOpen bool) {
	top := base + studHeight
	profile := []point{{studRadius, base}, {studRadius, top}, {0, top}}
	if isOpen {
		profile = append(profile[:2], point{barRadius, top}, point{barRadius, base})
	}
	s.lathe(along, centre, studSides, profile...)
}

func (s *solid) topStud(z size, centre point) { s.stud(alongY, centre, z.height, z.openStuds) }

// studRow runs along x.
func (s *solid) studRow(z size, at float32) {
	for column := range z.width {
		s.topStud(z, point{float32(column) * pitch, at})
	}
}

func (s *solid) studs(z size) {
	for row := range z.depth {
		s.studRow(z, -float32(row)*pitch)
	}
}

func tile(s *solid, z size) { s.box(vec{-half, seam, -z.reach()}, vec{z.right(), z.height, half}) }

func block(s *solid, z size) {
	tile(s, z)
	s.studs(z)
}

func jumper(s *solid, z size) {
	tile(s, z)
	s.topStud(z, z.middle())
}

func tileWithBackStuds(s *solid, z size) {
	tile(s, z)
	s.studRow(z, half-z.reach())
}

// corner has its origin at the end of one arm. The other arm runs along +z.
func corner(s *solid, z size) {
	s.box(vec{-half, seam, -half}, vec{z.right(), z.height, half})
	s.box(vec{z.right() - 2*half, seam, half}, vec{z.right(), z.height, z.reach()})
	s.studRow(z, 0)
	s.topStud(z, point{pitch, pitch})
}

// wing widens towards +x. Its slanted edge is notched below, for studs.
func wing(s *solid, z size) {
	const notchWidth, notchEnd = 0.42, studRadius - pitch
	slant := (z.reach() - half) / (z.right() + half)
	edge := func(x float32) point { return point{x, -half - (x+half)*slant} }
	crossing := point{(-notchEnd-half)/slant - half, notchEnd}
	s.prism(alongY, notchHeight, z.height, point{-half, half}, point{z.right(), half}, edge(z.right()), edge(-half))
	s.prism(alongY, seam, notchHeight, point{-half, half}, point{z.right(), half}, point{z.right(), notchEnd}, crossing, edge(-half))
	for column := range z.width {
		left := float32(column)*pitch + notchWidth/2
		right := min(left+pitch-notchWidth, z.right())
		post := []point{{left, notchEnd}, {right, notchEnd}, edge(right), edge(left)}
		if column == 0 { // here the edge passes the stud by
			post = []point{crossing, {right, notchEnd}, edge(right)}
		}
		s.prism(alongY, seam, notchHeight, post...)
	}
	s.studRow(z, 0)
}

func logs(s *solid, z size) {
	const waist, flat = 0.25, 0.14
	for column := range z.width {
		x := float32(column) * pitch
		left, right := max(x-pitch/2, -half), min(x+pitch/2, z.right())
		s.prism(alongY, seam, z.height,
			point{left, waist}, point{x - flat, half}, point{x + flat, half}, point{right, waist},
			point{right, -waist}, point{x + flat, -half}, point{x - flat, -half}, point{left, -waist})
	}
	s.studs(z)
}

func grooved(s *solid, z size) {
	const halfWidth, floor = 0.17, 0.19
	x := z.middle().across
	s.box(vec{-half, seam, -half}, vec{z.right(), z.height, floor})
	s.box(vec{-half, seam, floor}, vec{x - halfWidth, z.height, half})
	s.box(vec{x + halfWidth, seam, floor}, vec{z.right(), z.height, half})
	s.studs(z)
}

func grille(s *solid, z size) {
	const endHeight = 0.21
	for _, back := range []float32{-half, -wall / 2, half - wall} {
		s.box(vec{-half, seam, back}, vec{z.right(), z.height, back + wall})
	}
	for _, left := range []float32{-half, z.right() - wall} {
		s.box(vec{left, seam, wall - half}, vec{left + wall, endHeight, half - wall})
	}
}

// panel is a wall along +z between a plate and a roof.
func panel(s *solid, z size) {
	s.box(vec{-half, seam, -half}, vec{z.right(), plateHeight, half})
	s.box(vec{-half, plateHeight, half - wall}, vec{z.right(), z.height - wall, half})
	s.box(vec{-half, z.height - wall, -half}, vec{z.right(), z.height, half})
	s.studs(z)
}

func panelRibs(s *solid, z size) {
	for _, left := range []float32{-half, z.right() - wall} {
		s.box(vec{left, plateHeight, half - 2*wall}, vec{left + wall, z.height - wall, half - wall})
	}
}

// lowPanel is a tile with a wall along -z.
func lowPanel(s *solid, z size) {
	s.box(vec{-half, seam, -half}, vec{z.right(), plateHeight, half})
	s.box(vec{-half, plateHeight, -half}, vec{z.right(), z.height, wall - half})
}

func cornerPanel(s *solid, z size) {
	lowPanel(s, z)
	s.box(vec{z.right() - wall, plateHeight, wall - half}, vec{z.right(), z.height, half})
}

// seat leans back towards -z.
func seat(s *solid, z size) {
	const lean, bend = 0.2, 0.8
	back, plate := -z.reach(), z
	plate.height = plateHeight
	tile(s, plate)
	s.studRow(plate, 0)
	s.band(alongX, -half, z.right(),
		[]point{{back, plateHeight}, {back - wall, bend}, {back - lean, z.height}},
		[]point{{back + lean, plateHeight}, {back, bend}, {back + wall - lean, z.height}})
}
