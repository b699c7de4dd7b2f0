package pcap

import (
	"encoding/binary"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/tcpassembly"

	"brickshark/bundle/format"
)

// Segments behind a hole wait for it to be filled. They stop waiting when the other end has acknowledged the hole, since
// then only the capture lost it, or when they have waited too long or are too many.
const (
	reorderTime = 50 * time.Millisecond // by which an acknowledgement may be captured ahead of its bytes
	resendTime  = 30 * time.Second

	// gopacket's pages have up to 1,900 bytes.
	maxWaitingPages      = 4096
	maxWaitingPagesOfAll = 16_384

	maxJump = 64 << 20 // a sequence number that is further off is of another connection
)

// half is one direction of a connection. Its offsets count bytes from the first that is known, and do not wrap.
type half struct {
	of    *connection
	side  int
	first uint32 // the sequence number at offset 0

	begun, sawSYN, sawFIN bool
	assembling            bool // the assembler knows it

	delivered int64
	sent      int64 // the end of the furthest segment
	acked     int64

	lastTime    time.Time // of what was delivered
	lastSeen    time.Time // of a segment or its acknowledgement
	giveUpAfter time.Time // zero while there is no hole
}

// halfFactory hands the assembler the half that is being opened.
type halfFactory struct{ next *half }

func (f *halfFactory) New(_, _ gopacket.Flow) tcpassembly.Stream { return f.next }

func (h *half) begin(seq uint32) {
	if !h.begun {
		h.first, h.begun = seq, true
	}
}

func (h *half) offsetOf(seq uint32) int64 {
	return h.sent + int64(int32(seq-h.first-uint32(h.sent)))
}

func (h *half) isNear(offset int64) bool { return offset > h.sent-maxJump && offset < h.sent+maxJump }

// fits is false for a segment of a later connection between the same ports.
func (h *half) fits(f *format.Frame) bool {
	switch {
	case !h.begun:
		return !f.TCP.SYN || f.TCP.ACK || h.of.halves[1-h.side].sent == 0
	case f.TCP.SYN:
		return f.TCP.Seq+1 == h.first
	}
	return h.isNear(h.offsetOf(f.TCP.Seq))
}

func (h *half) isComplete() bool { return h.sawFIN && h.delivered >= h.sent }

func (h *half) acknowledge(ack uint32, now time.Time) {
	offset := h.offsetOf(ack)
	if !h.begun || !h.isNear(offset) || offset <= h.acked {
		return
	}
	h.acked, h.lastSeen = offset, now
	if h.acked > h.delivered {
		h.waitNoLongerThan(now.Add(reorderTime))
	}
}

func (h *half) waitNoLongerThan(end time.Time) {
	if h.giveUpAfter.IsZero() || end.Before(h.giveUpAfter) {
		h.giveUpAfter = end
	}
}

func (s *Streams) addSegment(h *half, f *format.Frame) {
	seq := f.TCP.Seq
	if f.TCP.SYN {
		seq++
		h.sawSYN = true
	} else if f.TCP.RST || f.Datagram.Size == 0 && !f.TCP.FIN {
		return
	}
	h.begin(seq)
	offset := h.offsetOf(seq)
	h.sent, h.sawFIN, h.lastSeen = max(h.sent, offset+int64(f.Datagram.Size)), h.sawFIN || f.TCP.FIN, s.now
	if h.of.receiver == nil || len(f.Datagram.Payload) == 0 || offset+int64(len(f.Datagram.Payload)) <= h.delivered {
		return
	}
	segment := layers.TCP{Seq: seq, BaseLayer: layers.BaseLayer{Payload: f.Datagram.Payload}}
	s.assemble(h, segment, !h.giveUpAfter.IsZero() && s.now.After(h.giveUpAfter))
	if h.delivered < h.sent {
		h.waitNoLongerThan(s.now.Add(resendTime))
	}
}

// assemble passes a segment to gopacket. With skipHole, and unless the segment is the next in order, gopacket goes on
// behind the first hole.
func (s *Streams) assemble(h *half, segment layers.TCP, skipHole bool) {
	if s.assembler == nil {
		s.assembler = tcpassembly.NewAssembler(tcpassembly.NewStreamPool(&s.opening))
		s.assembler.MaxBufferedPagesTotal = maxWaitingPagesOfAll
	}
	s.assembler.MaxBufferedPagesPerConnection = maxWaitingPages
	if skipHole {
		s.assembler.MaxBufferedPagesPerConnection = 1
	}
	// Halves go by number, and not by address, which a later connection may have too.
	var number [8]byte
	binary.BigEndian.PutUint64(number[:], uint64(2*h.of.Number+h.side))
	flow := gopacket.NewFlow(gopacket.EndpointInvalid, number[:], nil)
	if !h.assembling {
		h.assembling, s.opening.next = true, h
		s.assembler.AssembleWithTimestamp(flow, &layers.TCP{Seq: h.first - 1, SYN: true}, time.Time{})
	}
	s.assembler.AssembleWithTimestamp(flow, &segment, h.lastSeen)
}

// drain delivers all that waits, and tells of bytes that are missing at the end.
func (s *Streams) drain(h *half) {
	end := h.sent
	if !h.sawFIN && h.acked > end+1 { // one more may be a FIN that was not captured
		end = h.acked
	}
	for more := h.assembling || end > h.delivered; more; more = h.assembling {
		s.assemble(h, layers.TCP{Seq: h.first + uint32(end), FIN: true}, true)
	}
}

// Reassembled is called by gopacket.
func (h *half) Reassembled(pieces []tcpassembly.Reassembly) {
	for _, piece := range pieces {
		if piece.Seen.After(h.lastTime) {
			h.lastTime = piece.Seen
		}
		h.delivered += int64(piece.Skip + len(piece.Bytes))
		if piece.Skip > 0 && !h.of.unwanted {
			h.of.receiver.Lose(h.side, piece.Skip, h.lastTime)
		}
		if len(piece.Bytes) > 0 && !h.of.unwanted {
			h.of.unwanted = !h.of.receiver.Receive(h.side, piece.Bytes, h.lastTime)
		}
	}
	if h.delivered >= h.acked { // any hole that is left may still be filled
		h.giveUpAfter = time.Time{}
	}
}

// ReassemblyComplete is called by gopacket.
func (h *half) ReassemblyComplete() { h.assembling = false }
