package bricks

const (
	roundSides = 12
	// A round part that is one stud wide has a narrower foot, which fits between four studs.
	footRadius, footHeight = 0.3, 0.21
)

func (z size) radius() float32 { return (z.right() + half) / 2 }
func (z size) sides() int      { return roundSides + 8*(z.width-1) }

// foot is the start of a round body's profile, up to where it is widest. A wide body stands on four feet, which
// are added here, with room for studs between them.
func (s *solid) foot(z size, bore float32) []point {
	if z.width == 1 {
		return []point{{bore, seam}, {footRadius, seam}, {footRadius, footHeight}, {z.radius(), footHeight}}
	}
	for _, angle := range []float32{0, 90, 180, 270} {
		s.band(alongY, seam, notchHeight,
			arc(z.middle(), z.radius(), angle-35, angle+35, 4), arc(z.middle(), z.radius()-wall/2, angle-35, angle+35, 4))
	}
	return []point{{bore, notchHeight}, {z.radius(), notchHeight}}
}

func roundTile(s *solid, z size) {
	s.lathe(alongY, z.middle(), z.sides(), append(s.foot(z, 0), point{z.radius(), z.height}, point{0, z.height})...)
}

func round(s *solid, z size) {
	roundTile(s, z)
	s.studs(z)
}

// smallRoundTile has no foot.
func smallRoundTile(s *solid, z size) {
	s.lathe(alongY, point{}, roundSides, point{0, seam}, point{half, seam}, point{half, z.height}, point{0, z.height})
}

// bored ends a profile with a stud, and a hole down through everything.
func (s *solid) bored(z size, centre point, profile ...point) {
	top := z.height + studHeight
	profile = append(profile, point{studRadius, z.height}, point{studRadius, top}, point{barRadius, top}, profile[0])
	s.lathe(alongY, centre, z.sides(), profile...)
}

// tapering is a cone, or with a top as wide as its base, a round brick.
func tapering(topRadius float32) family {
	return func(s *solid, z size) {
		s.bored(z, z.middle(), append(s.foot(z, barRadius), point{topRadius, z.height})...)
	}
}

func column(s *solid, z size) {
	s.bored(z, point{}, point{barRadius, seam}, point{half, seam}, point{half, z.height})
}

// dish has its origin in the middle.
func dish(s *solid, z size) {
	s.bored(z, point{}, point{barRadius, seam}, point{z.radius(), seam}, point{z.radius(), 0.2 * z.height}, point{0.7 * z.radius(), 0.7 * z.height})
}

// quarterRing curves from the origin towards +x and -z.
func quarterRing(s *solid, z size) {
	centre, radius := point{-half, -z.reach()}, 2*z.radius()
	s.band(alongY, seam, z.height, arc(centre, radius, 0, 90, 6), arc(centre, radius-2*half, 0, 90, 6))
	s.topStud(z, point{})
	s.topStud(z, point{z.right() - half, half - z.reach()})
}

// rod runs from the origin towards -z. With a bore, it is a tube.
func rod(radius, bore float32) family {
	return func(s *solid, z size) {
		end := -float32(z.depth) * pitch
		profile := []point{{bore, end}, {radius, end}, {radius, 0}, {bore, 0}}
		if bore > 0 {
			profile = append(profile, profile[0])
		}
		s.lathe(alongZ, point{}, roundSides, profile...)
	}
}

// halfPin is a Technic pin with a slotted tip, and a collar and a stud at -z.
func halfPin(s *solid, _ size) {
	const collarRadius, collar, slot, end = 0.3, 0.08, -0.3, -pitch - studHeight
	s.lathe(alongZ, point{}, roundSides, point{barRadius, end}, point{studRadius, end}, point{studRadius, -pitch},
		point{collarRadius, -pitch}, point{collarRadius, collar - pitch}, point{studRadius, collar - pitch},
		point{studRadius, slot}, point{barRadius, slot}, point{barRadius, end})
	for _, side := range []float32{0, 180} {
		s.band(alongZ, slot, 0, arc(point{}, 0.26, side-75, side+75, 5), arc(point{}, barRadius, side-75, side+75, 5))
	}
}
