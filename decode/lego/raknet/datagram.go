// Package raknet reads and writes the datagrams of RakNet 3.25. It knows neither sockets nor time.
//
// A datagram of a connection is a bit stream with two optional halves: acknowledgements, then frames. A frame is a
// numbered message, or one part of a split one. Integers are little endian. Datagrams of one or two bytes are not
// framed: their first byte is a message ID.
package raknet

import "errors"

// The IDs of RakNet's own messages, which are their first bytes.
const (
	IDPing             = 0
	IDPong             = 3
	IDConnect          = 4
	IDKeyOffer         = 5
	IDKeyAnswer        = 6
	IDOpen             = 9
	IDOpened           = 10
	IDAccepted         = 14
	IDAttemptFailed    = 15
	IDAlreadyConnected = 16
	IDConnected        = 17
	IDFull             = 18
	IDGoodbye          = 19
	IDBanned           = 22
	IDWrongPassword    = 23
	IDFirstApplication = 25 // lower IDs concern the connection itself
)

// Reliability says whether a message is resent until it arrives, and how it is ordered on its channel.
type Reliability uint8

// An ordered message waits for those before it. A sequenced one is dropped once a later one has arrived.
const (
	Unreliable Reliability = iota
	UnreliableSequenced
	Reliable
	ReliableOrdered
	ReliableSequenced
)

// IsReliable reports whether the receiver acknowledges such a message.
func (r Reliability) IsReliable() bool { return r >= Reliable }

// IsSequenced reports whether a later message supersedes such a message.
func (r Reliability) IsSequenced() bool { return r == UnreliableSequenced || r == ReliableSequenced }

// HasChannel reports whether such a message has a channel and an index on it.
func (r Reliability) HasChannel() bool { return r == ReliableOrdered || r.IsSequenced() }

// Channels is how many independent orders a connection has.
const Channels = 32

// Upper bounds in bytes, for fitting frames into a datagram.
const (
	MaxHeaderSize      = 11 // both flags, both times and the count of ranges
	MaxRangeSize       = 9
	MaxFrameHeaderSize = 22
)

// ErrMalformed is the result of bytes that are not what they should be.
var ErrMalformed = errors.New("malformed RakNet datagram")

// Range acknowledges the frames numbered First to Last. It never wraps around.
type Range struct{ First, Last uint32 }

// Split places a frame in its message. Count is 0 if the frame is all of it.
type Split struct {
	ID           uint16
	Index, Count uint32
}

// Frame is a message, or a part of one.
type Frame struct {
	Number      uint32 // counts all frames of a direction; a resend keeps it
	Reliability Reliability
	Channel     uint8
	Index       uint32 // on the channel; ordered and sequenced messages count apart
	Split       Split
	Bits        int
	Data        []byte
}

// Datagram is one UDP payload of a connection, without encryption.
type Datagram struct {
	Echo   uint32 // with Acks: the latest Time heard, from which the peer sets its pace
	Acks   []Range
	Time   uint32 // with Frames: the sender's clock in milliseconds
	Frames []Frame
}

// Parse replaces d, reusing its slices. The frames point into data.
func (d *Datagram) Parse(data []byte) error {
	*d = Datagram{Acks: d.Acks[:0], Frames: d.Frames[:0]}
	r := bitReader{data: data}
	if r.flag() {
		d.Echo = r.number(4)
		for range r.packed(2) {
			single, first := r.flag(), r.number(4)
			last := first
			if !single {
				last = r.number(4)
			}
			if r.short || last < first {
				return ErrMalformed
			}
			d.Acks = append(d.Acks, Range{first, last})
		}
	}
	// A throttled peer ends its acknowledgements without the second flag.
	if r.left() > 0 && r.flag() {
		d.Time = r.number(4)
		for r.left() >= 8 {
			frame, valid := readFrame(&r)
			if !valid {
				return ErrMalformed
			}
			d.Frames = append(d.Frames, frame)
		}
	}
	if r.short || len(d.Acks)+len(d.Frames) == 0 {
		return ErrMalformed
	}
	return nil
}

func readFrame(r *bitReader) (f Frame, valid bool) {
	f.Number, f.Reliability = r.number(4), Reliability(r.bits(3))
	if f.Reliability.HasChannel() {
		f.Channel, f.Index = uint8(r.bits(5)), r.number(4)
	}
	if r.flag() {
		f.Split = Split{uint16(r.number(2)), r.packed(4), r.packed(4)}
		if f.Split.Index >= f.Split.Count {
			return f, false
		}
	}
	f.Bits = int(r.packed(2))
	f.Data = r.alignedBytes(byteCount(f.Bits))
	return f, !r.short && f.Bits > 0 && f.Reliability <= ReliableSequenced
}

// Append adds the datagram's bytes to out.
func (d *Datagram) Append(out []byte) []byte {
	w := bitWriter{data: out}
	if w.flag(len(d.Acks) > 0) {
		w.number(d.Echo, 4)
		w.packed(uint32(len(d.Acks)), 2)
		for _, acked := range d.Acks {
			single := w.flag(acked.First == acked.Last)
			w.number(acked.First, 4)
			if !single {
				w.number(acked.Last, 4)
			}
		}
	}
	if w.flag(len(d.Frames) > 0) {
		w.number(d.Time, 4)
		for i := range d.Frames {
			writeFrame(&w, &d.Frames[i])
		}
	}
	return w.data
}

func writeFrame(w *bitWriter, f *Frame) {
	w.number(f.Number, 4)
	w.bits(uint32(f.Reliability), 3)
	if f.Reliability.HasChannel() {
		w.bits(uint32(f.Channel), 5)
		w.number(f.Index, 4)
	}
	if w.flag(f.Split.Count > 0) {
		w.number(uint32(f.Split.ID), 2)
		w.packed(f.Split.Index, 4)
		w.packed(f.Split.Count, 4)
	}
	w.packed(uint32(f.Bits), 2)
	w.alignedBytes(f.Data)
}
