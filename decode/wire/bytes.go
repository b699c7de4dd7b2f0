package wire

import "slices"

// Bytes is exactly n bytes. When writing, missing ones are zero.
func (c *Codec) Bytes(name string, v *[]byte, n int, kind Kind) {
	c.bytes(name, v, n, c.As(kind).pos)
}

// Blob is a count and then that many bytes.
func (c *Codec) Blob(name string, v *[]byte, count Width, kind Kind) {
	start := c.As(kind).pos
	c.bytes(name, v, c.count(name, len(*v), count, 8), start)
}

// BytesToEnd is every whole byte that is left.
func (c *Codec) BytesToEnd(name string, v *[]byte, kind Kind) {
	n := len(*v)
	if c.mode == reading {
		n = c.Left() / 8
	}
	c.Bytes(name, v, n, kind)
}

// View is Bytes without a copy, for runs that are large: what it reads may point into the packet.
func (c *Codec) View(name string, v *[]byte, n int, kind Kind) {
	start := c.As(kind).pos
	if c.mode != reading || !c.need(name, n*8) {
		// An editor may change bytes in place, which must not change the packet.
		if c.editor != nil && kind != Plain {
			*v = slices.Clone(*v)
		}
		c.bytes(name, v, n, start)
		return
	}
	*v = c.takeBytes(n)
	if c.tree != nil {
		c.leaf(name, start, *v)
	}
}

// FixedBytes is Bytes for an array. What an editor puts in its place is cut to its size, or filled with zeros.
func (c *Codec) FixedBytes(name string, v []byte, kind Kind) {
	if c.hasAligned(8 * len(v)) {
		copy(v, c.takeBytes(len(v)))
		return
	}
	value := slices.Clone(v)
	c.Bytes(name, &value, len(v), kind)
	clear(v[copy(v, value):])
}

// ByteArray is a fixed run of bytes that JSON shows as an array of numbers.
func (c *Codec) ByteArray(name string, v []byte, kind Kind) {
	c.As(kind).BeginArray(name)
	for i := range v {
		c.As(kind).U8("", &v[i])
	}
	c.End()
}

func (c *Codec) bytes(name string, v *[]byte, n, start int) {
	switch {
	case c.editor != nil:
		if kind := c.takeKind(); kind != Plain {
			c.editor.Bytes(kind, v)
		}
	case !c.need(name, n*8):
		if c.mode == reading {
			*v = nil
		}
		return
	case c.mode == reading:
		*v = c.takeCopy(n)
	case len(*v) > n:
		c.Fail(name, "the bytes are more than their field holds")
		return
	default:
		c.putBytes(*v)
		c.putZeros(name, n-len(*v))
	}
	if c.tree != nil {
		c.leaf(name, start, *v)
	}
}

// Rest is what follows the last field: padding, or bits that no layout explains.
type Rest struct {
	Bytes []byte
	Tail  uint8 // the last 0 to 7 bits, in its low bits
	Bits  uint8 // how many those are
}

// Rest takes every bit that is left, so that a packet is written back whole. Zero padding is not kept, since
// writing makes it again. It describes nothing, and reads nothing after a failure.
func (c *Codec) Rest(r *Rest) {
	switch {
	case c.mode == writing:
		c.putBytes(r.Bytes)
		for bit := r.Bits; bit > 0; bit-- {
			c.putBit(r.Tail>>(bit-1)&1 != 0)
		}
	case c.mode != reading:
	case c.failed || c.OnlyPaddingLeft():
		*r = Rest{}
	default:
		*r = Rest{Bytes: c.takeCopy(c.Left() / 8)}
		r.Bits = uint8(c.Left())
		r.Tail = c.data[len(c.data)-1] & (1<<r.Bits - 1)
		c.pos = c.end
	}
}
