package packet

import (
	"slices"

	"brickshark/decode/wire"
)

// FieldNames lists every name that a field of the packet can have, at any depth. Of the tags in NBT, which anyone can
// name, it has those that the game itself uses.
func (t Type) FieldNames() []string {
	body := t.New()
	if body == nil {
		return nil
	}
	var c wire.Codec
	root := c.Describe(nil)
	c.Unsent(func() { body.Wire(&c) })
	var names []string
	root.Walk(func(parent *wire.Field) {
		for _, f := range parent.Children {
			if parent.Shape != wire.Array {
				names = append(names, f.Name)
			}
		}
	})
	switch body.(type) {
	case *MapChunk, *MapChunkBulk:
		names = append(names, summaryNames...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// listing reports whether FieldNames is asking, to which a layout shows every optional field and an entry of each list.
func listing(c *wire.Codec) bool { return !c.Reading() && c.Describing() }

// sent reports whether the fields that depend on a condition are there.
func sent(c *wire.Codec, condition bool) bool { return condition || listing(c) }
