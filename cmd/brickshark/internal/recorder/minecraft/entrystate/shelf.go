package entrystate

import (
	"bytes"
	"cmp"
	"slices"
)

// MaxSize is how many bytes a State keeps. Terrain is deflated, and 441 columns take a few MB.
const MaxSize = 16 << 20

// itemSize is about what it takes to keep anything, beside its bytes.
const itemSize = 160

// budget counts what all shelves of a State hold.
type budget struct {
	used     int
	arrivals int
	exceeded bool
}

func (b *budget) take(size int) bool {
	if b.used+size > MaxSize {
		b.exceeded = true
		return false
	}
	b.used += size
	return true
}

// key names what a packet sets.
type key struct {
	what   string
	number int64
	name   string
	within string // the objective or team that it ends with
}

// A packet may set several parts of what its key names, such as slots or sections. Each is a bit.
const allParts = ^uint64(0)

type kept struct {
	data    []byte
	parts   uint64 // those that no later packet has set
	arrival int
}

// shelf has the packets that are still in force, of things that end together. The zero value is ready.
type shelf map[key][]kept

func sizeOf(k key, data []byte) int { return itemSize + len(k.name) + len(k.within) + len(data) }

// put copies a record's data, and forgets the packets that it outdates.
func (s *shelf) put(b *budget, k key, parts uint64, data []byte) {
	s.outdate(b, k, parts)
	if parts == 0 || data == nil || !b.take(sizeOf(k, data)) {
		return
	}
	if *s == nil {
		*s = shelf{}
	}
	b.arrivals++
	(*s)[k] = append((*s)[k], kept{bytes.Clone(data), parts, b.arrivals})
}

func (s shelf) outdate(b *budget, k key, parts uint64) {
	var left []kept
	for _, old := range s[k] {
		if old.parts &^= parts; old.parts != 0 {
			left = append(left, old)
		} else {
			b.used -= sizeOf(k, old.data)
		}
	}
	if left == nil {
		delete(s, k)
	} else {
		s[k] = left
	}
}

func (s shelf) drop(b *budget, k key) { s.outdate(b, k, allParts) }

func (s shelf) dropWhere(b *budget, matches func(key) bool) {
	for k := range s {
		if matches(k) {
			s.drop(b, k)
		}
	}
}

func (s shelf) empty(b *budget) { s.dropWhere(b, func(key) bool { return true }) }

// latest is the last packet with a key, or nil.
func (s shelf) latest(k key) []byte {
	if all := s[k]; all != nil {
		return all[len(all)-1].data
	}
	return nil
}

// records lists the packets in the order in which they came.
func (s shelf) records() (records [][]byte) {
	var all []kept
	for _, some := range s {
		all = append(all, some...)
	}
	slices.SortFunc(all, func(a, b kept) int { return cmp.Compare(a.arrival, b.arrival) })
	for _, k := range all {
		records = append(records, k.data)
	}
	return records
}
