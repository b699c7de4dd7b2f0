package wire

// How the codec builds a pruned tree.

func (c *Codec) dropField() {
	if c.hides() {
		c.settle(leftOut)
	} else {
		c.settle(unwanted)
	}
}

// showsNumber reports whether to describe a number of that many bits, which has just been read. It spares a Skim
// making a value that it would drop.
func (c *Codec) showsNumber(name string, bits int, value float64) bool {
	if !c.bypassesTree() {
		return true
	}
	s, next := c.skim, &c.tree.next
	mayBeText := s.Text != nil && (bits == 64 && s.Digits || next.names != nil && !next.labelOnly)
	if (mayBeText || s.wantsNumber(value) || s.mayBeField(name, next.under) && s.wantsField(name, next.under)) && !c.hides() {
		return true
	}
	c.dropField()
	return false
}

// showsFloats is showsNumber for a vector.
func (c *Codec) showsFloats(name string, values []float32) bool {
	if !c.bypassesTree() {
		return true
	}
	s, under := c.skim, c.tree.next.under
	if (s.hasNumbers && s.wantsFloats(values) || s.mayBeField(name, under) && s.wantsField(name, under)) && !c.hides() {
		return true
	}
	c.dropField()
	return false
}

func (c *Codec) leafPruned(name string, start int, value any) {
	if s := c.skim; s.wantsField(name, c.tree.next.under) || s.wantsValue(value) || s.inList() && mayBeSetting(value) {
		c.makeWay()
		c.tree.leaf(name, start, c.pos, value)
	} else {
		c.settle(unwanted)
	}
}

// beginPruned puts a group that is not wanted aside, in case it holds something that is.
func (c *Codec) beginPruned(name string, shape Shape, tag string) {
	switch s, under := c.skim, c.tree.next.under; {
	case s.inside > 0:
		s.inside++
		c.tree.begin(name, shape, tag, c.pos)
	case s.mayBeField(name, under) && s.wantsField(name, under) || tag != "" && s.wantsTagged(tag, name):
		c.makeWay()
		s.inside, c.skimEnd = 1, 0
		c.tree.begin(name, shape, tag, c.pos)
	default:
		s.pending = append(s.pending, pendingGroup{name, tag, under, shape})
		c.settle(leftOut)
	}
}

// makeWay puts the pending groups into the tree.
func (c *Codec) makeWay() {
	s, t := c.skim, c.tree
	s.last = kept
	s.found++
	if s.made == len(s.pending) {
		return
	}
	next := t.next
	for _, group := range s.pending[s.made:] {
		t.next = modifiers{under: group.under}
		t.begin(group.name, group.shape, group.tag, c.pos)
	}
	t.next, s.made = next, len(s.pending)
}

func (c *Codec) endPruned() {
	switch s := c.skim; {
	case s.inside > 0:
		s.inside--
		if s.inside == 0 && c.mode == reading && !c.failed {
			c.skimEnd = c.end
		}
	case s.made < len(s.pending):
		s.pending, s.last = s.pending[:len(s.pending)-1], leftOut
		return
	default:
		s.made--
		s.pending = s.pending[:s.made]
	}
	c.skim.last = kept
	c.tree.end(c.pos)
}
