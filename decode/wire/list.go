package wire

// Width is the size of a count in bits, or one of the other ways to send it.
type Width uint8

// The sizes of count.
const (
	Count8  Width = 8
	Count16 Width = 16
	Count32 Width = 32

	CountVar   Width = 1 // a VarInt
	CountBig16 Width = 2 // big-endian
	CountBig32 Width = 3
)

// count moves the count in front of entries that take at least entryBits each, and checks it against what is left.
func (c *Codec) count(name string, n int, width Width, entryBits int) int {
	if width < Count8 {
		return c.otherCount(name, n, width, entryBits)
	}
	if !c.need(name, int(width)) {
		return 0
	}
	if c.mode == writing && uint64(n)>>width != 0 {
		c.Fail(name, "there are more than the count can express")
		return 0
	}
	start := c.pos
	n = int(c.word(uint64(n), int(width)))
	if c.mode == reading && n*entryBits > c.Left() {
		c.pos = start
		c.Fail(name, reasonCount)
		return 0
	}
	return n
}

// Count is the count in front of entries that take a byte or more each, for a layout that reads them itself. It has no
// field of its own. The result is n unless reading, and 0 after a failure.
func (c *Codec) Count(name string, n int, width Width) int { return c.count(name, n, width, 8) }

// List is a count and then that many entries. Reading reuses the slice's storage.
func List[T any](c *Codec, name string, list *[]T, width Width, entry func(string, *T)) {
	start := c.pos
	n := c.count(name, len(*list), width, 1)
	Counted(c, name, list, n, entry)
	if c.Detailing() {
		c.Last().Start = start
	}
}

// Counted is n entries, where n was sent earlier. The list grows only as entries are read, so a false count costs
// no memory.
func Counted[T any](c *Codec, name string, list *[]T, n int, entry func(string, *T)) {
	c.BeginArray(name)
	if c.mode == reading {
		*list = (*list)[:0]
	}
	for i := 0; i < n && !c.failed; i++ {
		if c.mode == reading {
			*list = append(*list, *new(T))
		}
		entry("", &(*list)[i])
	}
	c.End()
}

// Chain is entries with a 1 bit before each and a 0 bit after the last.
func Chain[T any](c *Codec, name string, list *[]T, entry func(string, *T)) {
	c.BeginArray(name)
	if c.mode == reading {
		*list = (*list)[:0]
	}
	for i := 0; ; i++ {
		if more := i < len(*list); !c.present("", &more) {
			break
		}
		if c.mode == reading {
			*list = append(*list, *new(T))
		}
		entry("", &(*list)[i])
		c.joinPresence()
	}
	c.End()
}

// Each is a fixed number of entries.
func Each[T any](c *Codec, name string, values []T, entry func(string, *T)) {
	c.BeginArray(name)
	for i := range values {
		entry("", &values[i])
	}
	c.End()
}

// Struct is the field function of a type with a layout of its own, shown as an object.
func Struct[T any, P LayoutOf[T]](c *Codec) func(string, *T) {
	return func(name string, v *T) { c.Nested(name, P(v)) }
}

// ListOf turns an entry's field function into that of a list, for Optional and Default.
func ListOf[T any](c *Codec, width Width, entry func(string, *T)) func(string, *[]T) {
	return func(name string, list *[]T) { List(c, name, list, width, entry) }
}

// ChainOf turns an entry's field function into that of a chain, for Optional.
func ChainOf[T any](c *Codec, entry func(string, *T)) func(string, *[]T) {
	return func(name string, list *[]T) { Chain(c, name, list, entry) }
}

// Nested is a layout shown as an object.
func (c *Codec) Nested(name string, layout Layout) {
	c.Begin(name)
	layout.Wire(c)
	c.End()
}
