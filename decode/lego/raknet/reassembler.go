package raknet

import (
	"bytes"
	"errors"
)

const (
	// Memory is how many of the latest frame numbers a Reassembler remembers. Lost unreliable frames leave gaps for
	// good, so it cannot wait for a gap to close.
	Memory = 1 << 15

	maxLead             = 1_000_000 // of a number over the highest so far; RakNet has the same limit
	maxUnreliableSplits = 16
	entryCost           = 128 // bytes charged for keeping anything, so that tiny frames are bounded too
)

var (
	// ErrOutOfRange refuses a frame whose counter is too far off to be early or late. It changes nothing.
	ErrOutOfRange = errors.New("a RakNet counter is out of range")
	// ErrTooMuchHeld ends a connection: a frame that it needs was not kept.
	ErrTooMuchHeld = errors.New("too much data waits for missing parts or earlier messages")
)

// Message is what a sender handed to RakNet.
type Message struct {
	Data        []byte
	Bits        int
	Reliability Reliability
	Channel     uint8
}

// Reassembler turns the frames of one direction, as they arrive, into its messages. Set Limit before use.
type Reassembler struct {
	Limit int // bytes held in unfinished splits and early messages

	held               int
	next               uint32 // one past the highest number
	seen               [Memory / 64]uint64
	ordered, sequenced [Channels]uint32 // the index that each channel expects
	early              map[place]Message
	// Unreliable splits are apart, because they may never finish and so must make way.
	splits, unreliableSplits map[uint16]*unfinished
}

type place struct {
	channel uint8
	index   uint32
}

type unfinished struct {
	first Frame // without data
	parts map[uint32][]byte
	bits  int
	cost  int
}

// lead is how far a is ahead of b, modulo 2^32. Exactly half the range is neither ahead nor behind.
func lead(a, b uint32) (distance int32, ok bool) { return int32(a - b), a-b != 1<<31 }

// Add appends to out the messages that a parsed frame makes deliverable, with data of their own. A reliable frame is to
// be acknowledged if there is no error, even when it is a duplicate.
func (r *Reassembler) Add(out []Message, f Frame) ([]Message, error) {
	numberLead, numberOK := lead(f.Number, r.next)
	indexLead, indexOK := r.indexLead(f)
	if !numberOK || !indexOK || numberLead > maxLead {
		return out, ErrOutOfRange
	}
	if numberLead < -Memory {
		// Only an ordered frame can still prove, by its index, that it is no duplicate.
		if f.Reliability != ReliableOrdered {
			return out, nil
		}
	} else if !r.note(f.Number, numberLead) {
		return out, nil
	}
	at := place{f.Channel, f.Index}
	if _, waiting := r.early[at]; indexLead < 0 || waiting && f.Reliability == ReliableOrdered {
		return out, nil
	}

	message := Message{Bits: f.Bits, Reliability: f.Reliability, Channel: f.Channel}
	if f.Split.Count == 0 {
		message.Data = bytes.Clone(f.Data)
	} else if err := r.join(f, &message); message.Data == nil {
		return out, err
	}
	switch {
	case f.Reliability.IsSequenced():
		r.sequenced[f.Channel] = f.Index + 1
	case f.Reliability == ReliableOrdered && indexLead > 0:
		if err := r.hold(len(message.Data) + entryCost); err != nil {
			return out, err
		}
		if r.early == nil {
			r.early = map[place]Message{}
		}
		r.early[at] = message
		return out, nil
	case f.Reliability == ReliableOrdered:
		return r.release(append(out, message), at), nil
	}
	return append(out, message), nil
}

func (r *Reassembler) indexLead(f Frame) (int32, bool) {
	switch {
	case f.Reliability == ReliableOrdered:
		return lead(f.Index, r.ordered[f.Channel])
	case f.Reliability.IsSequenced():
		return lead(f.Index, r.sequenced[f.Channel])
	}
	return 0, true
}

// note marks a number as seen, and reports whether it is new.
func (r *Reassembler) note(number uint32, lead int32) bool {
	if lead >= 0 {
		for n, left := r.next, min(lead+1, Memory); left > 0; {
			step := min(left, int32(64-n%64))
			r.seen[n%Memory/64] &^= (1<<step - 1) << (n % 64)
			n, left = n+uint32(step), left-step
		}
		r.next = number + 1
	}
	word, bit := &r.seen[number%Memory/64], uint64(1)<<(number%64)
	fresh := *word&bit == 0
	*word |= bit
	return fresh
}

// release appends the messages that waited for the one just delivered.
func (r *Reassembler) release(out []Message, at place) []Message {
	for {
		at.index++
		message, waiting := r.early[at]
		if !waiting {
			r.ordered[at.channel] = at.index
			return out
		}
		delete(r.early, at)
		r.held -= len(message.Data) + entryCost
		out = append(out, message)
	}
}

func (r *Reassembler) hold(cost int) error {
	if r.held+cost > r.Limit {
		return ErrTooMuchHeld
	}
	r.held += cost
	return nil
}

// join keeps a part, and fills in the message if it was the last one missing.
func (r *Reassembler) join(f Frame, message *Message) error {
	if r.splits == nil {
		r.splits, r.unreliableSplits = map[uint16]*unfinished{}, map[uint16]*unfinished{}
	}
	splits := r.splits
	if !f.Reliability.IsReliable() {
		splits = r.unreliableSplits
		r.retireUnreliableSplits(f.Split.ID)
	}
	split := splits[f.Split.ID]
	if split != nil && !split.matches(f) {
		r.forget(splits, f.Split.ID) // it was superseded, and its ID has come round again
		split = nil
	}
	cost := len(f.Data) + entryCost
	if split == nil {
		cost += 4 * entryCost
		split = &unfinished{first: f, parts: map[uint32][]byte{}}
		split.first.Data = nil
	} else if split.parts[f.Split.Index] != nil {
		return nil
	}
	if f.Bits%8 != 0 && f.Split.Index != f.Split.Count-1 {
		return ErrMalformed
	}
	if err := r.hold(cost); err != nil {
		return err
	}
	splits[f.Split.ID] = split
	split.parts[f.Split.Index] = bytes.Clone(f.Data)
	split.bits, split.cost = split.bits+f.Bits, split.cost+cost
	if uint32(len(split.parts)) == f.Split.Count {
		message.Bits, message.Data = split.bits, make([]byte, 0, byteCount(split.bits))
		for index := range f.Split.Count {
			message.Data = append(message.Data, split.parts[index]...)
		}
		r.forget(splits, f.Split.ID)
	}
	return nil
}

func (u *unfinished) matches(f Frame) bool {
	return u.first.Split.Count == f.Split.Count && u.first.Reliability == f.Reliability &&
		u.first.Channel == f.Channel && u.first.Index == f.Index
}

// retireUnreliableSplits drops those older than Memory, and the oldest if the arriving one needs its place.
func (r *Reassembler) retireUnreliableSplits(arriving uint16) {
	var oldest uint16
	var greatestAge uint32
	for id, split := range r.unreliableSplits {
		if age := r.next - split.first.Number; age > Memory {
			r.forget(r.unreliableSplits, id)
		} else if age >= greatestAge {
			oldest, greatestAge = id, age
		}
	}
	if len(r.unreliableSplits) >= maxUnreliableSplits && r.unreliableSplits[arriving] == nil {
		r.forget(r.unreliableSplits, oldest)
	}
}

func (r *Reassembler) forget(splits map[uint16]*unfinished, id uint16) {
	r.held -= splits[id].cost
	delete(splits, id)
}
