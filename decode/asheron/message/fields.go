package message

import "brickshark/decode/wire"

func objectID(c *wire.Codec, name string, v *uint32) { inHex(c.As(wire.ObjectID), name, v) }

func characterID(c *wire.Codec, name string, v *uint32) { inHex(c.As(wire.CharacterID), name, v) }

// inHex labels a number as the game's own tools print it.
func inHex(c *wire.Codec, name string, v *uint32) {
	c.U32(name, v)
	if c.Detailing() && *v != 0 {
		c.Last().Label = hexLabel(*v)
	}
}

// hexLabel is the format 0x%08X without fmt, which is slow for a label that nearly every message has.
func hexLabel(v uint32) string {
	label := []byte("0x00000000")
	for i := len(label) - 1; v != 0; i, v = i-1, v>>4 {
		label[i] = "0123456789ABCDEF"[v&15]
	}
	return string(label)
}

// boolean takes 32 bits, and keeps them.
func boolean(c *wire.Codec, name string, v *uint32) {
	c.U32(name, v)
	wire.Restate(c, name, *v != 0)
}

// labelled names the next field's value by an enum of the tables.
func labelled(c *wire.Codec, enum string) *wire.Codec {
	if c.Detailing() {
		c.Labelled(tables().shapes[enum].labels)
	}
	return c
}

// countFits fails if fewer bytes are left than a count has entries.
func countFits(c *wire.Codec, name string, count uint32) bool {
	if c.Reading() && uint64(count) > uint64(c.Left()/8) {
		c.Fail(name, "the count is more than the message can hold")
	}
	return c.OK()
}

// joinLast describes the last two fields, which began at start, as the second of them. The first must be framing.
func joinLast(c *wire.Codec, start int) {
	if c.Detailing() {
		c.Last().Start = start
		c.Unlist(1)
	}
}

// Packed is a number of up to 31 bits. It takes a u16, or two with the high half first and its top bit set.
type Packed struct {
	Value         uint32
	long          bool   // it took two where one would do
	first, second uint16 // as sent
}

func (p *Packed) wire(c *wire.Codec, name string, kind wire.Kind) {
	if c.Editing() {
		c.As(kind).U32(name, &p.Value)
		return
	}
	if !c.Reading() && p.Value>>31 != 0 {
		c.Fail(name, "the number is too large to pack")
	}
	start := c.Pos()
	p.first, p.second = uint16(p.Value), uint16(p.Value)
	if p.long || p.Value > 0x7FFF {
		p.first = 0x8000 | uint16(p.Value>>16)
	}
	c.As(kind).U16(name, &p.first)
	if p.first&0x8000 == 0 {
		p.Value, p.long = uint32(p.first), false
		return
	}
	c.Hide()
	c.As(kind).U16(name, &p.second)
	p.Value = uint32(p.first&0x7FFF)<<16 | uint32(p.second)
	p.long = p.Value <= 0x7FFF
	joinLast(c, start)
	wire.Restate(c, name, int64(p.Value))
}
