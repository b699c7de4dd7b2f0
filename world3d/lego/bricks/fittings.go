package bricks

// Holes, side studs, clips and brackets. Each faces +z.

const (
	clipRadius = 0.31
	pinHole    = studRadius
	axleHole   = 0.2 // a round hole stands for the cross
)

// sideLevel is the height of holes and side studs.
func (z size) sideLevel() float32 { return z.height - pitch/2 }

func sideStuds(s *solid, z size) {
	for column := range z.width {
		s.stud(alongZ, point{float32(column) * pitch, z.sideLevel()}, half, true)
	}
}

var opposedStuds = joined(sideStuds, mirrored(sideStuds))

// pierced is a stretch of a brick, from left to right, with a hole through it at x.
func (s *solid) pierced(z size, left, x, right, back, front, radius float32) {
	level := z.sideLevel()
	outside := []point{
		{right, level}, {right, z.height}, {x, z.height}, {left, z.height},
		{left, level}, {left, seam}, {x, seam}, {right, seam}, {right, level},
	}
	s.band(alongZ, back, front, outside, arc(point{x, level}, radius, 0, 360, len(outside)-1))
}

// technic has a hole between each two studs, or below its only one.
func technic(radius float32) family {
	return func(s *solid, z size) {
		holes := max(1, z.width-1)
		for hole := range holes {
			x := z.middle().across + (float32(hole)-float32(holes-1)/2)*pitch
			left, right := x-pitch/2, x+pitch/2
			if hole == 0 {
				left = -half
			}
			if hole == holes-1 {
				right = z.right()
			}
			s.pierced(z, left, x, right, -half, half, radius)
		}
		z.openStuds = true
		s.studs(z)
	}
}

// shaft is a brick of one stud, with a hole from top to bottom.
func shaft(s *solid, z size) {
	outline := rectangle(point{-half, -half}, point{half, half})
	s.band(alongY, seam, z.height, append(outline, outline[0]), arc(point{}, studRadius, -135, 225, len(outline)))
	s.stud(alongY, point{}, z.height, true)
}

// headlight has a stud set back in its front, and room for one in its back.
func headlight(s *solid, z size) {
	const back, front, sill = 0.17, half - wall, 0.16
	outline := rectangle(point{-half, seam}, point{half, z.height})
	recess := rectangle(point{-studRadius, z.sideLevel() - studRadius}, point{studRadius, z.sideLevel() + studRadius})
	s.band(alongZ, -half, back, append(outline, outline[0]), append(recess, recess[0]))
	s.pierced(z, -half, 0, half, back, front, barRadius)
	s.box(vec{-half, seam, front}, vec{half, sill, half})
	s.stud(alongZ, point{0, z.sideLevel()}, front, true)
	s.studs(z)
}

// bracket is a plate, with a wall of studs that hangs in front of it.
func bracket(columns, rows int) family {
	return func(s *solid, z size) {
		const front = pitch/2 + wall
		first := z.middle().across - float32(columns-1)*pitch/2
		block(s, z)
		s.box(vec{first - half, z.height - float32(rows)*pitch, half}, vec{first + float32(columns-1)*pitch + half, z.height, front})
		for row := range rows {
			for column := range columns {
				s.stud(alongZ, point{first + float32(column)*pitch, z.sideLevel() - float32(row)*pitch}, front, true)
			}
		}
	}
}

// jaws grip a bar at centre. They open towards an angle.
func (s *solid) jaws(along axis, from, to float32, centre point, opening float32) {
	const gap, steps = 55, 6
	first, last := opening+gap, opening+360-gap
	s.band(along, from, to, arc(centre, clipRadius, first, last, steps), arc(centre, barRadius, first, last, steps))
}

// neck joins a plate to what is a stud's width in front of it.
func (s *solid) neck(z size, x, halfWidth float32) {
	s.box(vec{x - halfWidth, seam, half}, vec{x + halfWidth, z.height, pitch - studRadius})
}

func clipForUprightBar(s *solid, z size) {
	block(s, z)
	s.neck(z, 0, wall)
	s.jaws(alongY, seam, z.height, point{0, pitch}, 90)
}

func clipsForLevelBar(s *solid, z size) {
	block(s, z)
	for column := range z.width {
		x := float32(column) * pitch
		s.neck(z, x, barRadius)
		s.jaws(alongX, x-barRadius, x+barRadius, point{pitch, studRadius}, 0)
	}
}

func clipOnTile(s *solid, z size) {
	const floor, top = 0.42, 0.74
	tile(s, z)
	s.band(alongZ, -barRadius, barRadius,
		[]point{{-0.28, top}, {-0.36, z.height}, {0.36, z.height}, {0.28, top}},
		[]point{{-barRadius, top}, {-wall, floor}, {wall, floor}, {barRadius, top}})
}

// lampHolder has a ring with an open stud at either side.
func lampHolder(s *solid, z size) {
	const end = barRadius + studHeight
	block(s, z)
	s.neck(z, 0, wall)
	s.lathe(alongX, point{pitch, studRadius}, roundSides, point{barRadius, -end}, point{studRadius, -end},
		point{studRadius, -barRadius}, point{clipRadius, -barRadius}, point{clipRadius, barRadius},
		point{studRadius, barRadius}, point{studRadius, end}, point{barRadius, end}, point{barRadius, -end})
}

// handle is a bar between two arms.
func handle(s *solid, z size) {
	const arm = 0.22
	centre := point{pitch, studRadius}
	block(s, z)
	s.lathe(alongX, centre, studSides, point{barRadius, -half + arm}, point{barRadius, z.right() - arm})
	for _, left := range []float32{-half, z.right() - arm} {
		s.box(vec{left, seam, half}, vec{left + arm, z.height, pitch})
		s.lathe(alongX, centre, studSides, point{0, left}, point{studRadius, left}, point{studRadius, left + arm}, point{0, left + arm})
	}
}

func doorRail(s *solid, z size) {
	const inner, outer = 0.62, 0.74
	block(s, z)
	s.box(vec{-half, z.height / 3, half}, vec{z.right(), z.height * 2 / 3, inner})
	s.box(vec{-half, seam, inner}, vec{z.right(), z.height, outer})
}
