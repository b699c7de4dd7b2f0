package wire

// Opt is a value behind a presence bit. The bit is kept, because servers also send values equal to the default.
type Opt[T any] struct {
	Value T
	Set   bool
}

// Some is a value that is sent.
func Some[T any](value T) Opt[T] { return Opt[T]{Value: value, Set: true} }

// Flag is a presence bit that JSON does not show. It returns the bit.
func (c *Codec) Flag(name string, v *bool) bool {
	if c.pos < c.quickEnd {
		*v = c.takeBit()
		return *v
	}
	if c.pos < c.skimEnd {
		c.settle(leftOut)
		*v = c.takeBit()
		return *v
	}
	return c.Framing().Bit(name, v)
}

// More reports whether a part that a packet may end without is there: when reading, whether that many bits are left.
func (c *Codec) More(present *bool, bits int) bool {
	if c.mode == reading {
		*present = !c.failed && c.Left() >= bits
	}
	return *present
}

// Optional is a presence bit and then, if it is set, the field. An absent field is left out of JSON.
func Optional[T any](c *Codec, name string, o *Opt[T], field func(string, *T)) {
	if c.pos < c.quickEnd {
		if c.takeBit() {
			o.Set = true
			field(name, &o.Value)
		} else {
			*o = Opt[T]{}
		}
		return
	}
	if c.present(name, &o.Set) {
		field(name, &o.Value)
		c.joinPresence()
		return
	}
	if c.mode == reading {
		*o = Opt[T]{}
	}
	c.kind = Plain
	if c.tree != nil {
		c.tree.next = modifiers{}
	}
}

// Nullable is Optional for a field that JSON shows as null if it is absent.
func Nullable[T any](c *Codec, name string, o *Opt[T], field func(string, *T)) {
	Optional(c, name, o, field)
	switch {
	case o.Set:
	case c.Detailing():
		c.Last().Framing, c.Last().Value = false, nil // the presence bit stands for it
	default:
		c.Show(name, nil)
	}
}

// Default is a presence bit and then, if it is set, the field. An absent field has the given value, and shows it.
func Default[T any](c *Codec, name string, o *Opt[T], value T, field func(string, *T)) {
	if c.pos < c.quickEnd {
		o.Set = c.takeBit()
		if o.Set {
			field(name, &o.Value)
		} else {
			o.Value = value
		}
		return
	}
	if c.present(name, &o.Set) {
		field(name, &o.Value)
		c.joinPresence()
		return
	}
	if c.mode == reading {
		o.Value = value
	}
	c.kind = Plain
	if c.tree != nil {
		c.Unsent(func() { field(name, &o.Value) })
		c.joinPresence()
	}
}

// TextAs turns a form and kind into a field function, for Optional, Default and List.
func (c *Codec) TextAs(form Form, kind Kind) func(string, *Text) {
	return func(name string, t *Text) { c.Text(name, t, form, kind) }
}

// present is the presence bit of the one field or group that follows. Modifiers pass over it to that field.
func (c *Codec) present(name string, set *bool) bool {
	if c.editor != nil {
		return *set
	}
	if c.tree == nil {
		return c.Flag(name, set)
	}
	if c.pos < c.skimEnd {
		*set, c.skim.last = c.takeBit(), leftOut
		return *set
	}
	next := c.tree.next
	c.tree.next = modifiers{}
	present := c.Flag(name, set)
	c.tree.next = next
	return present
}

// joinPresence describes the last field and the presence bit before it as one.
func (c *Codec) joinPresence() {
	if !c.Detailing() {
		return
	}
	siblings := c.tree.open[len(c.tree.open)-1].Children
	c.Last().Start = siblings[len(siblings)-2].Start
	c.Unlist(1)
}

// Unsent describes fields with the values they have, as defaults that take no bits.
func (c *Codec) Unsent(fields func()) {
	if c.tree != nil {
		c.unsent(fields)
	}
}

func (c *Codec) unsent(fields func()) {
	if c.failed {
		return
	}
	parent, was, quickEnd, skimEnd := c.tree.open[len(c.tree.open)-1], c.mode, c.quickEnd, c.skimEnd
	first := len(parent.Children)
	c.mode, c.quickEnd, c.skimEnd = visiting, -1, 0
	fields()
	c.mode = was
	if !c.failed {
		c.quickEnd, c.skimEnd = quickEnd, skimEnd
	}
	for _, field := range parent.Children[first:] {
		field.Defaulted = true
	}
}
