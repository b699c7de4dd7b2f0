package replica

import (
	"bytes"
	"math/bits"
)

// Most of a capture is updates, and most of those repeat work: a server sends the same bytes to everyone in a world,
// and after the physics an update is usually only presence bits that are not set. The fitter's packet still holds
// what those read to. All that is remembered here is forgotten when the packet is used in any other way.
type repeats struct {
	last       []byte // the update that the packet holds, or empty
	lastLength int
	lastLayout Layout

	blank     Layout         // the slots that hold what zeros read to
	blankBits [slotCount]int // and how many zeros that takes
}

func (r *repeats) forget() { r.last, r.blank = r.last[:0], 0 }

// sharingValues is the slots that read into the same fields as another.
const (
	sharingValues        = anyDestroyable | anyModel | anyItem
	anyItem       Layout = 1<<Item | 1<<stockItem | 1<<stockModelItem
)

// readSettled is Read for an exact update of an object whose layout is settled. It returns NoObject for all else.
func (t *Tracker) readSettled(link *Link, data []byte, length int) int32 {
	if len(data) < 3 || Op(data[0]) != Update {
		return NoObject
	}
	number := t.find(link, uint16(data[1])|uint16(data[2])<<8)
	if number == NoObject || !t.objects[number].settled {
		return NoObject
	}
	layout := t.Layout(number)
	if layout == t.lastLayout && length == t.lastLength && bytes.Equal(data, t.last) {
		return number
	}
	blank := t.blank
	if !t.begin(data, length, t.dialect.ExactBits) || !t.readFamily() || !t.readAroundBlanks(layout, blank) {
		return NoObject
	}
	t.last, t.lastLength, t.lastLayout = append(t.last, data...), length, layout
	return number
}

// lastZeros is the bit from which data has only zeros.
func lastZeros(data []byte) int {
	from := len(data) * 8
	for at := len(data) - 1; at >= 0 && from == 8*at+8; at-- {
		from -= bits.TrailingZeros8(data[at])
	}
	return from
}

// readAroundBlanks is read, but passes over the blank components among the zeros that end the packet.
func (f *fitter) readAroundBlanks(layout, blank Layout) bool {
	c, zerosFrom := &f.codec, lastZeros(f.data)
	f.packet.Layout = layout
	at := f.start
	for rest := layout &^ (stockQuirks | constructionOnly); rest != 0; rest &= rest - 1 {
		slot := rest.first()
		if at >= zerosFrom && blank.Has(slot) {
			at += f.blankBits[slot]
			if at > len(f.data)*8 {
				return false
			}
			continue
		}
		c.SkipTo(at)
		f.packet.wireComponent(c, slot)
		if !c.OK() {
			return false
		}
		blank &^= 1 << slot
		if sharingValues.Has(slot) {
			blank &^= sharingValues
		}
		if at >= zerosFrom {
			blank, f.blankBits[slot] = blank|1<<slot, c.Pos()-at
		}
		at = c.Pos()
	}
	f.blank = blank
	return f.endsAt(at)
}
