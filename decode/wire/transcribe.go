package wire

// How the codec gives its fields to a Transcript.

func (c *Codec) transcribing() bool { return c.skim != nil && c.skim.transcript != nil }

// show is leaf without the allocation of a value, where a Transcript makes that needless. JSON must show the field.
func show[T any](c *Codec, name string, start int, value T) {
	if c.transcribing() {
		c.transcribe(name, value)
	} else {
		c.leaf(name, start, value)
	}
}

func (c *Codec) transcribe(name string, value any) {
	c.skim.transcript.leaf(name, c.tree.next.under, value)
	c.settle(kept)
}

func (c *Codec) beginTranscribed(name string, shape Shape, tag string) {
	c.skim.transcript.begin(name, c.tree.next.under, shape, tag)
	c.settle(leftOut)
}

func (c *Codec) endTranscribed() {
	c.skim.transcript.end()
	c.skim.last = kept
}
