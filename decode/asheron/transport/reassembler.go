package transport

import (
	"bytes"
	"slices"
	"time"
)

// The bounds of a Reassembler. Beyond one of the first three, the oldest unfinished message is lost.
const (
	MaxUnfinished = 256         // messages that lack fragments
	MaxHeld       = 4 << 20     // bytes in those, counting 64 more for each fragment
	MaxAge        = time.Minute // of those, and of a hole in the sequence; a peer that silent is disconnected
	MaxHole       = 1 << 16     // messages; a longer jump of the sequence is not counted as a loss

	fragmentCost = 64
)

// Message is what a sender handed to the transport.
type Message struct {
	Data    []byte  // from the opcode on; it may point into the last fragment
	Verdict Verdict // the worst of the packets that brought it
}

// Loss stands for messages that were given up.
type Loss struct {
	Messages int
	Time     time.Time // when the first fragment came, or for a hole, the message after it
}

// Delivery collects what a Reassembler gives.
type Delivery struct {
	Messages []Message
	Losses   []Loss
}

// Reassembler turns the fragments of one direction into messages, in the order in which they complete. Its zero value
// is ready for use.
type Reassembler struct {
	unfinished []*unfinished // oldest first
	held       int
	settled    recent[messageKey] // delivered or given up
	holes      holes
}

type unfinished struct {
	key       messageKey
	count     uint16
	started   time.Time
	parts     map[uint16]Message
	size      int  // as MaxHeld counts
	bad       int  // parts
	delivered bool // with bad parts, whose retransmissions are awaited
}

// Add takes a parsed fragment, with the verdict and the time of its packet. A message with a bad
// checksum is delivered, and delivered again if retransmissions make it good.
func (r *Reassembler) Add(out *Delivery, f Fragment, verdict Verdict, now time.Time) {
	r.giveUp(out, func(since time.Time) bool { return now.Sub(since) > MaxAge })
	if r.settled.has(f.key()) {
		return
	}
	at := slices.IndexFunc(r.unfinished, func(u *unfinished) bool { return u.key == f.key() })
	if at < 0 {
		r.holes.note(out, &f, verdict, now)
		if f.Count == 1 && verdict != Bad {
			r.settled.add(f.key())
			out.Messages = append(out.Messages, Message{f.Data, verdict})
			return
		}
		at = len(r.unfinished)
		r.unfinished = append(r.unfinished, &unfinished{key: f.key(), count: f.Count, started: now, parts: map[uint16]Message{}})
	}
	u := r.unfinished[at]
	old, repeated := u.parts[f.Index]
	if f.Count != u.count || repeated && (old.Verdict != Bad || verdict == Bad) {
		return
	}
	grown := len(f.Data) + fragmentCost
	if repeated {
		grown, u.bad = len(f.Data)-len(old.Data), u.bad-1
	} else if verdict == Bad {
		u.bad++
	}
	u.parts[f.Index], u.size, r.held = Message{bytes.Clone(f.Data), verdict}, u.size+grown, r.held+grown
	if len(u.parts) == int(u.count) && (u.bad == 0 || !u.delivered) {
		out.Messages, u.delivered = append(out.Messages, u.join()), true
		if u.bad == 0 {
			r.settle(at)
		}
	}
	for len(r.unfinished) > MaxUnfinished || r.held > MaxHeld {
		r.loseOldest(out)
	}
}

// Flush gives up everything that is still awaited.
func (r *Reassembler) Flush(out *Delivery) { r.giveUp(out, func(time.Time) bool { return true }) }

func (r *Reassembler) giveUp(out *Delivery, overdue func(since time.Time) bool) {
	for len(r.unfinished) > 0 && overdue(r.unfinished[0].started) {
		r.loseOldest(out)
	}
	r.holes.giveUp(out, func(after arrival) bool { return overdue(after.time) })
}

func (r *Reassembler) loseOldest(out *Delivery) {
	if oldest := r.unfinished[0]; !oldest.delivered {
		out.Losses = append(out.Losses, Loss{1, oldest.started})
	}
	r.settle(0)
}

func (r *Reassembler) settle(at int) {
	u := r.unfinished[at]
	r.settled.add(u.key)
	r.held -= u.size
	r.unfinished = slices.Delete(r.unfinished, at, at+1)
}

func (u *unfinished) join() Message {
	whole := Message{Data: make([]byte, 0, u.size-len(u.parts)*fragmentCost)}
	for index := range u.count {
		whole.Data, whole.Verdict = append(whole.Data, u.parts[index].Data...), max(whole.Verdict, u.parts[index].Verdict)
	}
	return whole
}
