package wire

import (
	"strconv"
	"strings"
)

// Shape is how a field holds its content.
type Shape uint8

// The shapes of field.
const (
	Leaf   Shape = iota
	Object       // named children
	Array        // children in order
)

// Field is one node of a described packet.
type Field struct {
	Name  string
	Kind  Kind
	Shape Shape
	// Value is nil, bool, int64, float64, string, Vec3, Quat or []byte; 64-bit integers are decimal strings.
	// On a group it is a summary, which stands for the children in JSON.
	Value      any
	Label      string // what a number means, where JSON shows the bare number
	Start, End int    // bits of the packet; equal for a value that is not on the wire
	Children   []*Field

	Framing   bool   // on the wire but left out of JSON: counts, presence bits, padding, secrets
	Defaulted bool   // not sent, so this is the default
	Failed    bool   // reading stopped at or inside this field
	Under     string // dotted path of the JSON object that holds it, where that is not its parent
	Tag       string // JSON shows the group as {Tag: Name, "fields": {...}}

	arena *arena // of a root
}

// Note adds a value that was not read from the packet.
func (f *Field) Note(name string, value any) {
	f.Children = append(f.Children, &Field{Name: name, Value: value})
}

// Child finds a child by name, or returns nil.
func (f *Field) Child(name string) *Field {
	for _, child := range f.Children {
		if child.Name == name {
			return child
		}
	}
	return nil
}

// Walk visits f and everything below it, parents first.
func (f *Field) Walk(visit func(*Field)) {
	visit(f)
	for _, child := range f.Children {
		child.Walk(visit)
	}
}

type treeBuilder struct {
	open    []*Field
	ignored int // groups begun after the failure
	next    modifiers
}

// modifiers apply to the next field only.
type modifiers struct {
	kind      Kind
	names     Names
	labelOnly bool
	framing   bool
	under     string
}

func (t *treeBuilder) start(root *Field) {
	t.open, t.ignored, t.next = append(t.open[:0], root), 0, modifiers{}
}

func (t *treeBuilder) add(name string, start, end int) *Field {
	parent, next := t.open[len(t.open)-1], t.next
	if name == "" && parent.Shape == Array {
		name = strconv.Itoa(len(parent.Children))
	}
	root := t.open[0]
	if root.arena == nil {
		root.arena = arenas.Get().(*arena)
	}
	field := root.arena.addChild(parent)
	field.Name, field.Start, field.End = name, start, end
	field.Kind, field.Under, field.Framing = next.kind, next.under, next.framing || next.kind == Secret
	t.next = modifiers{}
	return field
}

// fail marks the open groups, and returns the path of the field. That field takes the rest of the packet with its
// kind, so that a secret which is cut short is still masked.
func (t *treeBuilder) fail(name string, start, end int) string {
	field := t.add(name, start, end)
	field.Framing, field.Failed = true, true
	var path []string
	for _, group := range t.open[1:] {
		group.Failed = true
		path = append(path, group.Name)
	}
	return strings.Join(append(path, field.Name), ".")
}

// As gives the next field a kind.
func (c *Codec) As(kind Kind) *Codec {
	if c.tree != nil {
		c.tree.next.kind = kind
	}
	c.kind = kind
	return c
}

// Enum shows the next field, an integer, as "NAME (n)".
func (c *Codec) Enum(names Names) *Codec {
	if c.tree != nil {
		c.tree.next.names = names
	}
	return c
}

// Labelled names the value of the next field, an integer, in the page but keeps it a number in JSON.
func (c *Codec) Labelled(names Names) *Codec {
	if c.tree != nil {
		c.tree.next.names, c.tree.next.labelOnly = names, true
	}
	return c
}

// Framing leaves the next field out of JSON.
func (c *Codec) Framing() *Codec {
	if c.tree != nil {
		c.tree.next.framing = true
	}
	return c
}

// Under puts the next field into a nested JSON object, for JSON whose nesting does not follow the wire.
func (c *Codec) Under(path string) *Codec {
	if c.tree != nil {
		c.tree.next.under = path
	}
	return c
}

func (c *Codec) leaf(name string, start int, value any) {
	switch {
	case !c.bypassesTree():
		c.tree.leaf(name, start, c.pos, value)
	case c.hides():
		c.settle(leftOut)
	case c.transcribing():
		c.transcribe(name, value)
	default:
		c.leafPruned(name, start, value)
	}
}

func (t *treeBuilder) leaf(name string, start, end int, value any) {
	if field := t.add(name, start, end); field.Kind != Secret {
		field.Value = value
	}
}

// Show describes a value that is derived from others and takes no bits.
func (c *Codec) Show(name string, value any) {
	c.kind = Plain
	if c.tree != nil && !c.failed {
		c.leaf(name, c.pos, value)
	}
}

// Last is the field or group that was just described. Call it only after Describing or Detailing.
func (c *Codec) Last() *Field {
	siblings := c.tree.open[len(c.tree.open)-1].Children
	return siblings[len(siblings)-1]
}

// Unlist removes that many fields from before the last one, which has taken over their bits.
func (c *Codec) Unlist(n int) {
	parent := c.tree.open[len(c.tree.open)-1]
	last := len(parent.Children) - 1
	parent.Children = append(parent.Children[:last-n], parent.Children[last])
}

// Begin opens a group of named fields, which End closes.
func (c *Codec) Begin(name string) {
	c.kind = Plain
	if c.tree != nil {
		c.begin(name, Object, "")
	}
}

// BeginArray opens a group of fields with empty names, which End closes.
func (c *Codec) BeginArray(name string) {
	c.kind = Plain
	if c.tree != nil {
		c.begin(name, Array, "")
	}
}

// BeginTagged opens an array's entry that JSON shows as {tag: name, "fields": {...}}.
func (c *Codec) BeginTagged(tag, name string) {
	if c.tree != nil {
		c.begin(name, Object, tag)
	}
}

func (c *Codec) begin(name string, shape Shape, tag string) {
	switch {
	case c.failed:
		c.tree.ignored++
	case c.skim == nil:
		c.tree.begin(name, shape, tag, c.pos)
	case c.bypassesTree() && c.hides():
		c.beginHidden()
	case c.transcribing():
		c.beginTranscribed(name, shape, tag)
	default:
		c.beginPruned(name, shape, tag)
	}
}

func (t *treeBuilder) begin(name string, shape Shape, tag string, pos int) {
	group := t.add(name, pos, pos)
	group.Shape, group.Tag = shape, tag
	t.open = append(t.open, group)
}

// End closes the innermost group.
func (c *Codec) End() {
	if c.tree != nil {
		c.endGroup()
	}
}

func (c *Codec) endGroup() {
	switch {
	case c.tree.ignored > 0:
		c.tree.ignored--
	case c.skim == nil:
		c.tree.end(c.pos)
	case c.skim.hidden > 0:
		c.endHidden()
	case c.transcribing():
		c.endTranscribed()
	default:
		c.endPruned()
	}
}

func (t *treeBuilder) end(pos int) {
	t.open[len(t.open)-1].End = pos
	t.open = t.open[:len(t.open)-1]
}

// Embedded reads fields from data that was unpacked from the bits between start and here, such as an inflated
// block. They are described as lying on all of those bits. It fails unless layout reads data exactly.
func (c *Codec) Embedded(name string, data []byte, start int, layout func(*Codec)) {
	if c.failed {
		return
	}
	var inner Codec
	if !c.Describing() {
		inner.Read(data)
		layout(&inner)
	} else {
		root, parent := inner.Describe(data), c.tree.open[len(c.tree.open)-1]
		layout(&inner)
		root.Walk(func(f *Field) { f.Start, f.End = start, c.pos })
		parent.Children = append(parent.Children, root.Children...)
	}
	if inner.failed {
		c.Fail(name, "what it holds "+inner.failure.Error())
	} else if inner.Left() >= 8 {
		c.Fail(name, "what it holds has bytes left over")
	}
}
