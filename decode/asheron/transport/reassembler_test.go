package transport_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"brickshark/bundle/asheron/pcapimport/pcaptest"
	. "brickshark/decode/asheron/transport"
)

type receiver struct {
	Reassembler
	Delivery
	now time.Time
}

func (r *receiver) add(f Fragment, verdict Verdict) { r.Add(&r.Delivery, f, verdict, r.now) }

func (r *receiver) part(sequence uint32, index, count uint16) {
	r.add(Fragment{Sequence: sequence, Index: index, Count: count, Data: make([]byte, MaxFragmentData)}, Valid)
}

func (r *receiver) whole(sequences ...uint32) {
	for _, sequence := range sequences {
		r.part(sequence, 0, 1)
	}
}

func (r *receiver) flush() *receiver {
	r.Flush(&r.Delivery)
	return r
}

func (r *receiver) expect(t *testing.T, delivered, lost int) {
	t.Helper()
	total := 0
	for _, loss := range r.Losses {
		total += loss.Messages
	}
	if len(r.Messages) != delivered || total != lost {
		t.Fatalf("%d delivered and %d lost, not %d and %d", len(r.Messages), total, delivered, lost)
	}
}

func TestEveryMessageIsDeliveredOnceOrCountedLost(t *testing.T) {
	const count, first = 400, math.MaxUint32 - 200
	for seed := range byte(20) {
		source := rand.NewChaCha8([32]byte{seed})
		random := rand.New(source)
		sent := map[uint32][]byte{}
		var fragments []Fragment
		for i := range uint32(count) {
			sent[first+i] = make([]byte, random.IntN(4*MaxFragmentData))
			_, _ = source.Read(sent[first+i])
			fragments = append(fragments, pcaptest.Fragments(first+i, sent[first+i])...)
		}
		// Losses before the first sequence seen and after the last leave no trace.
		last := len(fragments) - 1
		arriving := slices.Concat(fragments[:1], disturb(random, fragments[1:last]), fragments[last:])

		var r receiver
		var want []Message
		came := map[uint32]map[uint16]Verdict{}
		for _, f := range arriving {
			verdict := Verdict(random.IntN(2))
			r.add(f, verdict)
			if came[f.Sequence] == nil {
				came[f.Sequence] = map[uint16]Verdict{}
			}
			if _, repeated := came[f.Sequence][f.Index]; repeated {
				continue
			}
			came[f.Sequence][f.Index] = verdict
			if len(came[f.Sequence]) == int(f.Count) {
				for _, other := range came[f.Sequence] {
					verdict = max(verdict, other)
				}
				want = append(want, Message{sent[f.Sequence], verdict})
			}
		}
		r.flush().expect(t, len(want), count-len(want))
		if !slices.EqualFunc(r.Messages, want, func(a, b Message) bool { return a.Verdict == b.Verdict && bytes.Equal(a.Data, b.Data) }) {
			t.Fatalf("seed %d: the messages differ", seed)
		}
	}
}

func TestBoundOnCount(t *testing.T) {
	var r receiver
	for sequence := range uint32(MaxUnfinished) {
		r.part(sequence, 0, 2)
	}
	r.expect(t, 0, 0)
	r.part(MaxUnfinished, 0, 2)
	r.part(0, 1, 2)
	r.expect(t, 0, 1)
	r.part(1, 1, 2)
	r.flush().expect(t, 1, MaxUnfinished)
}

func TestBoundOnBytes(t *testing.T) {
	const fits = MaxHeld / (MaxFragmentData + 64)
	var r receiver
	for sequence, count := range []uint16{fits + 1, fits + 2, fits + 1} {
		for index := range count {
			r.part(uint32(sequence), index, count)
		}
	}
	r.expect(t, 2, 1)
}

func TestBoundOnAge(t *testing.T) {
	var r receiver
	r.part(1, 0, 2)
	r.whole(5)
	r.now = r.now.Add(MaxAge)
	r.whole(6)
	r.expect(t, 2, 0)
	r.now = r.now.Add(1)
	r.whole(7)
	if want := []Loss{{Messages: 1}, {Messages: 3}}; !slices.Equal(r.Losses, want) {
		t.Errorf("the losses are %v", r.Losses)
	}
	r.whole(3)
	r.flush().expect(t, 4, 4)
}

func TestBoundOnMemory(t *testing.T) {
	var r receiver
	r.whole(0)
	for i := range uint32(Memory) {
		r.whole(2 + i)
	}
	r.whole(2)
	r.expect(t, Memory+1, 0)
	r.whole(2+Memory, 2)
	r.expect(t, Memory+3, 1)
}

func TestJumpsOfTheSequence(t *testing.T) {
	for name, test := range map[string]struct {
		sequences []uint32
		lost      int
	}{
		"the longest hole": {[]uint32{1, 2 + MaxHole}, MaxHole},
		"one stray":        {[]uint32{1, 3, 1 << 30, 2, 5}, 1},
		"a move":           {[]uint32{1, 3, 1 << 31, 1<<31 + 1, 1<<31 + 4}, 3},
		"before the first": {[]uint32{9, 5, 10}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			var r receiver
			r.whole(test.sequences...)
			r.flush().expect(t, len(test.sequences), test.lost)
		})
	}
}

func TestABadPacketOpensNoHole(t *testing.T) {
	var r receiver
	r.whole(1)
	r.add(Fragment{Sequence: 5000, Count: 1}, Bad)
	r.whole(2)
	r.flush().expect(t, 3, 0)
}

func TestAFragmentWithAnotherCountIsIgnored(t *testing.T) {
	var r receiver
	r.part(1, 0, 2)
	r.part(1, 2, 3)
	r.expect(t, 0, 0)
	r.part(1, 1, 2)
	r.flush().expect(t, 1, 0)
}

func TestARetransmissionMendsABadFragment(t *testing.T) {
	var r receiver
	add := func(sequence uint32, index, count uint16, text string, verdict Verdict) {
		r.add(Fragment{Sequence: sequence, Index: index, Count: count, Data: []byte(text)}, verdict)
	}
	add(1, 0, 1, "Xne", Bad)
	add(1, 0, 1, "oXe", Bad)
	add(1, 0, 1, "one", Valid)
	add(1, 0, 1, "one", Valid)
	add(2, 0, 2, "X", Bad)
	add(2, 0, 2, "tw", Valid)
	add(2, 1, 2, "o", Valid)
	add(3, 0, 2, "thr", Valid)
	add(3, 1, 2, "XX", Bad)
	add(3, 1, 2, "ee", Valid)
	add(4, 0, 1, "fXur", Bad)
	r.flush().expect(t, 6, 0)
	for i, want := range []string{"Xne", "one", "two", "thrXX", "three", "fXur"} {
		if got := r.Messages[i]; string(got.Data) != want || (got.Verdict == Bad) != bytes.ContainsRune(got.Data, 'X') {
			t.Errorf("%q is %v, want %q", got.Data, got.Verdict, want)
		}
	}
}
