package wire

import (
	"encoding/binary"
	"math"
	"strconv"
)

// Vec3 is x, y, z; y is up.
type Vec3 [3]float32

// Quat is x, y, z, w, whatever the order on the wire.
type Quat [4]float32

// Identity is no rotation.
var Identity = Quat{0, 0, 0, 1}

// Bool8 is a boolean that takes a byte. It keeps the byte, since servers send other values than 0 and 1.
type Bool8 uint8

// Bit is a boolean of one bit. It returns the value, for fields that depend on it.
func (c *Codec) Bit(name string, v *bool) bool {
	if c.pos < c.quickEnd {
		*v = c.takeBit()
		return *v
	}
	start := c.pos
	c.kind = Plain
	switch {
	case !c.need(name, 1):
		*v = *v && c.mode != reading
		return false
	case c.mode == reading:
		*v = c.takeBit()
	case c.mode == writing:
		c.putBit(*v)
	}
	if c.tree != nil && c.showsNumber(name, 1, asNumber(*v)) {
		show(c, name, start, *v)
	}
	return *v
}

// Boolean is Bit as a field function, for Optional and List.
func (c *Codec) Boolean(name string, v *bool) { c.Bit(name, v) }

// Bool8 is a boolean of one byte.
func (c *Codec) Bool8(name string, v *Bool8) {
	integer(c, name, v, 8)
	Restate(c, name, *v != 0)
}

// U8 is an unsigned byte.
func (c *Codec) U8(name string, v *uint8) {
	if c.hasAligned(8) {
		*v = c.takeAlignedByte()
		return
	}
	integer(c, name, v, 8)
}

// I8 is a signed byte.
func (c *Codec) I8(name string, v *int8) {
	if c.hasAligned(8) {
		*v = int8(c.takeAlignedByte())
		return
	}
	integer(c, name, v, 8)
}

// U16 is an unsigned 16-bit integer.
func (c *Codec) U16(name string, v *uint16) { integer(c, name, v, 16) }

// I16 is a signed 16-bit integer.
func (c *Codec) I16(name string, v *int16) { integer(c, name, v, 16) }

// U32 is an unsigned 32-bit integer.
func (c *Codec) U32(name string, v *uint32) { integer(c, name, v, 32) }

// I32 is a signed 32-bit integer.
func (c *Codec) I32(name string, v *int32) { integer(c, name, v, 32) }

// U64 is an unsigned 64-bit integer.
func (c *Codec) U64(name string, v *uint64) { integer(c, name, v, 64) }

// I64 is a signed 64-bit integer.
func (c *Codec) I64(name string, v *int64) { integer(c, name, v, 64) }

// ObjectID is the ID of any object, a character included.
func (c *Codec) ObjectID(name string, v *int64) { integer(c.As(ObjectID), name, v, 64) }

// CharacterID is an object ID that is always a character's, or 0.
func (c *Codec) CharacterID(name string, v *int64) { integer(c.As(CharacterID), name, v, 64) }

// StoredID is the ID of a database row that is not a character.
func (c *Codec) StoredID(name string, v *int64) { integer(c.As(StoredID), name, v, 64) }

// LOT is the number of an object template.
func (c *Codec) LOT(name string, v *int32) { integer(c.As(LOT), name, v, 32) }

type integral interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int8 | ~int16 | ~int32 | ~int64
}

func integer[T integral](c *Codec, name string, v *T, bits int) {
	if c.pos+bits <= c.quickEnd {
		if bits == 64 {
			*v = T(c.take64())
		} else {
			*v = T(c.take(bits))
		}
		return
	}
	if c.editor != nil {
		if kind := c.takeKind(); kind != Plain {
			value := uint64(*v) // escapes, so plain integers do without
			c.editor.Integer(kind, &value)
			*v = T(value)
		}
		return
	}
	start := c.pos
	if !c.need(name, bits) {
		if c.mode == reading {
			*v = 0
		}
		return
	}
	*v = T(c.word(uint64(*v), bits))
	if c.tree != nil && c.showsNumber(name, bits, float64(*v)) {
		describeInteger(c, name, v, bits, start)
	}
}

func describeInteger[T integral](c *Codec, name string, v *T, bits, start int) {
	next, label := &c.tree.next, ""
	if next.names != nil && (!next.labelOnly || c.Detailing()) {
		label = next.names[int64(*v)]
	}
	isEnum := label != "" && !next.labelOnly
	switch {
	case isEnum:
		show(c, name, start, label+" ("+decimal(*v)+")")
	case bits == 64:
		show(c, name, start, decimal(*v))
	default:
		show(c, name, start, int64(*v))
	}
	if label != "" && !isEnum {
		c.Last().Label = label
	}
}

func decimal[T integral](v T) string {
	if v < 0 {
		return strconv.FormatInt(int64(v), 10)
	}
	return strconv.FormatUint(uint64(v), 10)
}

// F32 is a 32-bit float.
func (c *Codec) F32(name string, v *float32) {
	if c.pos+32 <= c.quickEnd {
		*v = math.Float32frombits(uint32(c.take(32)))
		return
	}
	start, value := c.pos, [1]float32{*v}
	if c.floats(name, value[:]) {
		show(c, name, start, float64(value[0]))
	}
	*v = value[0]
}

// F64 is a 64-bit float.
func (c *Codec) F64(name string, v *float64) {
	raw := math.Float64bits(*v)
	integer(c, name, &raw, 64)
	*v = math.Float64frombits(raw)
	Restate(c, name, *v)
}

// Vec3 is three floats.
func (c *Codec) Vec3(name string, v *Vec3) {
	if start := c.pos; c.floats(name, v[:]) {
		show(c, name, start, *v)
	}
}

// Quat is a rotation sent as x, y, z, w.
func (c *Codec) Quat(name string, v *Quat) {
	if start := c.pos; c.floats(name, v[:]) {
		show(c, name, start, *v)
	}
	if c.checking {
		c.Rotation(name, *v)
	}
}

// QuatW is a rotation sent as w, x, y, z.
func (c *Codec) QuatW(name string, v *Quat) {
	start, sent := c.pos, [4]float32{v[3], v[0], v[1], v[2]}
	describe := c.floats(name, sent[:])
	*v = Quat{sent[1], sent[2], sent[3], sent[0]}
	if describe {
		show(c, name, start, *v)
	}
	c.Rotation(name, *v)
}

// floats moves values as one field, and reports whether to describe it.
func (c *Codec) floats(name string, values []float32) bool {
	if end := c.pos + 32*len(values); end <= c.quickEnd || end <= c.skimEnd {
		i, at, shift, data := 0, c.pos>>3, uint(c.pos&7), c.data
		for ; i < len(values) && at+8 <= len(data); i, at = i+1, at+4 {
			values[i] = math.Float32frombits(uint32(realign(binary.LittleEndian.Uint64(data[at:at+8]), shift)))
		}
		for c.pos += 32 * i; i < len(values); i++ {
			values[i] = math.Float32frombits(uint32(c.take(32)))
		}
		return end > c.quickEnd && c.showsFloats(name, values)
	}
	c.kind = Plain
	if c.checking {
		c.checkFloats(name, values)
	}
	if !c.need(name, 32*len(values)) {
		if c.mode == reading {
			clear(values)
		}
		return false
	}
	for i := 0; i < len(values) && c.mode != visiting; i++ {
		values[i] = math.Float32frombits(uint32(c.word(uint64(math.Float32bits(values[i])), 32)))
	}
	return c.tree != nil && c.showsFloats(name, values)
}
