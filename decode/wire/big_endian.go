package wire

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// BigU16 is a big-endian unsigned 16-bit integer.
func (c *Codec) BigU16(name string, v *uint16) { bigInteger(c, name, v, 16) }

// BigI16 is a big-endian signed 16-bit integer.
func (c *Codec) BigI16(name string, v *int16) {
	if c.hasAligned(16) {
		*v = int16(binary.BigEndian.Uint16(c.data[c.pos>>3:]))
		c.pos += 16
		return
	}
	bigInteger(c, name, v, 16)
}

// BigI32 is a big-endian signed 32-bit integer.
func (c *Codec) BigI32(name string, v *int32) {
	if c.hasAligned(32) {
		*v = int32(binary.BigEndian.Uint32(c.data[c.pos>>3:]))
		c.pos += 32
		return
	}
	bigInteger(c, name, v, 32)
}

// BigI64 is a big-endian signed 64-bit integer.
func (c *Codec) BigI64(name string, v *int64) {
	if c.hasAligned(64) {
		*v = int64(binary.BigEndian.Uint64(c.data[c.pos>>3:]))
		c.pos += 64
		return
	}
	bigInteger(c, name, v, 64)
}

// BigF32 is a big-endian 32-bit float.
func (c *Codec) BigF32(name string, v *float32) {
	if c.checking {
		c.checkFloats(name, []float32{*v})
	}
	raw := int32(math.Float32bits(*v))
	c.BigI32(name, &raw)
	*v = math.Float32frombits(uint32(raw))
	Restate(c, name, float64(*v))
}

// BigF64 is a big-endian 64-bit float.
func (c *Codec) BigF64(name string, v *float64) {
	if c.checking {
		c.checkFloats(name, []float32{float32(*v)})
	}
	raw := int64(math.Float64bits(*v))
	c.BigI64(name, &raw)
	*v = math.Float64frombits(uint64(raw))
	Restate(c, name, *v)
}

// ByteBool is a boolean of one byte. Any byte but 0 is true, and one above 1 is an Irregularity.
func (c *Codec) ByteBool(name string, v *bool) {
	if c.hasAligned(8) && c.data[c.pos>>3] <= 1 {
		*v = c.takeAlignedByte() != 0
		return
	}
	var raw uint8
	if *v {
		raw = 1
	}
	c.U8(name, &raw)
	*v = raw != 0
	if raw > 1 {
		c.noteIrregular(name, c.pos-8, "it is a boolean that is neither 0 nor 1")
	}
	Restate(c, name, *v)
}

// hasAligned reports whether the codec is merely reading, at a byte boundary, and that many bits are left.
func (c *Codec) hasAligned(size int) bool { return c.pos+size <= c.quickEnd && c.pos&7 == 0 }

func bigInteger[T integral](c *Codec, name string, v *T, size int) {
	start := c.pos
	switch {
	case c.editor != nil:
		integer(c, name, v, size)
	case c.need(name, size):
		*v = T(c.bigWord(uint64(*v), size))
		if c.tree != nil && c.showsNumber(name, size, float64(*v)) {
			describeInteger(c, name, v, size, start)
		}
	case c.mode == reading:
		*v = 0
	}
}

// bigWord is word for a big-endian value.
func (c *Codec) bigWord(value uint64, size int) uint64 {
	reversed := c.word(bits.ReverseBytes64(value)>>(64-size), size)
	return bits.ReverseBytes64(reversed) >> (64 - size)
}

// otherCount is count for the widths that are not little-endian.
func (c *Codec) otherCount(name string, n int, width Width, entryBits int) int {
	start, size, count := c.pos, 32, uint64(n)
	if width == CountBig16 {
		size = 16
	}
	switch {
	case width == CountBig16 && c.hasAligned(size):
		count = uint64(binary.BigEndian.Uint16(c.data[c.pos>>3:]))
		c.pos += size
	case width == CountVar && c.hasAligned(8) && c.data[c.pos>>3] < 0x80:
		count = uint64(c.takeAlignedByte())
	case c.mode == writing && count>>size != 0:
		c.Fail(name, "there are more than the count can express")
	case width == CountVar:
		count = c.varWord(name, count, size)
	case c.need(name, size) && c.mode != visiting:
		count = c.bigWord(count, size)
	}
	if !c.failed && c.mode == reading && count*uint64(entryBits) > uint64(c.Left()) {
		c.pos = start
		c.Fail(name, reasonCount)
	}
	if c.failed {
		return 0
	}
	return int(count)
}
