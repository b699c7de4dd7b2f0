package wire

// How a pruned tree and a Transcript pass over what JSON does not show: framing, secrets, and all that is inside them.

// hides reports whether JSON leaves the next field out.
func (c *Codec) hides() bool {
	return c.tree.next.framing || c.tree.next.kind == Secret || c.skim.hidden > 0
}

func (c *Codec) beginHidden() {
	c.skim.hidden++
	c.quickEnd = c.skimEnd
	c.settle(leftOut)
}

func (c *Codec) endHidden() {
	c.skim.hidden--
	if c.skim.hidden == 0 {
		c.quickEnd = -1
	}
	c.settle(leftOut)
}
