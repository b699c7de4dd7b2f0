package packet

import (
	"brickshark/decode/recent"
	"brickshark/decode/wire"
)

// Packet is a whole packet: header, body and whatever follows. Writing one that was read gives the same bytes.
type Packet struct {
	ID      ID
	Padding uint8
	Object  int64       // the object that a game message is addressed to
	Body    wire.Layout // nil if the layout is not known
	Rest    wire.Rest
}

// Wire needs ID and Body to be set, also when reading.
func (p *Packet) Wire(c *wire.Codec) {
	p.wireKnown(c)
	c.Rest(&p.Rest)
}

func (p *Packet) wireKnown(c *wire.Codec) { p.wireFrom(c, false) }

// wireFrom leaves out the first byte of a headless packet.
func (p *Packet) wireFrom(c *wire.Codec, headless bool) {
	if p.ID.Service() == Nothing {
		return
	}
	c.Framing().Begin("header")
	p.wireHeader(c, headless)
	c.End()
	if p.Body != nil {
		p.Body.Wire(c)
	}
}

func (p *Packet) wireHeader(c *wire.Codec, headless bool) {
	first, service, number := uint8(gamePacket), uint16(p.ID.Service()), p.ID.Number()
	if p.ID.Service() == RakNet {
		first = uint8(number)
		c.U8("raknetID", &first)
		return
	}
	if !headless {
		c.U8("raknetID", &first)
	}
	c.Enum(serviceNames).U16("service", &service)
	c.U32("packetID", &number)
	c.As(wire.Junk).U8("padding", &p.Padding)
	if message, isMessage := p.ID.Message(); isMessage || p.ID.isEnvelope() {
		c.ObjectID("object", &p.Object)
		c.U16("messageID", &message)
	}
}

// Decoder reads packets. It reuses one value for each layout, so a result is valid until the next call.
// The zero value is ready.
type Decoder struct {
	codec  wire.Codec
	packet Packet
	bodies *recent.Map[[]wire.Layout] // by ID and direction
}

func (d *Decoder) bodiesFor(id ID, direction wire.Direction) []wire.Layout {
	if d.bodies == nil {
		d.bodies = new(recent.Map[[]wire.Layout])
	}
	key := uint64(id)<<1 | uint64(direction>>1)
	bodies := d.bodies.Get(key)
	if bodies != nil {
		return bodies
	}
	for _, registration := range layoutsFor(id, direction) {
		bodies = append(bodies, registration.New())
	}
	if bodies != nil {
		d.bodies.Set(key, bodies)
	}
	return bodies
}

// read is wireKnown, less the part of a game packet's header that Identify has read.
func (d *Decoder) read(data []byte, body wire.Layout) {
	p, c := &d.packet, &d.codec
	p.Body = body
	c.Read(data)
	if body == nil || p.ID.Service() >= RakNet || p.ID.isEnvelope() {
		p.wireKnown(c)
		return
	}
	p.Padding = data[headerSize-1]
	if _, isMessage := p.ID.Message(); isMessage {
		p.Object = Addressee(data)
		c.SkipTo(8 * envelopeSize)
	} else {
		c.SkipTo(8 * headerSize)
	}
	body.Wire(c)
}

// Decode reads a packet with the first of its layouts that leaves less than a byte. Failing that it takes the
// first that reads at all, and then the first. Failure says whether that one stopped early.
func (d *Decoder) Decode(data []byte, direction wire.Direction) (*Packet, wire.Status) {
	p, c := &d.packet, &d.codec
	p.ID, p.Padding, p.Object = Identify(data), 0, 0
	var best wire.Layout
	bestReads := false
	for _, body := range d.bodiesFor(p.ID, direction) {
		d.read(data, body)
		if c.OK() && c.Left() < 8 {
			c.Rest(&p.Rest)
			return p, wire.Exact
		}
		if best == nil || c.OK() && !bestReads {
			best, bestReads = body, c.OK()
		}
	}
	d.read(data, best)
	c.Rest(&p.Rest)
	if best == nil && c.OK() {
		return p, wire.Unknown
	}
	return p, wire.Partial
}

// Failure is where the last Decode stopped, or nil.
func (d *Decoder) Failure() *wire.Failure { return d.codec.Failure() }

// Skim makes Describe prune its trees, until it is called with nil.
func (d *Decoder) Skim(s *wire.Skim) { d.codec.Skim(s) }

// Describe builds a packet's field tree.
func (d *Decoder) Describe(data []byte, direction wire.Direction) wire.Description {
	p, c := &d.packet, &d.codec
	// Nearly every packet fits its first layout, and then it need not be read first to find one.
	p.ID, p.Padding, p.Object = Identify(data), 0, 0
	if bodies := d.bodiesFor(p.ID, direction); bodies != nil {
		root := c.Describe(data)
		p.Body = bodies[0]
		p.wireKnown(c)
		if c.OK() && c.Left() < 8 {
			return wire.Description{Root: root, Status: wire.Exact}
		}
		root.Release()
	}
	_, status := d.Decode(data, direction)
	description := wire.Description{Root: c.Describe(data), Status: status}
	p.wireKnown(c)
	description.NoteFailure(c)
	switch {
	case status == wire.Unknown:
		description.Cause, description.Problem = wire.NoLayout, "The layout of this packet is not known."
	case status == wire.Partial && c.OK():
		description.NoteLeftOver(c)
		if wrapper, isWrapper := p.Body.(interface{ inner() *Packet }); isWrapper && wrapper.inner().Body == nil {
			description.Cause, description.Problem = wire.NoLayout, "The layout of the packet inside is not known."
		}
	}
	return description
}
