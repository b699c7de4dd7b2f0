package replica

import "brickshark/decode/wire"

// fitter reads one packet with any number of layouts.
type fitter struct {
	codec  wire.Codec
	packet Packet
	data   []byte
	start  int // where the components begin
	end    int // the packet's true length in bits, or 0 if it may have been rounded up
	search
	repeats
	unwanted unwantedBlanks
	fitted   *fitted
}

// begin reads a packet up to its family block, and reports whether it got there.
func (f *fitter) begin(data []byte, length int, exactBits bool) bool {
	f.take(data, length, exactBits)
	f.codec.Read(data)
	f.packet.wireStart(&f.codec)
	return f.codec.OK()
}

// take is begin without the reading.
func (f *fitter) take(data []byte, length int, exactBits bool) {
	f.forget()
	f.data, f.end, f.packet.Layout = data, 0, 0
	if exactBits || length%8 != 0 {
		f.end = length
	}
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
