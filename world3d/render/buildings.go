package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/mesh"
)

// Design is the shape that all bricks of one kind share.
type Design struct {
	Vertices  mesh.Mesh
	low, high mgl32.Vec3
	standIn   bool
}

// NewDesign wraps a brick's triangles.
func NewDesign(vertices mesh.Mesh) *Design {
	d := &Design{Vertices: vertices}
	for vertex := range slices.Chunk(vertices, 6) {
		stretch(&d.low, &d.high, mgl32.Vec3(vertex[:3]))
	}
	return d
}

// UnknownDesign stands in for a part of unknown shape: a striped brick of one stud.
var UnknownDesign = func() *Design {
	d := NewDesign(mesh.Box(v{-0.39, 0, -0.39}, v{0.39, 0.96, 0.39}))
	d.standIn = true
	return d
}()

func stretch(low, high *mgl32.Vec3, point mgl32.Vec3) {
	for axis, at := range point {
		low[axis], high[axis] = min(low[axis], at), max(high[axis], at)
	}
}

// Model is bricks in an actor's own space, sorted for drawing. Do not add to it once it has been drawn.
type Model struct {
	Low, High mgl32.Vec3
	Bricks    int
	groups    map[group][]float32
	order     []group // where bricks overlap, a changing order of drawing would flicker
}

// Bounds gives the middle of the underside of the box around the bricks, and the box's size.
func (m *Model) Bounds() (foot, size mgl32.Vec3) {
	foot = m.Low.Add(m.High).Mul(0.5)
	foot[1] = m.Low[1]
	return foot, m.High.Sub(m.Low)
}

// group is the bricks that one call draws.
type group struct {
	design *Design
	clear  bool
}

// Add places a brick by three rows of a matrix.
func (m *Model) Add(design *Design, rows [12]float32, color mgl32.Vec4) {
	place := placing(rows)
	m.Bricks++
	if m.groups == nil {
		m.groups, m.Low, m.High = map[group][]float32{}, place.apply(0, 0, 0), place.apply(0, 0, 0)
	}
	stretch(&m.Low, &m.High, place.apply(design.low.Elem()))
	stretch(&m.Low, &m.High, place.apply(design.high.Elem()))
	if design.standIn {
		color = striped(color)
	}
	key := group{design, color[3] < 0.99}
	if m.groups[key] == nil {
		m.order = append(m.order, key)
	}
	color[3] /= 2 // leaves the whole part to the model's number
	m.groups[key] = append(append(m.groups[key], rows[:]...), color[:]...)
}

// MaxBricks is how many bricks are drawn at once. Models past it are left out.
const MaxBricks = 1_000_000

// buildings keeps the bricks of the models on screen on the GPU. A frame sends only one matrix for each model, and
// the bricks are sent again only when the set of models has changed.
type buildings struct {
	program            int
	solid, clearBricks []int

	wanted   []building
	resident map[*world3d.Actor]building
	bricks   int // resident
	table    []float32
	scratch  []float32
}

type building struct {
	actor *world3d.Actor
	model *Model
	place placing
	slot  int
}

func (b *buildings) clear() { b.wanted = b.wanted[:0] }

func (b *buildings) add(actor *world3d.Actor, model *Model, place *placing) {
	b.wanted = append(b.wanted, building{actor: actor, model: model, place: *place})
}

func (b *buildings) upload(gl GL) {
	bricks, complete := 0, true
	for i, wanted := range b.wanted {
		bricks += wanted.model.Bricks
		if bricks > MaxBricks {
			b.wanted = b.wanted[:i]
			break
		}
		complete = complete && b.resident[wanted.actor].model == wanted.model
	}
	// A model that has gone is only shrunk to a point, until such models are the greater part.
	if !complete || b.bricks > 2*bricks {
		b.rebuild(gl)
	}
	if len(b.resident) == 0 {
		return
	}
	const rowFloats = 4 * TableWidth
	size := (12*len(b.resident) + rowFloats - 1) / rowFloats * rowFloats
	b.table = slices.Grow(b.table[:0], size)[:size]
	clear(b.table)
	for i := range b.wanted {
		copy(b.table[12*b.resident[b.wanted[i].actor].slot:], b.wanted[i].place[:])
	}
	gl.Table(b.table)
}

func (b *buildings) rebuild(gl GL) {
	release(gl, &b.solid)
	release(gl, &b.clearBricks)
	b.resident, b.bricks = map[*world3d.Actor]building{}, 0
	users := map[group][]int{}
	var order []group
	for slot, wanted := range b.wanted {
		wanted.slot = slot
		b.resident[wanted.actor], b.bricks = wanted, b.bricks+wanted.model.Bricks
		for _, key := range wanted.model.order {
			if users[key] == nil {
				order = append(order, key)
			}
			users[key] = append(users[key], slot)
		}
	}
	for _, key := range order {
		b.scratch = b.scratch[:0]
		for _, slot := range users[key] {
			start := len(b.scratch)
			b.scratch = append(b.scratch, b.wanted[slot].model.groups[key]...)
			for at := start + InstanceFloats - 1; at < len(b.scratch); at += InstanceFloats {
				b.scratch[at] += float32(slot)
			}
		}
		list := &b.solid
		if key.clear {
			list = &b.clearBricks
		}
		*list = append(*list, gl.Mesh(key.design.Vertices, nil, b.scratch))
	}
}
