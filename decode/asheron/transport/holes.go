package transport

import (
	"container/heap"
	"time"
)

// holes finds the messages of which no fragment came, by the sequences that are missing between those that did.
//
// Retail programs count across their connections, so there a missing sequence is a loss only if a packet is missing too.
type holes struct {
	counter
	packets recent[uint32] // the sequences of those that came intact
	packet  uint32         // the sequence of the one at hand
	shared  bool           // the counter is known to serve another connection too
	stamped bool           // the sender's ephemeral messages do not use the counter
}

// counter follows the sequences from the first, or from where they jumped to.
type counter struct {
	started bool
	// Places are sequences that do not wrap.
	next       int64 // the first that is not accounted for
	trusted    int64 // the highest from a packet whose checksum was not bad
	ahead      arrivals
	missing    int    // places passed since this connection's latest message
	lastPacket uint32 // which brought that message
	strayed    bool   // the latest sequence was beyond MaxHole
	stray      uint32 // that sequence
}

type arrival struct {
	place     int64
	time      time.Time
	packet    uint32
	retail    bool
	elsewhere bool // it went to another connection
}

// notePacket comes before the packet's fragments.
func (h *holes) notePacket(p *Packet, verdict Verdict) {
	h.packet = p.Sequence
	// Other packets reuse the sequence of the one before, which may be lost.
	if verdict != Bad && p.Flags.Has(EncryptedChecksum|BlobFragments) {
		h.packets.add(p.Sequence)
	}
}

// note takes a message's first fragment to arrive.
func (h *holes) note(out *Delivery, f *Fragment, verdict Verdict, now time.Time) {
	if f.ID&ephemeral != 0 && (h.stamped || f.ID != emulatorID) {
		h.stamped = h.stamped || verdict != Bad
		return
	}
	if h.started && !near(f.Sequence, uint32(h.next)) {
		// One such sequence may be damaged. Two in a row mean that the counter has moved.
		if !h.strayed || !near(f.Sequence, h.stray) {
			h.strayed, h.stray = true, f.Sequence
			return
		}
		h.giveUp(out, func(arrival) bool { return true })
		h.started = false
	}
	if !h.started {
		h.counter = counter{started: true, next: int64(f.Sequence), trusted: int64(f.Sequence)}
	}
	h.strayed = false
	place := h.placeOf(f.Sequence)
	if verdict != Bad {
		h.trusted = max(h.trusted, place)
	}
	h.arrive(out, arrival{place: place, time: now, packet: h.packet, retail: f.ID != emulatorID})
}

// noteElsewhere takes a fragment that the same sender addressed to another connection.
func (h *holes) noteElsewhere(out *Delivery, f *Fragment, now time.Time) {
	if !h.started || !near(f.Sequence, uint32(h.next)) || h.placeOf(f.Sequence) < h.next {
		return
	}
	place := h.placeOf(f.Sequence)
	h.shared, h.trusted = true, max(h.trusted, place)
	h.arrive(out, arrival{place: place, time: now, elsewhere: true})
}

func (h *holes) placeOf(sequence uint32) int64 { return h.next + int64(int32(sequence-uint32(h.next))) }

func near(a, b uint32) bool { return a-b <= MaxHole || b-a <= MaxHole }

func (h *holes) arrive(out *Delivery, a arrival) {
	if a.place == h.next {
		h.pass(out, a)
	} else if a.place > h.next {
		heap.Push(&h.ahead, a)
	}
	h.giveUp(out, func(arrival) bool { return len(h.ahead) > Memory })
}

// giveUp passes the holes that have filled, and those for which overdue holds of the message that follows.
func (h *holes) giveUp(out *Delivery, overdue func(arrival) bool) {
	for len(h.ahead) > 0 && (h.ahead[0].place <= h.next || overdue(h.ahead[0])) {
		after := heap.Pop(&h.ahead).(arrival)
		if after.place <= max(h.next, h.trusted) {
			h.pass(out, after)
		}
	}
}

// pass accounts for every place up to an arrival's.
func (h *holes) pass(out *Delivery, a arrival) {
	h.missing += int(max(a.place-h.next, 0))
	h.next = max(h.next, a.place+1)
	if a.elsewhere {
		return
	}
	ownCounter := !a.retail && !h.shared
	if h.missing > 0 && (ownCounter || h.lacksPacket(h.lastPacket, a.packet)) {
		out.Losses = append(out.Losses, Loss{h.missing, a.time})
	}
	h.missing, h.lastPacket = 0, a.packet
}

// lacksPacket reports whether one of two packets, or one between them, did not come intact.
func (h *holes) lacksPacket(first, last uint32) bool {
	if int32(last-first) < 0 {
		first, last = last, first
	}
	for sequence := first; h.packets.has(sequence); sequence++ {
		if sequence == last {
			return false
		}
	}
	return true
}

// arrivals is a heap with the lowest place first.
type arrivals []arrival

func (a arrivals) Len() int           { return len(a) }
func (a arrivals) Less(i, j int) bool { return a[i].place < a[j].place }
func (a arrivals) Swap(i, j int)      { a[i], a[j] = a[j], a[i] }
func (a *arrivals) Push(value any)    { *a = append(*a, value.(arrival)) }

func (a *arrivals) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}
