package message

import "brickshark/decode/wire"

// padding is the bytes that align what follows, or nil if they were zero. Senders leave old memory in them.
type padding []byte

// align pads to a multiple of four bytes from the start of the message.
func (p *padding) align(c *wire.Codec) {
	if size := -c.Pos() / 8 & 3; c.Detailing() || !p.skipZeros(c, size) {
		p.wire(c, size)
	}
}

// skipZeros reports whether it has read that many zeros.
func (p *padding) skipZeros(c *wire.Codec, size int) bool {
	if !c.Reading() {
		return false
	}
	*p = nil
	if size == 0 {
		return true
	}
	unread := c.Unread()
	if !c.OK() || len(unread) < size || string(unread[:size]) != "\x00\x00\x00"[:size] {
		return false
	}
	c.SkipTo(c.Pos() + 8*size)
	return true
}

// wire writes as much of the padding as there is room for, since an edit may have moved it.
func (p *padding) wire(c *wire.Codec, size int) {
	switch {
	case c.Editing() && len(*p) > 0, c.Reading() && size > 0:
		c.Framing().Bytes("padding", (*[]byte)(p), size, wire.Junk)
	case size > 0:
		kept := []byte(*p)[:min(len(*p), size)]
		c.Framing().Bytes("padding", &kept, size, wire.Junk)
	}
}
