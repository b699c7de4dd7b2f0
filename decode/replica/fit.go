package replica

import (
	"math/bits"

	"brickshark/decode/wire"
)

// fitter finds the layouts that read a packet exactly.
type fitter struct {
	codec   wire.Codec
	packet  Packet
	data    []byte
	start   int // where the components begin
	end     int // the packet's true length in bits, or 0 if it may have been rounded up
	steps   [slotCount][]step
	stepped Layout // the slots whose steps are those of this packet
	repeats
}

// step remembers where a component that starts at a bit ends, or -1. Variants share most of their steps.
type step struct{ start, end int }

// begin reads a packet up to its family block, and reports whether it got there.
func (f *fitter) begin(data []byte, length int, exactBits bool) bool {
	f.forget()
	f.data, f.end, f.packet.Layout = data, 0, 0
	if exactBits || length%8 != 0 {
		f.end = length
	}
	f.codec.Read(data)
	f.packet.wireStart(&f.codec)
	return f.codec.OK()
}

func (f *fitter) readFamily() bool {
	f.packet.Family.Wire(&f.codec)
	f.start = f.codec.Pos()
	return f.codec.OK()
}

func (f *fitter) endsAt(bit int) bool {
	if f.end != 0 && bit != f.end {
		return false
	}
	f.codec.Rewind(bit)
	return f.codec.OnlyPaddingLeft()
}

// read decodes the components with a layout, and reports whether that was exact.
func (f *fitter) read(layout Layout) bool {
	f.packet.Layout = layout
	f.codec.Rewind(f.start)
	f.packet.wireComponents(&f.codec)
	return f.codec.OK() && f.endsAt(f.codec.Pos())
}

// readEitherQuirks is read, and for pets and platforms then the other way of writing them: servers between stock
// and the capture branch's latest mix the two.
func (f *fitter) readEitherQuirks(layout Layout) bool {
	if f.read(layout) {
		return true
	}
	if layout&LayoutOf(Pet, MovingPlatform) == 0 {
		return false
	}
	return f.read(layout^stockQuirks) || f.read(layout)
}

// fits is read without keeping the values, and without reading the same component at the same bit twice.
func (f *fitter) fits(layout Layout) bool {
	f.packet.Layout = layout
	at := f.start
	for rest := layout &^ stockQuirks; rest != 0 && at >= 0; rest &= rest - 1 {
		slot := rest.first()
		if !f.stepped.Has(slot) {
			f.stepped, f.steps[slot] = f.stepped|1<<slot, f.steps[slot][:0]
		}
		steps, i := f.steps[slot], 0
		for i < len(steps) && steps[i].start != at {
			i++
		}
		if i < len(steps) {
			at = steps[i].end
		} else {
			at = f.step(slot, at)
		}
	}
	return at >= 0 && f.endsAt(at)
}

func (f *fitter) step(slot Slot, start int) int {
	end := -1
	f.codec.Rewind(start)
	if f.packet.wireComponent(&f.codec, slot); f.codec.OK() {
		end = f.codec.Pos()
	}
	f.steps[slot] = append(f.steps[slot], step{start, end})
	return end
}

// narrow returns those of the candidates, a set of indices into layouts, that fit.
func (f *fitter) narrow(layouts []Layout, candidates uint64) uint64 {
	for attempt := range 3 {
		var quirks Layout
		switch attempt {
		case 1:
			quirks = stockQuirks
		case 2: // one record of a capture can be rounded, for instance after an edit
			if f.end == 0 || f.end%8 != 0 {
				return 0
			}
			f.end = 0
		}
		f.stepped = 0
		var fitting uint64
		for rest := candidates; rest != 0; rest &= rest - 1 {
			if i := bits.TrailingZeros64(rest); f.fits(layouts[i] ^ quirks) {
				fitting |= 1 << i
			}
		}
		if fitting != 0 {
			return fitting
		}
	}
	return 0
}
