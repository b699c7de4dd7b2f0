package replica

// variantSet is the layouts to try for one kind of object. A set of them is a bit for each.
type variantSet struct {
	layouts []Layout
	slots   Layout            // that any of them has
	having  [slotCount]uint64 // those with a slot
}

func newVariantSet(layouts []Layout) *variantSet {
	set := &variantSet{layouts: layouts}
	for i, layout := range layouts {
		set.slots |= layout &^ stockQuirks
		for rest := layout &^ stockQuirks; rest != 0; rest &= rest - 1 {
			set.having[rest.first()] |= 1 << i
		}
	}
	return set
}

// search walks all candidates through a packet together, a slot at a time, so that no component is read twice at one bit.
type search struct {
	branches, next []branch
	held           [slotCount]struct{ start, end int } // where the packet's values for a slot were read
	overwritten    Layout                              // the slots whose values another slot may have taken since
}

// branch is the candidates that have come to the same bit.
type branch struct {
	at         int
	candidates uint64
}

// narrow returns those of the candidates that fit. held says that complete can be used with any of them.
func (f *fitter) narrow(set *variantSet, candidates uint64) (fitting uint64, held bool) {
	quirks := set.layouts[0] & stockQuirks
	fitting = f.fitting(set, candidates, quirks)
	if fitting != 0 {
		return fitting, true
	}
	fitting = f.fitting(set, candidates, quirks^stockQuirks)
	if fitting != 0 || f.end == 0 || f.end%8 != 0 {
		return fitting, false
	}
	f.end = 0 // one record of a capture can be rounded, for instance after an edit
	return f.fitting(set, candidates, quirks), false
}

func (f *fitter) fitting(set *variantSet, candidates uint64, quirks Layout) (fitting uint64) {
	f.packet.Layout, f.branches = quirks, append(f.branches[:0], branch{f.start, candidates})
	slots := set.slots
	if f.packet.Op != Construction {
		slots &^= constructionOnly
	}
	for ; slots != 0; slots &= slots - 1 {
		slot := slots.first()
		f.next = f.next[:0]
		// The likeliest candidate comes last, and so leaves its values in the packet.
		for _, b := range f.branches {
			f.join(b.at, b.candidates&^set.having[slot])
			if with := b.candidates & set.having[slot]; with != 0 && f.step(slot, b.at) {
				f.join(f.codec.Pos(), with)
			}
		}
		f.branches, f.next = f.next, f.branches
	}
	for _, b := range f.branches {
		if f.endsAt(b.at) {
			fitting |= b.candidates
		}
	}
	return fitting
}

// join adds candidates to the next branches, and keeps the branch with the likeliest at the end.
func (s *search) join(at int, candidates uint64) {
	if candidates == 0 {
		return
	}
	i := 0
	for i < len(s.next) && s.next[i].at != at {
		i++
	}
	if i == len(s.next) {
		s.next = append(s.next, branch{at: at})
		if i > 0 {
			s.next[i-1], s.next[i] = s.next[i], s.next[i-1]
			i--
		}
	}
	s.next[i].candidates |= candidates
	if own, last := &s.next[i], &s.next[len(s.next)-1]; own.candidates&-own.candidates < last.candidates&-last.candidates {
		*own, *last = *last, *own
	}
}

func (f *fitter) step(slot Slot, start int) bool {
	f.codec.Rewind(start)
	f.packet.wireComponent(&f.codec, slot)
	f.held[slot].start, f.held[slot].end = start, f.codec.Pos()
	for _, sharing := range [...]Layout{anyDestroyable, anyModel, anyItem} {
		if sharing.Has(slot) {
			f.overwritten = (f.overwritten | sharing) &^ (1 << slot)
		}
	}
	return f.codec.OK()
}

// complete is read for a layout that fits. It reads again only the components whose values a rival has overwritten.
func (f *fitter) complete(layout Layout) bool {
	f.packet.Layout = layout
	slots, at := layout&^stockQuirks, f.start
	if f.packet.Op != Construction {
		slots &^= constructionOnly
	}
	for ; slots != 0; slots &= slots - 1 {
		slot := slots.first()
		if (f.held[slot].start != at || f.overwritten.Has(slot)) && !f.step(slot, at) {
			return false
		}
		at = f.held[slot].end
	}
	return f.endsAt(at)
}
