package pairing

import "brickshark/decode/wire"

// byID keeps a value for each ID, on the connection that the ID has its meaning on. Stored IDs mean the same on all.
// A small map for each connection stays in the processor's cache, as one for a whole capture does not.
// The zero value is empty.
type byID[T any] struct {
	scopes []map[int64]T
}

// scopeOf is 0 for what belongs to no connection.
func scopeOf(connection int, id int64) int {
	if id&wire.StoredBit != 0 {
		return 0
	}
	return connection + 1
}

func (b *byID[T]) get(connection int, id int64) (value T) {
	if scope := scopeOf(connection, id); scope < len(b.scopes) {
		return b.scopes[scope][id]
	}
	return value
}

func (b *byID[T]) set(connection int, id int64, value T) {
	scope := scopeOf(connection, id)
	for scope >= len(b.scopes) {
		b.scopes = append(b.scopes, map[int64]T{})
	}
	b.scopes[scope][id] = value
}

func (b *byID[T]) all(yield func(T) bool) {
	for _, values := range b.scopes {
		for _, value := range values {
			if !yield(value) {
				return
			}
		}
	}
}
