package bricks

import "slices"

func slope(s *solid, z size) {
	s.prism(alongX, -half, z.right(),
		point{-half, seam}, point{z.reach(), seam}, point{z.reach(), lip}, point{half, z.height}, point{-half, z.height})
	s.studRow(z, 0)
}

func wedge(s *solid, z size) {
	s.prism(alongX, -half, z.right(), point{-half, seam}, point{half, seam}, point{half, lip}, point{-half, z.height})
}

// inverted is open above its slope, where its studs are tubes that stand on a sloping floor.
func inverted(s *solid, z size) {
	const floorThickness = 0.12
	underside := func(at float32) float32 { return seam + (at-half)/(z.reach()-half)*(z.height-lip-seam) }
	upTo := func(back, front, backTop, frontTop float32) []point {
		return []point{{back, underside(back)}, {front, underside(front)}, {front, frontTop}, {back, backTop}}
	}
	left, right, rim := float32(wall-half), z.right()-wall, z.reach()-wall
	s.box(vec{-half, seam, -half}, vec{z.right(), z.height, half})
	s.prism(alongX, -half, left, upTo(half, z.reach(), z.height, z.height)...)
	s.prism(alongX, right, z.right(), upTo(half, z.reach(), z.height, z.height)...)
	s.prism(alongX, left, right, upTo(rim, z.reach(), z.height, z.height)...)
	s.prism(alongX, left, right, upTo(half, rim, floorThickness, underside(rim)+floorThickness)...)
	s.studRow(z, 0)

	var tubes solid
	top := z.height + studHeight
	for row := 1; row < z.depth; row++ {
		for column := range z.width {
			tubes.lathe(alongY, point{float32(column) * pitch, float32(row) * pitch}, studSides,
				point{studRadius, 0}, point{studRadius, top}, point{barRadius, top}, point{barRadius, 0})
		}
	}
	for vertex := range slices.Chunk(tubes, floatsPerVertex) {
		vertex[1] = max(vertex[1], underside(vertex[2])+floorThickness/2)
	}
	*s = append(*s, tubes...)
}

// steepInverted is closed above, and open behind.
func steepInverted(s *solid, z size) {
	const sill = 0.63
	front := func(y float32) point { return point{half + (y-seam)/(z.height-lip-seam)*(z.reach()-half), y} }
	left, right, roof := float32(wall-half), z.right()-wall, z.height-lip
	side := []point{{-half, seam}, front(seam), front(roof), {-half, roof}}
	s.prism(alongX, -half, left, side...)
	s.prism(alongX, right, z.right(), side...)
	s.prism(alongX, left, right, point{-half, seam}, front(seam), front(sill), point{-half, sill})
	s.prism(alongX, left, right, front(sill), front(roof), point{z.reach() - wall, roof}, point{front(sill).across - wall, sill})
	s.box(vec{-half, roof, -half}, vec{z.right(), z.height, z.reach()})
	s.studRow(z, 0)
	s.studRow(z, pitch)
}

// crest is a little below the full height, since it is rounded.
func (z size) crest() float32 { return z.height - 0.05 }

func ridge(s *solid, z size) {
	s.prism(alongX, -half, z.right(),
		point{-z.reach(), seam}, point{half, seam}, point{half, lip}, point{z.middle().up, z.crest()}, point{-z.reach(), lip})
}

// roof rises from the lip of a rectangular plan to a top of four corners.
func (s *solid) roof(plan []point, top []vec) {
	s.prism(alongY, seam, lip, plan...)
	s.loft(axis(alongY).at(lip, plan), top)
}

func (z size) plan() []point { return rectangle(point{-half, -z.reach()}, point{z.right(), half}) }

func (z size) squareTop(centre point, radius float32) []vec {
	low, high := point{centre.across - radius, centre.up - radius}, point{centre.across + radius, centre.up + radius}
	return axis(alongY).at(z.height, rectangle(low, high))
}

// ridgeEnd rises to a point at +x.
func ridgeEnd(s *solid, z size) {
	s.roof(z.plan(), slices.Repeat([]vec{{z.right(), z.crest(), z.middle().up}}, 4))
}

// hip slopes down towards -x and +z.
func hip(s *solid, z size) {
	s.roof(rectangle(point{-z.right(), -half}, point{half, z.reach()}), z.squareTop(point{}, half))
	s.topStud(z, point{})
}

func pyramid(s *solid, z size) {
	s.roof(z.plan(), z.squareTop(z.middle(), 0.28))
	s.topStud(z, z.middle())
}

// bow curves down towards +x. Its underside steps down from the origin, by a plate for each stud but the last.
func bow(s *solid, z size) {
	const stepsPerStud = 3
	bottom := -float32(z.width-2) * plateHeight
	for column := range z.width {
		var outline []point
		for step := range stepsPerStud + 1 {
			share := float32(column*stepsPerStud+step) / float32(z.width*stepsPerStud)
			outline = append(outline, point{share*(z.right()+half) - half, bottom + z.height - share*share*(z.height-lip)})
		}
		underside := max(-float32(column)*plateHeight, bottom) + seam
		outline = append(outline, point{outline[stepsPerStud].across, underside}, point{outline[0].across, underside})
		s.prism(alongZ, -z.reach(), half, outline...)
	}
}

// curvedTop is a plate, behind which a quarter round starts a plate higher and ends two lower.
func curvedTop(s *solid, z size) {
	const bottom = seam - 2*plateHeight
	block(s, z)
	curve := arc(point{-half, 2*plateHeight - pitch}, pitch, 90, 180, 6)
	s.prism(alongX, -half, z.right(), append(curve, point{-half - pitch, bottom}, point{-half, bottom})...)
}

// curvedArch rises from the origin and bends towards +x, where it ends in a plate.
func curvedArch(s *solid, z size) {
	const steps = 6
	end, plateTop := z.right()-pitch, z.height-plateHeight
	outer := arc(point{end, z.height - 2*pitch}, 2*pitch, 90, 180, steps)
	inner := arc(point{end, plateTop - plateHeight - pitch}, pitch, 90, 180, steps)
	s.band(alongZ, -half, half, append(outer, point{end - 2*pitch, seam}), append(inner, point{end - pitch, seam}))
	s.box(vec{end, plateTop - plateHeight, -half}, vec{z.right(), plateTop, half})
	s.stud(alongY, point{z.right() - half, 0}, plateTop, false)
}
