package nbt

import "brickshark/decode/wire"

// place is where a tag lies, which is all that tells what it holds.
type place struct {
	name  string // of the tag, or of the list that it is in
	depth int
}

func (p place) inside(name string) place { return place{name: name, depth: p.depth + 1} }

func (p place) kindOfName(string) wire.Kind { return wire.Typed }

func (p place) kindOfLong() wire.Kind { return wire.Plain }

func (p place) wireText(c *wire.Codec, name string, text *wire.Text) {
	c.Text(name, text, wire.JavaStr, wire.Typed)
}
