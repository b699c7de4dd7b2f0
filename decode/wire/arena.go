package wire

import "sync"

// arena is the memory of one field tree.
type arena struct {
	fields   []Field
	children []*Field
}

var arenas = sync.Pool{New: func() any { return new(arena) }}

const maxSlab = 1024

// carve takes n more elements from a slab, and starts a larger one if they do not fit.
func carve[T any](slab *[]T, n int) []T {
	if len(*slab)+n > cap(*slab) {
		*slab = make([]T, 0, max(n, 4, min(2*cap(*slab), maxSlab)))
	}
	from := len(*slab)
	*slab = (*slab)[:from+n]
	return (*slab)[from : from+n : from+n]
}

// addChild gives parent one more child, which is empty.
func (a *arena) addChild(parent *Field) *Field {
	if n := len(parent.Children); n == cap(parent.Children) && n < 32 {
		parent.Children = append(carve(&a.children, max(4, 3*n))[:0], parent.Children...)
	}
	field := &carve(&a.fields, 1)[0]
	parent.Children = append(parent.Children, field)
	return field
}

// Release lets a later description use the memory of this root's fields, none of which may be touched again.
// It only saves time: a tree that is not released is collected as usual.
func (f *Field) Release() {
	if f == nil || f.arena == nil {
		return
	}
	f.arena.reset()
	arenas.Put(f.arena)
	f.arena, f.Children = nil, nil
}

func (a *arena) reset() {
	clear(a.fields)
	clear(a.children)
	a.fields, a.children = a.fields[:0], a.children[:0]
}
