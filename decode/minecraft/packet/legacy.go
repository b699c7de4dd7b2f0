package packet

import (
	"encoding/binary"
	"unicode/utf16"

	"brickshark/decode/wire"
)

// LegacyServerListPing is how a client from before 1.7 asks for the status. It is sent without a length.
type LegacyServerListPing struct {
	Payload  uint8
	PingHost []byte // from 1.6: a plugin message with the server's address
}

func (p *LegacyServerListPing) Wire(c *wire.Codec) {
	c.U8("payload", &p.Payload)
	if size := sizeToEnd(c, p.PingHost); size > 0 {
		c.View("pingHost", &p.PingHost, size, wire.Address)
	}
}

// LegacyKick answers a LegacyServerListPing. minecraft-data does not have it.
type LegacyKick struct {
	Status []byte // big-endian UTF-16: the version, the description and the numbers of players
}

func (p *LegacyKick) Wire(c *wire.Codec) {
	units := c.Count("status", len(p.Status)/2, wire.CountBig16)
	c.View("status", &p.Status, 2*units, wire.Typed)
	if c.Describing() {
		text := make([]uint16, len(p.Status)/2)
		for i := range text {
			text[i] = binary.BigEndian.Uint16(p.Status[2*i:])
		}
		c.Last().Value = string(utf16.Decode(text))
	}
}
