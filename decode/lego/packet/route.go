package packet

import (
	"slices"

	"brickshark/decode/wire"
)

// The wrappers.
var (
	IDClientRoute = IDOf(World, 21)
	IDWorldRoute  = IDOf(Chat, 48)
)

func init() {
	register[ClientRoute](World, 21, wire.ToServer)
	register[WorldRoute](Chat, 48, wire.EitherWay)
}

// ClientRoute is a request that the client's world is to pass on to the chat server. The packet inside lacks its
// first byte.
type ClientRoute struct {
	Size uint32 // of the packet inside; servers ignore it
	Routed
}

func (m *ClientRoute) Wire(c *wire.Codec) {
	c.U32("size", &m.Size)
	m.wire(c, wire.ToServer, true)
}

// WorldRoute is a whole packet that the chat server has a world pass on to one of its players.
type WorldRoute struct {
	Target int64
	Routed
}

func (m *WorldRoute) Wire(c *wire.Codec) {
	c.CharacterID("targetID", &m.Target)
	m.wire(c, wire.ToClient, false)
}

// Routed is the packet inside a wrapper, which takes the rest of it. JSON has its fields under "routedFields".
type Routed struct {
	Inner    Packet
	decoder  Decoder
	unopened bool // it is another wrapper, which may hide a secret
}

func (r *Routed) inner() *Packet { return &r.Inner }

func (r *Routed) wire(c *wire.Codec, direction wire.Direction, headless bool) {
	data := c.Unread()
	if c.Reading() {
		r.chooseLayout(c, data, direction, headless)
	}
	if r.unopened && c.Editing() {
		c.BytesToEnd("routedData", &data, wire.Secret)
	}
	if !c.OK() {
		return
	}
	c.Begin("routedFields")
	r.Inner.wireFrom(c, headless)
	c.End()
	if !c.Describing() {
		return
	}
	holdsSecret := false
	c.Last().Walk(func(f *wire.Field) { holdsSecret = holdsSecret || f.Kind == wire.Secret })
	c.Show("routed", r.Inner.ID.Name())
	if headless {
		c.Show("routedService", r.Inner.ID.Service().enumValue())
		c.Show("routedMessageID", int64(r.Inner.ID.Number()))
		c.Show("padding", int64(r.Inner.Padding))
		data = data[headerSize-1:]
	}
	if !holdsSecret {
		c.Show("routedData", data)
	}
}

func (r *Routed) chooseLayout(c *wire.Codec, data []byte, direction wire.Direction, headless bool) {
	if headless {
		data = slices.Concat([]byte{gamePacket}, data)
	}
	r.Inner, r.unopened = Packet{}, false
	switch id := Identify(data); {
	case len(data) == 0 || headless && len(data) < headerSize:
		c.Fail("routedFields", "the packet ends here")
	case id == IDClientRoute || id == IDWorldRoute:
		r.unopened = true
		c.As(wire.Secret).Fail("routedFields", "a wrapper inside a wrapper is not opened")
	default:
		inner, _ := r.decoder.Decode(data, direction)
		r.Inner = Packet{ID: id, Body: inner.Body}
	}
}
