package wire

// What a layout asks and says about how its fields are shown. Each works for a whole tree, a Skim and a Transcript.

// Describing reports whether a field tree is being built. Layouts ask before they compute a value for display.
// A Skim cannot know what they would have done, so those of common packets use Restate, Hide or Detailing where that is
// enough.
func (c *Codec) Describing() bool {
	if c.tree == nil || c.failed {
		return false
	}
	if c.bypassesTree() {
		c.abandonSkim()
		return false
	}
	return true
}

// Detailing is Describing for a layout that changes nothing that JSON shows: only labels, kinds, bit ranges and framing.
func (c *Codec) Detailing() bool { return c.tree != nil && !c.failed && !c.bypassesTree() }

// Wants reports whether a value that is costly to work out is worth showing under a name.
func (c *Codec) Wants(name string) bool {
	return c.tree != nil && (!c.bypassesTree() || c.skim.Text != nil || c.skim.inList() || c.skim.wantsField(name, c.tree.next.under))
}

// WantsNumber is Wants for an integer.
func (c *Codec) WantsNumber(name string, value int64) bool {
	return c.tree != nil && (!c.bypassesTree() || c.skim.Digits || c.skim.wantsNumber(float64(value)) || c.skim.wantsField(name, c.tree.next.under))
}

// Restate says what the last field, an integer of that name, stands for.
func Restate[T bool | int64 | float64](c *Codec, name string, value T) {
	if c.tree != nil {
		restate(c, name, value)
	}
}

func restate[T bool | int64 | float64](c *Codec, name string, value T) {
	switch s := c.skim; {
	case !c.hasLast():
		if !c.failed && s.last == unwanted && s.hasNumbers && s.wantsValue(value) {
			c.leaf(name, c.pos, value)
		}
	case c.transcribing():
		s.transcript.replaceLast(value)
	default:
		c.Last().Value = value
	}
}

// Hide leaves the last field or group out of JSON after all.
func (c *Codec) Hide() {
	switch {
	case !c.hasLast():
	case c.transcribing():
		c.skim.transcript.removeLast()
	default:
		c.Last().Framing = true
	}
}

// hasLast reports whether the field or group that was just read has been described.
func (c *Codec) hasLast() bool {
	return c.tree != nil && !c.failed && (!c.bypassesTree() || c.skim.last == kept)
}
