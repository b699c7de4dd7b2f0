package wire

import (
	"slices"
	"strings"
)

// Stock is memory for the lists and texts of one packet after another. The zero value is ready.
type Stock struct {
	shelves []any // a *shelf[T] for each type of entry
	packet  uint64
	texts   strings.Builder
}

type shelf[T any] struct {
	slab   []T
	packet uint64 // whose lists are in the slab
}

// Reuse lets the lists of the packet that is about to be read overwrite all earlier ones from that stock.
func (c *Codec) Reuse(stock *Stock) {
	c.stock = stock
	stock.packet++
}

// Grow is slices.Grow for a list that is being read. It takes its memory from the codec's stock, if there is one.
// The room that it adds holds zeros.
func Grow[S ~[]T, T any](c *Codec, list S, n int) S {
	if n <= cap(list)-len(list) {
		return list
	}
	size := max(len(list)+n, 2*cap(list))
	if c.stock == nil || size > maxSlab {
		return slices.Grow(list, n)
	}
	return append(carve(slabOf[T](c.stock), size)[:0], list...)
}

// text is string(raw), with one allocation for many short ones. Unlike a list, it is never overwritten.
func (s *Stock) text(raw []byte) string {
	if len(raw) > s.texts.Cap()-s.texts.Len() {
		s.texts.Reset()
		s.texts.Grow(max(len(raw), maxSlab))
	}
	from := s.texts.Len()
	s.texts.Write(raw)
	return s.texts.String()[from:]
}

func slabOf[T any](stock *Stock) *[]T {
	for _, each := range stock.shelves {
		if found, is := each.(*shelf[T]); is {
			if found.packet != stock.packet {
				clear(found.slab)
				found.slab, found.packet = found.slab[:0], stock.packet
			}
			return &found.slab
		}
	}
	added := &shelf[T]{packet: stock.packet}
	stock.shelves = append(stock.shelves, added)
	return &added.slab
}
