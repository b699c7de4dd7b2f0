package voxel

import "slices"

// A vertex is two words, and a quad is four vertices. From the lowest bit up:
//
//	x (9 bits), z (9) and y (13), in sixteenths of a block from the column's lowest corner
//	blue, green and red (7 each), Grain (5), face (3), light (2), whether it is under water (1)
//
// The faces are -x, +x, -y, +y, -z and +z. Light goes from 0, in a corner, to 3.
const (
	QuadWords = 8

	grainShift, faceShift, lightShift = 21, 26, 29
	underWater                        = 1 << 31

	bottomFace, topFace = 2, 3
	whole               = 16 // sixteenths
	fullLight           = 3
)

var axisShifts = [3]uint{0, 18, 9}

// Mesh is the quads of a section.
type Mesh struct{ Solid, Clear []uint32 }

// A section is meshed from a copy with a rim of its neighbours' blocks.
const (
	rimmed      = Side + 2
	rimmedCells = rimmed * rimmed * rimmed
)

var strides = [3]int{1, rimmed * rimmed, rimmed}

func rimmedCell(x, y, z int) int { return (y+1)*rimmed*rimmed + (z+1)*rimmed + x + 1 }

// Mesher keeps its memory between sections. The zero value is ready for use.
type Mesher struct {
	palette *Palette
	cells   Cells
	blocks  [rimmedCells]Block
	opaque  [rimmedCells]uint8 // 1 or 0
	covered [rimmed * rimmed]bool
	mesh    Mesh
	boxes   []Box

	// Of the block that is being meshed.
	cell   int
	corner uint32
}

// Mesh gives the faces of a section that no neighbour hides. A column that is unknown counts as air.
func (m *Mesher) Mesh(moment *Moment, column *Column, level int) Mesh {
	height := min(moment.Ceiling-level*Side, Side)
	if height <= 0 || !column.Read(moment.Time, level, &m.cells) {
		return Mesh{}
	}
	m.palette, m.mesh = moment.Palette, Mesh{m.mesh.Solid[:0], m.mesh.Clear[:0]}
	m.gather(moment, column.ID, level)
	isCut := moment.Ceiling <= (level+1)*Side
	if isCut {
		m.cutAt(height)
	}
	for y := range height {
		for z := range Side {
			for x := range Side {
				m.cell = rimmedCell(x, y, z)
				if m.blocks[m.cell] != Air && !m.isBuried() {
					m.corner = uint32(x<<axisShifts[0]|(level*Side+y)<<axisShifts[1]|z<<axisShifts[2]) * whole
					m.addBlock(isCut && y == height-1 && m.covered[m.cell%len(m.covered)])
				}
			}
		}
	}
	return Mesh{slices.Clone(m.mesh.Solid), slices.Clone(m.mesh.Clear)}
}

// gather fills blocks and opaque, from cells and the sections around.
func (m *Mesher) gather(moment *Moment, id ColumnID, level int) {
	clear(m.blocks[:])
	for row := range Side * Side {
		copy(m.blocks[rimmedCell(0, row/Side, row%Side):], m.cells[row*Side:][:Side])
	}
	for around := range 9 {
		dx, dz := around%3-1, around/3-1
		column := moment.History.Column(ColumnID{id.X + int32(dx), id.Z + int32(dz)})
		for dy := -1; dy <= 1 && column != nil; dy++ {
			if (dx != 0 || dy != 0 || dz != 0) && level+dy >= 0 && level+dy < Levels {
				m.gatherRim(column, moment.Time, level+dy, dx, dy, dz)
			}
		}
	}
	last, opaque := Air, uint8(0)
	for i, block := range &m.blocks {
		if block != last {
			last, opaque = block, 0
			if m.palette.Of(block).IsOpaque() {
				opaque = 1
			}
		}
		m.opaque[i] = opaque
	}
	for i := 0; level == 0 && i < rimmed*rimmed; i++ {
		m.opaque[i] = 1 // nobody looks at the world from below
	}
}

func (m *Mesher) gatherRim(column *Column, time int64, level, dx, dy, dz int) {
	first, last := [3]int{-1, 0, Side}, [3]int{-1, Side - 1, Side} // of the rim, by step + 1
	section, since := column.parts(time, level)
	for y := first[dy+1]; y <= last[dy+1] && section != allAir; y++ {
		for z := first[dz+1]; z <= last[dz+1]; z++ {
			for x := first[dx+1]; x <= last[dx+1]; x++ {
				m.blocks[rimmedCell(x, y, z)] = section.at(Cell(x, y, z))
			}
		}
	}
	for _, index := range since {
		change := &column.history.log[index]
		x, y, z := int(change.cell&15)+dx*Side, int(change.cell>>8)+dy*Side, int(change.cell>>4&15)+dz*Side
		if min(x, y, z) >= -1 && max(x, y, z) <= Side {
			m.blocks[rimmedCell(x, y, z)] = change.block
		}
	}
}

// cutAt empties a layer, and notes which blocks below it were covered.
func (m *Mesher) cutAt(y int) {
	from := rimmedCell(-1, y, -1)
	for i := range m.covered {
		m.covered[i] = m.opaque[from+i] != 0
		m.blocks[from+i], m.opaque[from+i] = Air, 0
	}
}

func (m *Mesher) isBuried() bool {
	o, at := &m.opaque, m.cell
	return o[at-1]&o[at+1]&o[at-rimmed]&o[at+rimmed]&o[at-rimmed*rimmed]&o[at+rimmed*rimmed] != 0
}

// beyond is the cell on the other side of a face.
func (m *Mesher) beyond(face int) int { return m.cell + (face%2*2-1)*strides[face/2] }

func (m *Mesher) near(dx, dy, dz int) Block {
	return m.blocks[m.cell+dx*strides[0]+dy*strides[1]+dz*strides[2]]
}

func (l *Look) paintOf(face int) Paint {
	if face == topFace || face == bottomFace && l.Side.Grain != Turf {
		return l.Top
	}
	return l.Side
}

var fullBox = Box{High: [3]uint8{whole, whole, whole}}

func (m *Mesher) addBlock(isCut bool) {
	block := m.blocks[m.cell]
	switch look := m.palette.Of(block); look.Form {
	case Empty:
	case Cube:
		for face := range 6 {
			beyond := m.beyond(face)
			if m.opaque[beyond] != 0 || m.blocks[beyond] == block {
				continue
			}
			paint := look.paintOf(face)
			if isCut && face == topFace && !paint.IsClear() {
				paint = Paint{look.Side.Color, Cut}
			}
			m.addFace(&fullBox, face, paint)
		}
	case Liquid:
		m.addLiquid(look)
	case Boxes:
		boxes := look.Boxes
		if look.Shape != nil {
			m.boxes = look.Shape(m.boxes[:0], m.near)
			boxes = m.boxes
		}
		for i := range boxes {
			m.addBox(look, &boxes[i], len(boxes) == 1 && look.Shape == nil)
		}
	}
}

// depthOf is how high a liquid stands in a cell.
func (m *Mesher) depthOf(liquid *Look, cell int) uint8 {
	holds := func(cell int) (*Look, bool) {
		look := m.palette.Of(m.blocks[cell])
		return look, look.Form == Liquid && look.Top == liquid.Top
	}
	look, isSame := holds(cell)
	if !isSame {
		return 0
	}
	if _, isUnderMore := holds(cell + strides[1]); isUnderMore {
		return whole
	}
	return look.Depth
}

func (m *Mesher) addLiquid(look *Look) {
	box := fullBox
	box.High[1] = m.depthOf(look, m.cell)
	for face := range 6 {
		beyond := m.beyond(face)
		box.Low[1] = 0
		switch {
		case face == topFace:
			if box.High[1] == whole {
				continue
			}
		case m.opaque[beyond] != 0:
			continue
		case face == bottomFace:
			if m.depthOf(look, beyond) > 0 {
				continue
			}
		default: // only what stands above the neighbour shows
			box.Low[1] = m.depthOf(look, beyond)
		}
		if box.Low[1] < box.High[1] {
			m.addFace(&box, face, look.Top)
		}
	}
}

func (b *Box) reaches(face int) bool {
	if face%2 == 0 {
		return b.Low[face/2] == 0
	}
	return b.High[face/2] == whole
}

// addBox leaves out the faces between equal blocks if the box is all that there is of them, as with a floor of slabs.
func (m *Mesher) addBox(look *Look, box *Box, isAlone bool) {
	for face := range 6 {
		axis, beyond, paint := face/2, m.beyond(face), box.Paint
		if paint == (Paint{}) {
			paint = look.paintOf(face)
		}
		u, v := (axis+1)%3, (axis+2)%3
		switch {
		case box.Low[u] == box.High[u] || box.Low[v] == box.High[v]:
		case box.Low[axis] == box.High[axis] && paint.IsClear() && face%2 == 0: // a clear face shows from both sides
		case box.reaches(face) && m.opaque[beyond] != 0:
		case isAlone && box.reaches(face) && box.reaches(face^1) && m.blocks[beyond] == m.blocks[m.cell]:
		default:
			m.addFace(box, face, paint)
		}
	}
}

func (m *Mesher) addFace(box *Box, face int, paint Paint) {
	axis, plane := face/2, box.High[face/2]
	u, v := (axis+1)%3, (axis+2)%3
	if face%2 == 0 {
		u, v, plane = v, u, box.Low[axis]
	}
	front := m.cell
	if box.reaches(face) {
		front = m.beyond(face)
	}
	color := uint32(paint.Color)
	style := color>>17<<14 | color>>9&127<<7 | color>>1&127 | uint32(paint.Grain)<<grainShift | uint32(face)<<faceShift
	if m.blocks[front] != Air && m.palette.Of(m.blocks[front]).IsWater() {
		style |= underWater
	}
	light := [4]uint32{fullLight, fullLight, fullLight, fullLight}
	if box.High[u]-box.Low[u] == whole && box.High[v]-box.Low[v] == whole && paint.Grain != Cut {
		du, dv := strides[u], strides[v]
		light = [4]uint32{m.lightAt(front, -du, -dv), m.lightAt(front, du, -dv), m.lightAt(front, du, dv), m.lightAt(front, -du, dv)}
	}
	base := m.corner + uint32(plane)<<axisShifts[axis]
	lowU, highU := uint32(box.Low[u])<<axisShifts[u], uint32(box.High[u])<<axisShifts[u]
	lowV, highV := uint32(box.Low[v])<<axisShifts[v], uint32(box.High[v])<<axisShifts[v]
	places := [4]uint32{base + lowU + lowV, base + highU + lowV, base + highU + highV, base + lowU + highV}
	// A quad is split between its first and third corner. Along the lighter diagonal, shade stays in its corner.
	first := 0
	if light[0]+light[2] < light[1]+light[3] {
		first = 1
	}
	quads := &m.mesh.Solid
	if paint.IsClear() {
		quads = &m.mesh.Clear
	}
	for i := first; i < first+4; i++ {
		*quads = append(*quads, places[i&3], style|light[i&3]<<lightShift)
	}
}

// lightAt is the ambient light in one corner of the cell in front of a face.
func (m *Mesher) lightAt(front, du, dv int) uint32 {
	beside := m.opaque[front+du] + m.opaque[front+dv]
	if beside == 2 {
		return 0
	}
	return uint32(fullLight - beside - m.opaque[front+du+dv])
}
