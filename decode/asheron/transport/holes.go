package transport

import (
	"container/heap"
	"time"
)

// holes finds the messages of which no fragment came, by the sequences that are missing between those that did.
type holes struct {
	started bool
	// Places are sequences that do not wrap.
	next    int64 // the first that is not accounted for
	trusted int64 // the highest from a packet whose checksum was not bad
	ahead   arrivals
	strayed bool   // the latest sequence was beyond MaxHole
	stray   uint32 // that sequence
}

type arrival struct {
	place int64
	time  time.Time
}

// note takes the sequence of a message's first fragment to arrive.
func (h *holes) note(out *Delivery, sequence uint32, verdict Verdict, now time.Time) {
	if h.started && !near(sequence, uint32(h.next)) {
		// One such sequence may be damaged. Two in a row mean that the counter has moved.
		if !h.strayed || !near(sequence, h.stray) {
			h.strayed, h.stray = true, sequence
			return
		}
		h.giveUp(out, func(arrival) bool { return true })
		h.started = false
	}
	if !h.started {
		*h = holes{started: true, next: int64(sequence), trusted: int64(sequence)}
	}
	h.strayed = false
	place := h.next + int64(int32(sequence-uint32(h.next)))
	if verdict != Bad {
		h.trusted = max(h.trusted, place)
	}
	if place == h.next {
		h.next++
	} else if place > h.next {
		heap.Push(&h.ahead, arrival{place, now})
	}
	h.giveUp(out, func(arrival) bool { return len(h.ahead) > Memory })
}

func near(a, b uint32) bool { return a-b <= MaxHole || b-a <= MaxHole }

// giveUp passes the holes that have filled, and those for which overdue holds of the message that follows.
func (h *holes) giveUp(out *Delivery, overdue func(arrival) bool) {
	for len(h.ahead) > 0 && (h.ahead[0].place <= h.next || overdue(h.ahead[0])) {
		after := heap.Pop(&h.ahead).(arrival)
		if missing := after.place - h.next; missing > 0 {
			if after.place > h.trusted {
				continue
			}
			out.Losses = append(out.Losses, Loss{int(missing), after.time})
		}
		h.next = max(h.next, after.place+1)
	}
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
