package message

import "brickshark/decode/wire"

// String is a text field, with whatever padding followed it.
type String struct {
	wire.Text
	padding padding
	long    bool // the count of wide text took two bytes where one would do
}

// wire is a u16 count, Windows-1252 text, and padding that makes the whole a multiple of four bytes.
func (s *String) wire(c *wire.Codec, name string, kind wire.Kind) {
	start := c.Pos()
	c.Text(name, &s.Text, wire.Windows1252Str16, kind)
	size := (start - c.Pos()) / 8 & 3
	if !s.padding.skipZeros(c, size) {
		s.padding.wire(c, size)
	} else if c.Detailing() {
		c.Last().End = c.Pos()
	}
}

var wide = wire.ExactlyWide(0)

// wireWide is a count and UTF-16 text. The count is a byte, or two in big-endian order if the top bit is set.
func (s *String) wireWide(c *wire.Codec, name string, kind wire.Kind) {
	start, units := c.Pos(), 0
	if !c.Reading() {
		units = wide.Units(&s.Text)
	}
	if units > 0x7FFF && !c.Editing() {
		c.Fail(name, "the text is longer than its count can express")
	}
	first, second := uint8(units), uint8(units)
	if s.long || units > 0x7F {
		first = 0x80 | uint8(units>>8)
	}
	c.Framing().U8(name, &first)
	long := first&0x80 != 0
	units = int(first)
	if long {
		c.Framing().U8(name, &second)
		joinLast(c, start)
		units = int(first&0x7F)<<8 | int(second)
	}
	if c.Reading() {
		s.long = long && units <= 0x7F
	}
	c.Text(name, &s.Text, wire.ExactlyWide(units), kind)
	joinLast(c, start)
}

// wideSize is how many bytes wireWide takes.
func (s *String) wideSize() uint32 {
	units := uint32(wide.Units(&s.Text))
	if s.long || units > 0x7F {
		return 2 + 2*units
	}
	return 1 + 2*units
}

// stringPropertyKind counts a key as typed unless it is known to hold less.
func stringPropertyKind(key uint32) wire.Kind {
	switch tables().shapes["StringProperty"].labels[int64(key)] {
	case "NAME", "PLURAL_NAME", "DISPLAY_NAME", "ATTACKERS_NAME", "SCRIBE_NAME", "VENDORS_NAME", "FELLOWSHIP",
		"MONARCHS_NAME", "CRAFTSMAN_NAME", "HOUSE_OWNER_NAME", "TINKER_NAME", "IMBUER_NAME", "ALLEGIANCE_NAME":
		return wire.PlayerName
	case "SCRIBE_ACCOUNT", "HOUSE_OWNER_ACCOUNT":
		return wire.Secret
	case "SEX", "HERITAGE_GROUP", "ITEM_HERITAGE_GROUP_RESTRICTION", "TOWN_NAME", "APPRAISAL_PORTAL_DESTINATION":
		return wire.GameText
	}
	return wire.Typed
}
