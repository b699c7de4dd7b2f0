package message

import (
	"brickshark/decode/wire"
)

// Message is a whole message: header, body and whatever follows. Writing one that was read gives the same bytes.
type Message struct {
	ID       ID
	Player   uint32      // to whom a game event is addressed
	Sequence uint32      // of a game event or action
	Body     wire.Layout // nil if the layout is not known
	Rest     wire.Rest

	opcode, number uint32 // as sent; the ID cannot hold every number
}

// New is an empty message to fill in and encode.
func New(id ID, direction wire.Direction) *Message {
	m := &Message{ID: id}
	if known := entryFor(id, direction); known != nil {
		m.Body = known.newBody()
	}
	return m
}

// Wire needs ID and Body to be set, also when reading.
func (m *Message) Wire(c *wire.Codec) {
	m.wireKnown(c)
	c.Rest(&m.Rest)
}

func (m *Message) wireKnown(c *wire.Codec) {
	c.Framing().Begin("header")
	m.wireHeader(c)
	c.End()
	if m.Body != nil {
		m.Body.Wire(c)
	}
}

func (m *Message) wireHeader(c *wire.Codec) {
	family := m.ID.Family()
	if family == Ordinary {
		family = familyOf(m.ID.Number()) // a header that is cut short
	}
	m.opcode = families[family].opcode
	if family != Ordinary {
		c.U32("opcode", &m.opcode)
	}
	if family == Event {
		characterID(c, "orderedObjectId", &m.Player)
	}
	if family == Event || family == Action {
		c.U32("orderedSequence", &m.Sequence)
	}
	if m.ID.Number() != oversize {
		m.number = m.ID.Number()
	}
	c.U32(families[family].numberField, &m.number)
}

// Decoder reads messages. It reuses one value for each layout, so a result is valid until the next call.
// The zero value is ready.
type Decoder struct {
	codec   wire.Codec
	message Message
	bodies  map[*entry]wire.Layout
}

func (d *Decoder) bodyFor(id ID, direction wire.Direction) wire.Layout {
	known := entryFor(id, direction)
	if known == nil {
		return nil
	}
	body, made := d.bodies[known]
	if !made {
		if d.bodies == nil {
			d.bodies = map[*entry]wire.Layout{}
		}
		body = known.newBody()
		d.bodies[known] = body
	}
	return body
}

// Decode reads a message. Failure says whether a partial one stopped early.
func (d *Decoder) Decode(data []byte, direction wire.Direction) (*Message, wire.Status) {
	d.codec.Read(data)
	status := d.readKnown(data, direction)
	d.codec.Rest(&d.message.Rest)
	return &d.message, status
}

// readKnown needs the codec to have been started on the data.
func (d *Decoder) readKnown(data []byte, direction wire.Direction) wire.Status {
	m, c, id := &d.message, &d.codec, Identify(data)
	*m = Message{ID: id, Body: d.bodyFor(id, direction)}
	m.wireKnown(c)
	switch {
	case c.OK() && m.Body == nil:
		return wire.Unknown
	case c.OK() && c.Left() < 8:
		return wire.Exact
	}
	return wire.Partial
}

// Failure is where the last Decode stopped, or nil.
func (d *Decoder) Failure() *wire.Failure { return d.codec.Failure() }

// Skim makes Describe prune its trees, until it is called with nil.
func (d *Decoder) Skim(s *wire.Skim) { d.codec.Skim(s) }

// Describe builds a message's field tree.
func (d *Decoder) Describe(data []byte, direction wire.Direction) wire.Description {
	c := &d.codec
	root := c.Describe(data)
	status := d.readKnown(data, direction)
	description := wire.Description{Root: root, Status: status}
	description.NoteFailure(c)
	switch {
	case status == wire.Unknown:
		description.Cause, description.Problem = wire.NoLayout, "The layout of this message is not known."
	case status == wire.Partial && c.OK():
		description.NoteLeftOver(c)
	}
	if status == wire.Partial && wire.HasKind(&d.message, wire.Secret) {
		hideBody(description.Root, 8*len(data))
	}
	return description
}
