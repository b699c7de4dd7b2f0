package transport

// Memory is how many of the latest packets, and of the latest messages, one direction remembers to know repeats by.
const Memory = 1 << 14

// recent is a set that forgets its oldest key beyond Memory. Unlike a window over a counter, it is not thrown by a
// counter that wraps, jumps or is damaged.
type recent[K comparable] struct {
	keys   map[K]struct{}
	order  []K // a ring, once full
	oldest int
}

func (r *recent[K]) has(key K) bool {
	_, found := r.keys[key]
	return found
}

// add reports whether the key is new.
func (r *recent[K]) add(key K) bool {
	if r.has(key) {
		return false
	}
	if r.keys == nil {
		r.keys = map[K]struct{}{}
	}
	if len(r.order) < Memory {
		r.order = append(r.order, key)
	} else {
		delete(r.keys, r.order[r.oldest])
		r.order[r.oldest], r.oldest = key, (r.oldest+1)%Memory
	}
	r.keys[key] = struct{}{}
	return true
}
