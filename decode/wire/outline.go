package wire

import "slices"

// outline is the keys of a JSON object, in wire order, and that object without its values.
type outline struct {
	lastKey
	next   *outline // the one that most recently went on from this
	within *outline // the empty one from which those in the last key's value go on

	text []byte // nil until it is needed
	gaps []gap
}

type lastKey struct {
	before      *outline // nil if there are no keys
	name, under string
}

// gap is the place in an outline's text for a value.
type gap struct {
	at    int
	value int // in wire order
}

func (o *outline) write() {
	var fields []*Field
	for key := o; key.before != nil; key = key.before {
		fields = append(fields, &Field{Name: key.name, Under: key.under})
	}
	slices.Reverse(fields)
	o.text = appendObject(nil, fields, func(b []byte, child int) []byte {
		o.gaps = append(o.gaps, gap{len(b), child})
		return b
	})
}

// outlines has those met so far. Each place in a layout has its own, so the next key is mostly the one that came last time.
type outlines struct {
	empty *outline
	all   map[lastKey]*outline
	size  int // roughly, in bytes
}

// start gives the empty outline for a packet. Packets choose some keys, so it forgets all once there are too many.
func (o *outlines) start() *outline {
	const most = 8 << 20
	if o.empty == nil || o.size > most {
		*o = outlines{empty: new(outline), all: map[lastKey]*outline{}}
	}
	return o.empty
}

func (o *outlines) with(keys *outline, name, under string) *outline {
	if next := keys.next; next != nil && next.name == name && next.under == under {
		return next
	}
	key := lastKey{keys, name, under}
	keys.next = o.all[key]
	if keys.next == nil {
		keys.next = &outline{lastKey: key}
		o.all[key], o.size = keys.next, o.size+outlineSize+len(name)
	}
	return keys.next
}

const outlineSize = 256

func (o *outlines) within(keys *outline) *outline {
	if keys.within == nil {
		keys.within, o.size = new(outline), o.size+outlineSize
	}
	return keys.within
}
