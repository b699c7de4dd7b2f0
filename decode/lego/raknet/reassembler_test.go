package raknet

import (
	"math"
	"testing"
)

func frame(reliability Reliability, number, index uint32, text string) Frame {
	return Frame{Number: number, Reliability: reliability, Index: index, Bits: len(text) * 8, Data: []byte(text)}
}

func part(reliability Reliability, number uint32, split Split, text string) Frame {
	f := frame(reliability, number, 0, text)
	f.Split = split
	return f
}

// feed joins the delivered texts, with a ! for each refused frame.
func feed(r *Reassembler, frames ...Frame) (text string) {
	for _, f := range frames {
		messages, err := r.Add(nil, f)
		if err != nil {
			text += "!"
		}
		for _, message := range messages {
			text += string(message.Data)
		}
	}
	return text
}

func TestCountersCompareModuloTheirSize(t *testing.T) {
	const half = 1 << 31
	for _, n := range []uint32{0, half - 2, math.MaxUint32 - 1} {
		for name, test := range map[string]struct {
			frames []Frame
			want   string
		}{
			"duplicates": {[]Frame{
				frame(Reliable, n+3, 0, "a"), frame(Reliable, n, 0, "b"), frame(Reliable, n+3, 0, "x"), frame(Reliable, n, 0, "x"),
			}, "ab"},
			"ordered": {[]Frame{
				frame(ReliableOrdered, n+2, n+2, "c"), frame(ReliableOrdered, n+1, n+1, "b"), frame(ReliableOrdered, n+3, n+1, "x"),
				frame(ReliableOrdered, n, n, "a"), frame(ReliableOrdered, n+4, n, "x"),
			}, "abc"},
			"sequenced": {[]Frame{
				frame(UnreliableSequenced, n+2, n+2, "a"), frame(ReliableSequenced, n, n, "x"), frame(ReliableOrdered, n+1, n, "b"),
				frame(ReliableSequenced, n+3, n+3, "c"),
			}, "abc"},
			"half the range": {[]Frame{
				frame(Reliable, n+half, 0, "x"), frame(ReliableOrdered, n, n+half, "x"), frame(ReliableSequenced, n, n+half, "x"),
				frame(Reliable, n+maxLead+1, 0, "x"), frame(Reliable, n, 0, "a"),
			}, "!!!!a"},
			"beyond memory": {[]Frame{
				frame(Reliable, n+1, 0, "a"), frame(Reliable, n+Memory+2, 0, "b"), frame(Reliable, n+Memory+1, 0, "c"),
				frame(Reliable, n+1, 0, "x"), frame(ReliableOrdered, n, n, "d"), frame(ReliableOrdered, n, n, "x"),
			}, "abcd"},
		} {
			r := Reassembler{Limit: 1000, next: n}
			r.ordered[0], r.sequenced[0] = n, n
			if got := feed(&r, test.frames...); got != test.want || r.held != 0 {
				t.Errorf("%s from %d: got %q and %d bytes held, want %q", name, n, got, r.held, test.want)
			}
		}
	}
}

func TestChannelsDoNotWaitForEachOther(t *testing.T) {
	other := frame(ReliableOrdered, 2, 0, "a")
	other.Channel = 31
	if got := feed(&Reassembler{Limit: 1000}, frame(ReliableOrdered, 1, 1, "c"), other, frame(ReliableOrdered, 0, 0, "b")); got != "abc" {
		t.Errorf("got %q", got)
	}
}

func TestWhatNeverFinishesIsBounded(t *testing.T) {
	for name, next := range map[string]func(i uint32) Frame{
		"many splits": func(i uint32) Frame { return part(Reliable, i, Split{uint16(i), 0, 2}, "x") },
		"one split":   func(i uint32) Frame { return part(Reliable, i, Split{0, i, math.MaxUint32}, "x") },
		"early":       func(i uint32) Frame { return frame(ReliableOrdered, i, i+1, "x") },
	} {
		r := Reassembler{Limit: 100 * entryCost}
		var err error
		for i := uint32(0); i < 100 && err == nil; i++ {
			_, err = r.Add(nil, next(i))
		}
		if err != ErrTooMuchHeld {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestLostUnreliablePartsDoNoHarm(t *testing.T) {
	r := Reassembler{Limit: 200 * entryCost}
	for i := range uint32(1000) {
		if got := feed(&r, part(Unreliable, i, Split{uint16(i), 0, 2}, "x")); got != "" {
			t.Fatalf("split %d gives %q", i, got)
		}
	}
	// The ID has come round again.
	if got := feed(&r, part(Unreliable, 200_001, Split{999, 1, 2}, "b"), part(Unreliable, 200_000, Split{999, 0, 2}, "a")); got != "ab" {
		t.Errorf("got %q", got)
	}
}
