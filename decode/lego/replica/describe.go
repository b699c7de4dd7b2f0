package replica

import (
	"encoding/hex"
	"fmt"
	"math/bits"
	"strconv"

	"brickshark/decode/wire"
)

// Decode reads again a packet that Read has seen, given the object that Read found for it. It changes nothing, and
// uses what later updates have shown about the object. If the packet is not exact, all after its header is in Rest;
// if even that does not read, the packet is nil.
func (t *Tracker) Decode(number int32, data []byte, length int) (*Packet, wire.Status) {
	status := t.decode(number, data, length)
	t.packet.Opaque = status != wire.Exact
	if t.packet.Opaque && !t.begin(data, length, false) {
		return nil, status
	}
	t.codec.Rest(&t.packet.Rest)
	return &t.packet, status
}

func (t *Tracker) decode(number int32, data []byte, length int) wire.Status {
	exact := t.begin(data, length, t.dialect.ExactBits)
	switch {
	case !exact:
	case t.packet.Op == Destruction:
		exact = t.codec.Left() < 8
	case number == NoObject:
		exact = false
	default:
		object := *t.Object(number)
		exact = t.update(&object)
	}
	if !exact {
		return wire.Partial
	}
	return wire.Exact
}

// Describe is Decode that builds a field tree, with DarkflameServer's markers for what did not read.
func (t *Tracker) Describe(number int32, data []byte, length int) wire.Description {
	// Nearly every packet fits its object's likeliest layout, and then it need not be read first to find one.
	if number != NoObject && t.Object(number).variants != noVariants && len(data) > 0 && Op(data[0]) != Destruction {
		t.take(data, length, t.dialect.ExactBits)
		t.packet.Layout = t.Layout(number)
		d := t.describe(number, data, length, wire.Exact)
		if t.codec.OK() && t.endsAt(t.codec.Pos()) {
			return d
		}
		d.Root.Release()
	}
	return t.describe(number, data, length, t.decode(number, data, length))
}

// describe needs the packet's Layout to be set.
func (t *Tracker) describe(number int32, data []byte, length int, status wire.Status) wire.Description {
	p, c := &t.packet, &t.codec
	d := wire.Description{Root: c.Describe(data), Status: status}
	p.wireStart(c)
	if !c.OK() {
		d.Root.Note("(did not read)", true)
		d.NoteFailure(c)
		return d
	}
	if number != NoObject && p.Op != Construction {
		if id := t.Object(number).ID; c.WantsNumber("objectID", id) {
			c.As(wire.ObjectID).Show("objectID", strconv.FormatInt(id, 10))
		}
		if lot := int64(t.Object(number).LOT); c.WantsNumber("lot", lot) {
			c.As(wire.LOT).Show("lot", lot)
		}
	}
	switch {
	case p.Op == Destruction:
		if status != wire.Exact {
			d.Root.Note("(unread bits)", int64(c.Left()))
			d.Cause, d.Problem = wire.LeftOver, fmt.Sprintf("%d bits follow the network ID.", c.Left())
		}
	case number == NoObject:
		d.Root.Note("(object not constructed in this capture)", true)
		d.Root.Note("(rest)", restText(data, c.Pos()))
		d.Cause = wire.NoConstruction
		d.Problem = "This connection was not sent the object's construction, which the layout of an update depends on."
	case t.Object(number).variants == noVariants:
		c.Nested("parentChild", &p.Family)
		d.Root.Note("(components need the game database)", true)
		d.Cause, d.Problem = wire.NeedsDatabase, "The components need the game's database: CDServer.sqlite or cdclient.fdb."
		d.NoteFailure(c)
	default:
		t.describeComponents(t.Object(number), data, &d)
		if d.Cause == wire.NoFit {
			t.explainMisfit(t.Object(number), data, length, &d)
		}
	}
	return d
}

func (t *Tracker) describeComponents(object *Object, data []byte, d *wire.Description) {
	c, p := &t.codec, &t.packet
	stop := c.Pos()
	c.Nested("parentChild", &p.Family)
	switch skim := c.Searching(); {
	case !c.OK():
		d.Root.Note("components", nil)
	case skim != nil && p.Op == Update:
		stop = t.skimComponents(skim, data)
	default:
		stop = p.wireComponents(c)
	}
	_, registered := t.registry.types(object.LOT)
	if !registered && p.Op == Construction {
		d.Root.Note("(LOT not in ComponentsRegistry)", true)
	}
	if d.Status == wire.Exact {
		t.noteAlternatives(object, d)
		return
	}
	d.Root.Note("(layout did not match)", true)
	d.Root.Note("(rest)", restText(data, stop))
	d.Problem = fmt.Sprintf("No list of components fits: the likeliest ends at bit %d of %d.", stop, len(data)*8)
	d.NoteFailure(c)
	d.Cause = wire.NoFit
	if !registered {
		d.Cause = wire.UnknownLOT
		d.Problem += fmt.Sprintf(" LOT %d is not in the game's database.", object.LOT)
	}
}

func (t *Tracker) explainMisfit(object *Object, data []byte, length int, d *wire.Description) {
	if t.packet.Op != Construction {
		if object.misfit {
			d.Problem += " The object's construction does not read either."
		}
		return
	}
	if change := t.nearMiss(object, data, length); change != "" {
		d.Root.Note("(near miss)", change)
		d.Problem += " " + change
	}
}

// noteAlternatives lists the other component lists that fit every packet of the object, by how they differ.
func (t *Tracker) noteAlternatives(object *Object, d *wire.Description) {
	const name = "(also fits)"
	if !t.codec.Wants(name) {
		return
	}
	chosen := t.packet.Layout
	var others wire.Field
	for rest := object.candidates; rest != 0; rest &= rest - 1 {
		other := t.variants[object.variants].layouts[bits.TrailingZeros64(rest)]
		differing := (chosen ^ other) &^ stockQuirks
		if differing != 0 && (t.packet.Op == Construction || differing&constructionOnly == 0) {
			others.Note(strconv.Itoa(len(others.Children)), chosen.difference(other))
		}
	}
	if others.Children != nil {
		d.Root.Children = append(d.Root.Children, &wire.Field{Name: name, Shape: wire.Array, Children: others.Children})
	}
}

// restText is the bits from start on: whole bytes as hex, then " +" and the last few as 0 and 1.
func restText(data []byte, start int) string {
	var c wire.Codec
	var whole []byte
	c.Read(data)
	c.Rewind(start)
	c.BytesToEnd("", &whole, wire.Plain)
	text := hex.EncodeToString(whole)
	if left := c.Left(); left > 0 {
		text += fmt.Sprintf(" +%0*b", left, data[len(data)-1]&(1<<left-1))
	}
	return text
}
