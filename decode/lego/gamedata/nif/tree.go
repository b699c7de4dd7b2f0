package nif

import (
	"cmp"
	"fmt"
	"regexp"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/sorting"
)

// MaxLevels is the most levels of detail that one node may have. The game's have three.
const MaxLevels = 16

const hiddenFlag = 1

var namesShader = regexp.MustCompile(`^S\d{1,4}_`)

// walker goes down the tree from its roots, and collects the shapes.
type walker struct {
	*file
	mesh     *Mesh
	entered  map[int32]bool // the nodes above the one being read
	damaged  map[int32]bool
	textures map[int32]*Texture

	links, vertices, triangles int
	err                        error // a limit was passed
}

// inherited is what a node hands down.
type inherited struct {
	place    mgl32.Mat4
	material Material
	detail   Detail
	shader   string
}

// spend counts n more of something, and reports whether the mesh is still within all limits.
func (w *walker) spend(count *int, n, limit int, what string) bool {
	*count += n
	if *count > limit && w.err == nil {
		w.err = fmt.Errorf("the mesh has more than %d %s", limit, what)
	}
	return w.err == nil
}

func (w *walker) follow(links int) bool {
	return w.spend(&w.links, links, MaxLinks, "links between blocks")
}

// intact reports whether a block was read well, and gives a notice if not.
func (w *walker) intact(ref int32, r *reader) bool {
	if r.err != nil && !w.damaged[ref] {
		w.damaged[ref] = true
		if len(w.damaged) <= maxBlockNotices {
			w.mesh.Notices = append(w.mesh.Notices, fmt.Sprintf("Block %d was left out: %v.", ref, r.err))
		}
	}
	return r.err == nil
}

// refs reads references, which count towards MaxLinks.
func (w *walker) refs(r *reader) []int32 {
	if refs := r.refs(); w.follow(len(refs)) {
		return refs
	}
	return nil
}

func (w *walker) visitAll(refs []int32, above inherited) {
	for _, ref := range refs {
		w.visit(ref, above)
	}
}

func (w *walker) visit(ref int32, above inherited) {
	if ref == none || w.damaged[ref] || w.err != nil {
		return
	}
	kind, r := w.open(ref)
	switch kind {
	case "":
		r.fail("it is not in the file")
	case "NiTriShape", "NiTriStrips":
		if here, visible := w.placed(r, above); visible {
			w.shape(r, here)
		}
	case "NiNode", "NiBillboardNode", "NiSortAdjustNode", "NiSwitchNode", "NiLODNode":
		if w.entered[ref] {
			return // a node that holds itself
		}
		if len(w.entered) == MaxDepth {
			w.err = fmt.Errorf("the mesh's nodes nest more than %d deep", MaxDepth)
		} else if here, visible := w.placed(r, above); visible {
			w.entered[ref] = true
			w.node(kind, r, here)
			delete(w.entered, ref)
		}
	}
	w.intact(ref, r)
}

// placed reads what nodes and shapes both start with.
func (w *walker) placed(r *reader, above inherited) (here inherited, visible bool) {
	here = above
	if name := w.named(r); namesShader.MatchString(name) {
		here.shader = name
	}
	flags, move := r.u16(), r.vec3()
	turn := mgl32.Mat3FromRows(r.vec3(), r.vec3(), r.vec3())
	local := turn.Mul(r.f32()).Mat4()
	local.SetCol(3, move.Vec4(1))
	here.place = above.place.Mul4(local)
	for _, property := range w.refs(r) {
		here.material = w.withProperty(here.material, property)
	}
	r.skip(refSize) // collision
	return here, r.err == nil && flags&hiddenFlag == 0
}

func (w *walker) node(kind string, r *reader, here inherited) {
	children := w.refs(r)
	if kind != "NiSwitchNode" && kind != "NiLODNode" {
		w.visitAll(children, here)
		return
	}
	r.items(r.u32(), refSize) // effects
	r.skip(2)
	active := r.u32()
	if kind == "NiLODNode" {
		w.levels(r, children, here)
	} else if r.err == nil && active < uint32(len(children)) {
		w.visit(children[active], here)
	}
}

// levels visits the children of a NiLODNode, nearest first. Each takes over where the one before ends, so that
// exactly one is drawn at any distance. Without ranges, they count in their order, and the first never ends.
func (w *walker) levels(r *reader, children []int32, here inherited) {
	type level struct {
		child     int32
		near, far float32
	}
	kind, ranges := w.open(r.ref())
	if len(children) > MaxLevels {
		r.fail("it has more than %d levels of detail", MaxLevels)
	}
	if r.err != nil {
		return
	}
	ranges.skip(vec3Size) // centre
	distances := ranges.items(ranges.u32(), vec2Size)
	hasRanges := kind == "NiRangeLODData" && len(distances) >= len(children)*vec2Size
	var levels []level
	for i, child := range children {
		l := level{child, always.Far, always.Far}
		if hasRanges {
			l.near, l.far = distance(floatAt(distances, 2*i)), distance(floatAt(distances, 2*i+1))
		}
		if child != none {
			levels = append(levels, l)
		}
	}
	sorting.SortStableFunc(levels, func(a, b level) int { return cmp.Compare(a.near, b.near) })
	w.mesh.Levels = max(w.mesh.Levels, len(levels))
	above, near := here.detail, float32(0)
	for i, l := range levels {
		last, far := i, max(near, l.far)
		if i == len(levels)-1 {
			last, far = always.Last, always.Far
		}
		here.detail = Detail{max(above.First, i), min(above.Last, last), max(above.Near, near), min(above.Far, far)}
		w.visit(l.child, here)
		near = far
	}
}

// distance makes a stored one finite and not negative.
func distance(stored float32) float32 {
	if stored > 0 {
		return min(stored, always.Far)
	}
	return 0
}
