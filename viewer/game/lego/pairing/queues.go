package pairing

import (
	"hash/maphash"
	"math"
	"slices"

	"brickshark/bundle/column"
	"brickshark/decode/wire"
)

// tier has the subjects that turned up in one way. Most pair in a surer tier first, so offers are only noted, and are
// sorted into queues when the tier's turn comes.
type tier struct {
	offers column.Of[offer]
	queues map[uint64]*queue // by likeness
}

type offer struct {
	*subject
	likeness uint64 // a fingerprint of what is alike
}

type queue struct {
	waiting [2][]*subject
	isOpen  bool
}

func (m *Mapping) offer(s *subject, way int, likeness ...any) {
	if s.partner == nil {
		m.tiers[way].offers.Append(offer{s, fingerprintOf(likeness)})
	}
}

// takeOpen returns the queues that have something on both sides, in the order in which they got it. A subject may wait
// in one more than once.
func (t *tier) takeOpen() (open []*queue) {
	for i := range t.offers.Len() {
		o := t.offers.At(i)
		if o.partner == nil && t.queues[o.likeness] == nil {
			if t.queues == nil {
				t.queues = map[uint64]*queue{}
			}
			t.queues[o.likeness] = &queue{}
		}
	}
	for i := range t.offers.Len() {
		o := t.offers.At(i)
		q := t.queues[o.likeness]
		if q == nil {
			continue
		}
		q.waiting[o.side] = append(q.waiting[o.side], o.subject)
		if !q.isOpen && len(q.waiting[1-o.side]) > 0 {
			q.isOpen, open = true, append(open, q)
		}
	}
	t.offers = column.Of[offer]{}
	return open
}

// distinct keeps the first place of each subject that is not spent.
func distinct(waiting []*subject, isSpent func(*subject) bool) []*subject {
	seen := map[*subject]bool{}
	return slices.DeleteFunc(waiting, func(s *subject) bool {
		isRepeat := seen[s]
		seen[s] = true
		return isRepeat || isSpent(s)
	})
}

func fingerprintOf(values []any) (fingerprint uint64) {
	for _, value := range values {
		switch value := value.(type) {
		case []any:
			fingerprint = fingerprintWith(fingerprint, fingerprintOf(value))
		case []byte:
			fingerprint = fingerprintWith(fingerprint, maphash.Bytes(seed, value))
		case *wire.Vec3:
			var bits [4]uint32 // so that NaN equals itself
			if value != nil {
				bits = [4]uint32{1, math.Float32bits(value[0]), math.Float32bits(value[1]), math.Float32bits(value[2])}
			}
			fingerprint = fingerprintWith(fingerprint, bits)
		default:
			fingerprint = fingerprintWith(fingerprint, value)
		}
	}
	return fingerprint
}
