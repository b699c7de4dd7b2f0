// Package recent is a map that answers for its recently used keys without hashing them properly, which in WebAssembly
// takes several calls. It is not public API and may change.
package recent

const slotBits = 9

// Map is from 64-bit keys. The zero value is empty.
type Map[V any] struct {
	slots [1 << slotBits]slot[V]
	all   map[uint64]V
}

type slot[V any] struct {
	key   uint64
	value V
	used  bool
}

func slotOf(key uint64) uint64 { return key * 0x9E3779B97F4A7C15 >> (64 - slotBits) }

// Get returns a key's value, or the zero value.
func (m *Map[V]) Get(key uint64) V {
	s := &m.slots[slotOf(key)]
	if s.key != key || !s.used {
		s.key, s.value, s.used = key, m.all[key], true
	}
	return s.value
}

// Set gives a key its value.
func (m *Map[V]) Set(key uint64, value V) {
	if m.all == nil {
		m.all = map[uint64]V{}
	}
	m.all[key], m.slots[slotOf(key)] = value, slot[V]{key, value, true}
}

// Len is the number of keys that were set.
func (m *Map[V]) Len() int { return len(m.all) }
