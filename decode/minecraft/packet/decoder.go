package packet

import (
	"fmt"

	"brickshark/decode/wire"
)

// Packet is a decoded record. Writing one that was read exactly gives its payload again, unless Body is a *Part.
type Packet struct {
	Type
	Body wire.Layout // a pointer to one of this package's structs, or nil if the layout is not known
}

// Wire moves the payload. It needs Body to be set, also when reading.
func (p *Packet) Wire(c *wire.Codec) {
	id := p.ID
	c.Framing().VarInt("packetId", &id)
	if p.Body != nil {
		p.Body.Wire(c)
	}
}

// Marshal gives the payload of a layout of this package: its ID and its body.
func Marshal(body wire.Layout) ([]byte, error) {
	packetType, known := TypeOf(body)
	if !known {
		return nil, fmt.Errorf("%T is no Minecraft packet", body)
	}
	payload, _, err := wire.Encode(&Packet{Type: packetType, Body: body})
	if err != nil {
		return nil, fmt.Errorf("writing %s: %w", packetType, err)
	}
	return payload, nil
}

// Records is Marshal and then Store.
func Records(body wire.Layout) ([][]byte, error) {
	payload, err := Marshal(body)
	if err != nil {
		return nil, err
	}
	packetType, _ := TypeOf(body)
	return Store(packetType.State, packetType.Direction, payload)
}

// Decoder reads packets. It reuses one struct for each layout, so a result is valid until the next call. A copy of that
// struct may be kept, but its terrain and other large runs of bytes point into the data. The zero value is ready.
type Decoder struct {
	// ReuseLists is for a caller that keeps nothing but numbers and text. It is quicker, but the next call overwrites
	// the lists, metadata and NBT of a result, and of any copy.
	ReuseLists bool

	stock  wire.Stock
	codec  wire.Codec
	packet Packet
	part   Part
	bodies [maxLayouts]wire.Layout
}

// Decode reads the data of a record. The body of a record that holds a part of its packet is a *Part.
func (d *Decoder) Decode(data []byte) (*Packet, wire.Status) {
	packetType, form, _ := readHeader(data)
	if form == Plain && len(data) > 0 {
		return d.read(packetType, d.bodyFor(packetType), data[1:])
	}
	if form == Spread {
		d.part = Part{}
		return d.read(packetType, &d.part, data[1:])
	}
	_, payload, err := Load(data)
	if err != nil {
		d.codec.Read(nil)
		d.codec.Fail("storage", err.Error())
		d.packet = Packet{Type: packetType}
		return &d.packet, wire.Partial
	}
	return d.read(packetType, d.bodyFor(packetType), payload)
}

// DecodePayload is Decode for a packet that is not in a record.
func (d *Decoder) DecodePayload(state State, direction wire.Direction, payload []byte) (*Packet, wire.Status) {
	id, _ := readID(payload)
	packetType := Type{State: state, Direction: direction, ID: id}
	return d.read(packetType, d.bodyFor(packetType), payload)
}

func (d *Decoder) bodyFor(packetType Type) wire.Layout {
	known := entryFor(packetType)
	if known == nil {
		return nil
	}
	d.bodies[known.number] = known.renew(d.bodies[known.number])
	return d.bodies[known.number]
}

func (d *Decoder) read(packetType Type, body wire.Layout, payload []byte) (*Packet, wire.Status) {
	p, c := &d.packet, &d.codec
	p.Type, p.Body = packetType, body
	c.Read(payload)
	if d.ReuseLists {
		c.Reuse(&d.stock)
	}
	if len(payload) > MaxPayload {
		c.Fail("packetId", ErrTooLarge.Error())
	}
	p.Wire(c)
	return p, status(c, body)
}

func status(c *wire.Codec, body wire.Layout) wire.Status {
	switch {
	case c.OK() && body == nil:
		return wire.Unknown
	case c.OK() && c.Left() == 0 && c.Irregularity() == nil:
		return wire.Exact
	}
	return wire.Partial
}

// Failure is where the last Decode stopped, or nil. Its bit counts from the start of the payload.
func (d *Decoder) Failure() *wire.Failure { return d.codec.Failure() }

// Skim makes Describe prune its trees, until it is called with nil.
func (d *Decoder) Skim(s *wire.Skim) { d.codec.Skim(s) }

// Describe builds the field tree of a record's data. The fields of a deflated body all lie on the whole of it.
func (d *Decoder) Describe(data []byte) wire.Description {
	packetType, form, bodyAt := readHeader(data)
	p, c := &d.packet, &d.codec
	*p = Packet{Type: packetType, Body: d.bodyFor(packetType)}
	inflated, unreadable := data, error(nil)
	if form == Spread {
		d.part = Part{}
		p.Body = &d.part
	} else if form != Plain {
		var payload []byte
		_, payload, unreadable = Load(data)
		inflated = append(data[:1:1], payload...)
	}
	root := c.Describe(inflated)
	c.Reuse(&d.stock)
	c.Framing().U8("storage", new(uint8))
	if c.Detailing() {
		c.Last().Label = storageLabel(packetType, form)
	}
	if unreadable != nil {
		c.Fail("storage", unreadable.Error())
	}
	p.Wire(c)
	description := judge(c, root, p.Body)
	if form != Plain && form != Spread {
		root.Walk(func(f *wire.Field) {
			if f.End > 8*bodyAt {
				f.Start, f.End = min(f.Start, 8*bodyAt), 8*len(data)
			}
		})
	}
	return description
}

func storageLabel(packetType Type, form Form) string {
	label := packetType.State.String() + ", to the server"
	if packetType.Direction == wire.ToClient {
		label = packetType.State.String() + ", to the client"
	}
	switch form {
	case Deflated:
		label += ", deflated"
	case Spread:
		label += ", deflated and spread over several records"
	}
	return label
}

func judge(c *wire.Codec, root *wire.Field, body wire.Layout) wire.Description {
	description := wire.Description{Root: root, Status: status(c, body)}
	switch irregular := c.Irregularity(); {
	case !c.OK():
		description.NoteFailure(c)
	case body == nil:
		description.Cause, description.Problem = wire.NoLayout, "Minecraft 1.8 has no packet with this ID."
	case c.Left() > 0:
		description.NoteLeftOver(c)
	case irregular != nil:
		description.Cause = wire.Irregular
		description.Problem = fmt.Sprintf("The field %q, at bit %d, is not written as the game writes it: %s.",
			irregular.Field, irregular.Bit, irregular.Reason)
	}
	return description
}
