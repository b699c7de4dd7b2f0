package wire

// What the codec does with each field and group while it has a Skim.

// pruning reports whether fields are left out here. There must be a tree.
func (c *Codec) pruning() bool { return c.skim != nil && c.skim.inside == 0 }

// hides reports whether JSON leaves the next field out.
func (c *Codec) hides() bool {
	return c.tree.next.framing || c.tree.next.kind == Secret || c.skim.hidden > 0
}

func (c *Codec) dropField() {
	c.skim.last = unwanted
	if c.hides() {
		c.skim.last = leftOut
	}
	c.tree.next = modifiers{}
}

// showsNumber reports whether to describe a number of that many bits, which has just been read. It spares a Skim
// making a value that it would drop.
func (c *Codec) showsNumber(name string, bits int, value float64) bool {
	if !c.pruning() {
		return true
	}
	s, next := c.skim, &c.tree.next
	mayBeText := s.Text != nil && (bits == 64 && s.Digits || next.names != nil && !next.labelOnly)
	if (mayBeText || s.number(value) || s.mayBeField(name, next.under) && s.field(name, next.under)) && !c.hides() {
		return true
	}
	c.dropField()
	return false
}

// showsFloats is showsNumber for a vector.
func (c *Codec) showsFloats(name string, values []float32) bool {
	if !c.pruning() {
		return true
	}
	s, under := c.skim, c.tree.next.under
	if (s.hasNumbers && s.floats(values) || s.mayBeField(name, under) && s.field(name, under)) && !c.hides() {
		return true
	}
	c.dropField()
	return false
}

// dropsLeaf reports whether a field is left out of the tree. If it is not, its parent is now in the tree.
func (c *Codec) dropsLeaf(name string, value any) bool {
	s := c.skim
	isWanted := !c.hides() && (s.field(name, c.tree.next.under) || s.value(value) || s.inList() && mayBeSetting(value))
	if !isWanted {
		c.dropField()
		return true
	}
	if s.transcript != nil {
		c.transcribe(name, value)
		return true
	}
	c.makeWay()
	return false
}

// passesGroup is dropsLeaf for a group, which is put aside in case it holds something wanted.
func (c *Codec) passesGroup(name string, shape Shape, tag string) bool {
	s, under := c.skim, c.tree.next.under
	switch {
	case c.hides():
		s.hidden++
		c.quickEnd = c.skimEnd
	case s.transcript != nil:
		s.transcript.begin(name, under, shape, tag)
	case s.mayBeField(name, under) && s.field(name, under) || tag != "" && s.tagged(tag, name):
		c.makeWay()
		s.inside, c.skimEnd = 1, 0
		return false
	default:
		s.passed = append(s.passed, passedGroup{name, tag, under, shape})
	}
	c.tree.next, s.last = modifiers{}, leftOut
	return true
}

// makeWay puts the groups that were passed into the tree.
func (c *Codec) makeWay() {
	s, t := c.skim, c.tree
	s.last = kept
	s.found++
	if s.made == len(s.passed) {
		return
	}
	next := t.next
	for _, passed := range s.passed[s.made:] {
		t.next = modifiers{under: passed.under}
		t.begin(passed.name, passed.shape, passed.tag, c.pos)
	}
	t.next, s.made = next, len(s.passed)
}

// endSkimmed closes a group, and reports whether it is in the tree.
func (c *Codec) endSkimmed() bool {
	switch s := c.skim; {
	case s.inside > 0:
		s.inside--
		if s.inside == 0 && c.mode == reading && !c.failed {
			c.skimEnd = c.end
		}
	case s.hidden > 0:
		s.hidden--
		if s.hidden == 0 {
			c.quickEnd = -1
		}
		c.tree.next, s.last = modifiers{}, leftOut
		return false
	case s.transcript != nil:
		s.transcript.end()
		s.last = kept
		return false
	case s.made < len(s.passed):
		s.passed, s.last = s.passed[:len(s.passed)-1], leftOut
		return false
	default:
		s.made--
		s.passed = s.passed[:s.made]
	}
	c.skim.last = kept
	return true
}
