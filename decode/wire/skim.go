package wire

import "strings"

// Skim asks for a pruned tree: the wanted fields with all that is inside them, and the groups on the way to them. All
// other fields are merely read, which is several times quicker. Names, values and nesting are those of the whole tree.
// Bit ranges, labels, framing and places in lists are not. The tree is valid until the Skim is used again.
type Skim struct {
	// Text, if set, also asks for the strings that it accepts, whatever their names, and for all runs of bytes.
	Text func(string) bool
	// Digits says that Text may accept a whole number in decimal, which is how 64-bit integers are shown.
	Digits bool
	// Unsure says that the last tree may lack something wanted, and must not be used: reading failed, or a layout asked
	// whether it was Describing, and so might have shown more.
	Unsure bool

	names     []string
	wantsTags bool   // "fields" is among the names
	lengths   uint64 // a bit for the length of each name, modulo 64

	passed  []passedGroup // the open groups that are not wanted
	made    int           // how many of those are in the tree, as the way to something wanted
	inside  int           // how many open groups are wanted, or within one that is
	kept    bool          // the last field is in the tree
	dropped Field         // stands in for one that is not
	root    Field
}

type passedGroup struct {
	name, tag, under string
	shape            Shape
	framing          bool // it or a group around it is left out of JSON
}

// Want asks for the fields that JSON has under a key, in any case. It also gets the texts in lists that look like
// "key=value".
func (s *Skim) Want(key string) {
	s.names, s.lengths = append(s.names, key), s.lengths|1<<(len(key)%64)
	s.wantsTags = s.wantsTags || strings.EqualFold(key, "fields")
}

func (s *Skim) mayWant(name string) bool { return s.lengths>>(len(name)&63)&1 != 0 }

func (s *Skim) wantsKey(name string) bool {
	for _, key := range s.names {
		if len(key) == len(name) && strings.EqualFold(key, name) {
			return true
		}
	}
	return false
}

func (s *Skim) wants(name, under string) bool {
	for under != "" {
		var holder string
		if holder, under, _ = strings.Cut(under, "."); s.wantsKey(holder) {
			return true
		}
	}
	return s.mayWant(name) && s.wantsKey(name)
}

// wantsTag is for a group that JSON shows as {tag: name, "fields": {...}}.
func (s *Skim) wantsTag(tag, name string) bool {
	return s.wantsTags || s.mayWant(tag) && s.wantsKey(tag) || s.Text != nil && s.Text(name)
}

func (s *Skim) inFraming() bool { return len(s.passed) > 0 && s.passed[len(s.passed)-1].framing }

func (s *Skim) inList() bool { return len(s.passed) > 0 && s.passed[len(s.passed)-1].shape == Array }

func (s *Skim) wantsValue(value any) bool {
	switch v := value.(type) {
	case string:
		return s.inList() && strings.Contains(v, "=") || s.Text != nil && s.Text(v)
	case []byte:
		return s.Text != nil
	}
	return false
}

// Skim makes Describe prune its trees, until it is called with nil.
func (c *Codec) Skim(s *Skim) { c.skim = s }

func (c *Codec) startSkim() *Field {
	s := c.skim
	if s.root.arena != nil {
		s.root.arena.reset()
	}
	s.root = Field{Shape: Object, arena: s.root.arena}
	c.builder = treeBuilder{open: append(c.builder.open[:0], &s.root)}
	s.Unsure, s.passed, s.made, s.inside, s.kept = false, s.passed[:0], 0, 0, false
	c.tree, c.quickEnd, c.skimEnd = &c.builder, -1, c.end
	return &s.root
}

// pruning reports whether fields are left out here. There must be a tree.
func (c *Codec) pruning() bool { return c.skim != nil && c.skim.inside == 0 }

// Describing reports whether a field tree is being built. Layouts ask before they compute a value for display.
// A Skim cannot know what they would have done, so those of common packets ask Kept or Detailing where that is enough.
func (c *Codec) Describing() bool {
	if c.tree == nil || c.failed {
		return false
	}
	if c.pruning() {
		c.skim.Unsure = true
		return false
	}
	return true
}

// Kept is Describing for a layout that only changes the Last field's value, to one that is neither text nor bytes.
func (c *Codec) Kept() bool { return c.tree != nil && !c.failed && (!c.pruning() || c.skim.kept) }

// Detailing is Describing for a layout that changes nothing that JSON shows: only labels, kinds, bit ranges and framing.
func (c *Codec) Detailing() bool { return c.tree != nil && !c.failed && !c.pruning() }

// Wants reports whether a value that is costly to work out is worth showing under a name.
func (c *Codec) Wants(name string) bool {
	return c.tree != nil && (!c.pruning() || c.skim.Text != nil || c.skim.inList() || c.skim.wants(name, c.tree.next.under))
}

// WantsNumber is Wants for a number, of any size.
func (c *Codec) WantsNumber(name string) bool {
	return c.tree != nil && (!c.pruning() || c.skim.Digits || c.skim.wants(name, c.tree.next.under))
}

// passesOver reports whether a number of that many bits is there, and is to be merely read.
func (c *Codec) passesOver(name string, bits int) bool {
	return c.pos+bits <= c.skimEnd && c.dropsNumber(name, bits)
}

func (c *Codec) dropsNumber(name string, bits int) bool {
	s, next := c.skim, &c.tree.next
	mayBeText := s.Text != nil && (bits == 64 && s.Digits || next.names != nil && !next.labelOnly)
	if (mayBeText || (s.mayWant(name) || next.under != "") && s.wants(name, next.under)) && !s.inFraming() {
		return false
	}
	c.dropField()
	return true
}

func (c *Codec) dropField() { c.tree.next, c.skim.kept = modifiers{}, false }

// dropsLeaf reports whether a field is left out. If it is not, its parent is now in the tree.
func (c *Codec) dropsLeaf(name string, value any) bool {
	if s := c.skim; !s.wants(name, c.tree.next.under) && !s.wantsValue(value) || s.inFraming() {
		c.dropField()
		return true
	}
	c.makeWay()
	return false
}

// passesGroup is dropsLeaf for a group, which is put aside in case it holds something wanted.
func (c *Codec) passesGroup(name string, shape Shape, tag string) bool {
	s, next := c.skim, &c.tree.next
	framing := next.framing || next.kind == Secret || s.inFraming()
	if !framing && (s.wants(name, next.under) || tag != "" && s.wantsTag(tag, name)) {
		c.makeWay()
		c.skimEnd = 0
		return false
	}
	s.passed = append(s.passed, passedGroup{name, tag, next.under, shape, framing})
	c.dropField()
	return true
}

// makeWay puts the groups that were passed into the tree.
func (c *Codec) makeWay() {
	s, t := c.skim, c.tree
	next := t.next
	for _, passed := range s.passed[s.made:] {
		t.next = modifiers{under: passed.under}
		t.begin(passed.name, passed.shape, passed.tag, c.pos)
	}
	t.next, s.made, s.kept = next, len(s.passed), true
}

// endSkimmed closes a group, and reports whether it is in the tree.
func (c *Codec) endSkimmed() bool {
	s := c.skim
	if s.inside > 0 {
		s.inside, s.kept = s.inside-1, true
		if s.inside == 0 && c.mode == reading && !c.failed {
			c.skimEnd = c.end
		}
		return true
	}
	wasMade := s.made == len(s.passed)
	s.passed, s.kept = s.passed[:len(s.passed)-1], false
	s.made = min(s.made, len(s.passed))
	return wasMade
}
