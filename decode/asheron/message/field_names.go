package message

import (
	"slices"

	"brickshark/decode/wire"
)

// FieldNames lists every name that a field of the message can have, at any depth, the header's included.
func (r Registration) FieldNames() []string {
	var c wire.Codec
	root := c.Describe(nil)
	c.Unsent(func() { (&Message{ID: r.ID, Body: r.New()}).wireKnown(&c) })
	names := []string{"padding"}
	root.Walk(func(parent *wire.Field) {
		for _, f := range parent.Children {
			if parent.Shape != wire.Array && !slices.Contains(names, f.Name) {
				names = append(names, f.Name)
			}
		}
	})
	return names
}

// listing reports whether FieldNames is asking, to which a layout shows every optional field and an entry of each list.
func listing(c *wire.Codec) bool { return !c.Reading() && c.Describing() }

// has reports whether the field behind a flag is there.
func has(c *wire.Codec, flags, flag uint32) bool { return flags&flag != 0 || listing(c) }
