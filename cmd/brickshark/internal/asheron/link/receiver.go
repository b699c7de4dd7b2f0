package link

import (
	"slices"
	"time"

	"brickshark/decode/asheron/transport"
)

// maxEarly is how many packets beyond a missing one are kept. Later ones are asked for when their turn nears.
const maxEarly = 4096

// largestPacket bounds the bytes of each. ACE aims at 484, but can overshoot.
const largestPacket = 2048

// receiver checks the server's packets and puts them in order.
type receiver struct {
	keystream *transport.Keystream
	words     []uint32 // from that of the next keyed packet in order
	next      uint32   // the sequence that is due
	latest    uint32   // the highest that the server is known to have sent
	early     map[uint32]*transport.Packet

	askedAt   time.Time
	askedUpTo uint32
}

func newReceiver(start uint32) *receiver {
	return &receiver{
		keystream: transport.NewKeystream(start), next: FirstSequence, latest: FirstSequence - 1,
		early: map[uint32]*transport.Packet{},
	}
}

// verifies reports whether a checksum is right. That of a keyed packet which is old or too early cannot be told.
func (r *receiver) verifies(p *transport.Packet) bool {
	if !p.Flags.Has(transport.EncryptedChecksum) {
		return p.PlainVerdict() == transport.Valid
	}
	lead := p.Sequence - r.next
	if lead >= maxEarly {
		return false
	}
	for len(r.words) <= int(lead) {
		r.words = append(r.words, r.keystream.Next())
	}
	// A refusal to retransmit takes a sequence but no word, so an early packet's word may be any up to its lead.
	return slices.Contains(r.words[:lead+1], p.Word())
}

// add takes a packet that verifies. Even one without a sequence of its own tells the latest, which is how the loss of
// a last packet comes to light.
func (r *receiver) add(p *transport.Packet) {
	if int32(p.Sequence-r.latest) > 0 {
		r.latest = p.Sequence
	}
	reusesSequence := p.Flags&^transport.Retransmission == transport.AckSequence || p.Flags.Has(transport.RequestRetransmit)
	if !reusesSequence && p.Sequence-r.next < maxEarly {
		r.early[p.Sequence] = p
	}
}

// due is the next packet in order, or nil.
func (r *receiver) due() *transport.Packet {
	p := r.early[r.next]
	if p == nil {
		return nil
	}
	delete(r.early, r.next)
	r.next++
	if p.Flags.Has(transport.EncryptedChecksum) {
		r.words = r.words[1:]
	}
	return p
}

func (r *receiver) lacks(sequence uint32) bool {
	return sequence >= r.next && sequence <= r.latest && r.early[sequence] == nil
}

// toAsk lists the missing packets, unless the last request may still be answered.
func (r *receiver) toAsk(retry time.Duration, now time.Time) (missing []uint32) {
	if r.next <= r.askedUpTo && now.Sub(r.askedAt) < retry {
		return nil
	}
	for sequence := r.next; sequence <= r.latest && sequence-r.next < maxEarly && len(missing) < MaxRequested; sequence++ {
		if r.lacks(sequence) {
			missing = append(missing, sequence)
			r.askedAt, r.askedUpTo = now, sequence
		}
	}
	return missing
}
