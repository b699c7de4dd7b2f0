package wire

// VarInt is a 32-bit integer in one to five bytes: seven bits in each, lowest first, and the top bit set if another
// follows. A negative number takes all five. One that is longer than it need be is an Irregularity.
func (c *Codec) VarInt(name string, v *int32) {
	if c.hasAligned(8) {
		switch next := c.data[c.pos>>3:]; {
		case next[0] < 0x80:
			*v, c.pos = int32(next[0]), c.pos+8
			return
		case len(next) > 1 && next[1] < 0x80 && next[1] != 0:
			*v, c.pos = int32(next[0]&0x7F)|int32(next[1])<<7, c.pos+16
			return
		}
	}
	varInteger(c, name, v, 32)
}

// VarLong is VarInt for 64 bits, in up to ten bytes.
func (c *Codec) VarLong(name string, v *int64) { varInteger(c, name, v, 64) }

func varInteger[T integral](c *Codec, name string, v *T, size int) {
	if c.editor != nil {
		integer(c, name, v, size)
		return
	}
	start := c.pos
	*v = T(c.varWord(name, uint64(*v)<<(64-size)>>(64-size), size))
	if c.tree != nil && !c.failed && c.showsNumber(name, size, float64(*v)) {
		describeInteger(c, name, v, size, start)
	}
}

// varWord moves a varint of that many bits.
func (c *Codec) varWord(name string, value uint64, size int) uint64 {
	switch {
	case c.mode == reading:
		return c.takeVarWord(name, size)
	case c.mode == writing && !c.failed:
		rest := value
		for ; rest >= 0x80; rest >>= 7 {
			c.putByte(byte(rest) | 0x80)
		}
		c.putByte(byte(rest))
	}
	return value
}

func (c *Codec) takeVarWord(name string, size int) (value uint64) {
	if c.failed {
		return 0
	}
	start, reason := c.pos, "the varint is too long"
	for shift := 0; shift < size; shift += 7 {
		if c.pos+8 > c.end {
			reason = reasonShort
			break
		}
		b := c.takeByte()
		value |= uint64(b&0x7F) << shift
		if b >= 0x80 {
			continue
		}
		if b == 0 && shift > 0 || b>>(size-shift) != 0 {
			c.noteIrregular(name, start, "it is a varint with bits to spare")
		}
		return value << (64 - size) >> (64 - size)
	}
	c.pos = start
	c.Fail(name, reason)
	return 0
}

// takeByte reads a byte that is known to be there.
func (c *Codec) takeByte() byte {
	if c.pos&7 != 0 {
		return byte(c.take(8))
	}
	return c.takeAlignedByte()
}

func (c *Codec) takeAlignedByte() byte {
	c.pos += 8
	return c.data[c.pos>>3-1]
}
