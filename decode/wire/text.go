package wire

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Text is a string field. It remembers bytes that Value cannot express, such as leftover memory after a
// terminator or half a surrogate pair, and writes them back for as long as Value is unchanged.
type Text struct {
	Value    string // narrow text holds the bytes as they were sent, UTF-8 or not, unless its form names an encoding
	original []byte
}

// NewText is a Text with nothing remembered.
func NewText(value string) Text { return Text{Value: value} }

// Overwrite sets the value, and forgets what was remembered but for how much room it took.
func (t *Text) Overwrite(value string) {
	t.Value = value
	if t.original != nil {
		t.original = make([]byte, len(t.original))
	}
}

// Form is how text is laid out.
type Form struct {
	count  Width // 0 for a fixed size
	units  int   // the fixed size, or toEnd
	wide   bool
	latin1 bool
	cp1252 bool
	java   bool
	whole  bool // a NUL does not end it, although it has no count of its own
}

const toEnd = -1

// Text after a count of bytes (Str) or of UTF-16 units (WStr), with no terminator.
var (
	Str8   = Form{count: Count8}
	Str16  = Form{count: Count16}
	Str32  = Form{count: Count32}
	WStr8  = Form{count: Count8, wide: true}
	WStr16 = Form{count: Count16, wide: true}
	WStr32 = Form{count: Count32, wide: true}
	// Windows1252Str16 is Str16 in that encoding. Its Value is UTF-8, and a character it lacks is written as SUB.
	Windows1252Str16 = Form{count: Count16, cp1252: true}
	// VarStr is text after a VarInt count of bytes.
	VarStr = Form{count: CountVar}
	// JavaStr is Java's modified UTF-8, after a big-endian 16-bit count of bytes. Its Value is UTF-8.
	JavaStr = Form{count: CountBig16, java: true}
	// WideToEnd takes the rest of the packet. The text ends at the first NUL, if there is one.
	WideToEnd = Form{units: toEnd, wide: true}
)

// Fixed is exactly n bytes. The text ends at the first NUL, if there is one.
func Fixed(n int) Form { return Form{units: n} }

// FixedWide is exactly n UTF-16 units. The text ends at the first NUL, if there is one.
func FixedWide(n int) Form { return Form{units: n, wide: true} }

// Exactly is n bytes that all belong to the text, where n was sent in some other way.
func Exactly(n int) Form { return Form{units: n, whole: true} }

// ExactlyWide is the same for n UTF-16 units.
func ExactlyWide(n int) Form { return Form{units: n, wide: true, whole: true} }

// OrLatin1 shows narrow text that is not UTF-8 as Latin-1 instead of hex.
func (f Form) OrLatin1() Form {
	f.latin1 = true
	return f
}

func (f Form) unitSize() int {
	if f.wide {
		return 2
	}
	return 1
}

// isVerbatim reports whether raw is its own value.
func (f Form) isVerbatim(raw []byte) bool {
	if f.java {
		return isPlainASCII(raw)
	}
	return !f.wide && !f.cp1252 && (f.count != 0 || f.whole)
}

// decode also reports whether encode would give raw back.
func (f Form) decode(raw []byte) (value string, lossless bool) {
	if f.isVerbatim(raw) {
		return string(raw), true
	}
	if f.cp1252 {
		return decodeWindows1252(raw)
	}
	if f.java {
		return decodeJava(raw)
	}
	if !f.wide {
		text, after, _ := bytes.Cut(raw, []byte{0})
		return string(text), allZero(after)
	}
	if value, lossless, isASCII := f.decodeWideASCII(raw); isASCII {
		return value, lossless
	}
	units := make([]uint16, 0, 64)
	lossless = true
	for at := 0; at+1 < len(raw); at += 2 {
		unit := binary.LittleEndian.Uint16(raw[at:])
		if unit == 0 && f.count == 0 && !f.whole {
			lossless = lossless && allZero(raw[at:]) && f.units != toEnd
			break
		}
		lossless = lossless && !utf16.IsSurrogate(rune(unit))
		units = append(units, unit)
	}
	return string(utf16.Decode(units)), lossless
}

func decodeWindows1252(raw []byte) (value string, lossless bool) {
	text := make([]byte, 0, 128)
	lossless = true
	for _, b := range raw {
		r := charmap.Windows1252.DecodeByte(b)
		text, lossless = utf8.AppendRune(text, r), lossless && r != utf8.RuneError
	}
	return string(text), lossless
}

// decodeWideASCII is decode for nearly all wide text, which needs no UTF-16 or UTF-8 rules.
func (f Form) decodeWideASCII(raw []byte) (value string, lossless, isASCII bool) {
	text, endsAtNUL := make([]byte, 0, 128), f.count == 0 && !f.whole
	for at := 0; at+1 < len(raw); at += 2 {
		switch unit := uint(raw[at]) | uint(raw[at+1])<<8; {
		case unit >= utf8.RuneSelf:
			return "", false, false
		case unit == 0 && endsAtNUL:
			return string(text), allZero(raw[at:]) && f.units != toEnd, true
		}
		text = append(text, raw[at])
	}
	return string(text), true, true
}

func (f Form) encode(t *Text) []byte {
	if t.original != nil {
		if value, _ := f.decode(t.original); value == t.Value {
			return t.original
		}
	}
	if f.cp1252 {
		raw := make([]byte, 0, len(t.Value))
		for _, r := range t.Value {
			b, _ := charmap.Windows1252.EncodeRune(r)
			raw = append(raw, b)
		}
		return raw
	}
	if f.java {
		return encodeJava(t.Value)
	}
	if !f.wide {
		return []byte(t.Value)
	}
	raw := make([]byte, 0, 2*len(t.Value))
	for _, r := range t.Value {
		for _, unit := range utf16.AppendRune(make([]uint16, 0, 2), r) {
			raw = binary.LittleEndian.AppendUint16(raw, unit)
		}
	}
	return raw
}

// Units is the text's length as the form counts it.
func (f Form) Units(t *Text) int { return len(f.encode(t)) / f.unitSize() }

func allZero(data []byte) bool {
	for len(data) >= 8 && binary.LittleEndian.Uint64(data) == 0 {
		data = data[8:]
	}
	return !slices.ContainsFunc(data, func(b byte) bool { return b != 0 })
}

// Text is a string of the given form and kind.
func (c *Codec) Text(name string, t *Text, form Form, kind Kind) {
	start := c.As(kind).pos
	switch {
	case c.mode == reading:
		c.readText(name, t, form)
	case c.mode == writing:
		c.writeText(name, t, form)
	case c.editor != nil:
		c.editor.Text(c.takeKind(), t)
	}
	switch {
	case c.tree == nil || c.failed:
	case c.Wants(name):
		c.leaf(name, start, form.Display(t.Value))
	default:
		c.dropField()
	}
}

func (c *Codec) readText(name string, t *Text, form Form) {
	*t = Text{}
	units, unitBits := form.units, 8*form.unitSize()
	if form.count != 0 {
		units = c.count(name, 0, form.count, unitBits)
	} else if units == toEnd {
		units = c.Left() / unitBits
	}
	if units == 0 || !c.need(name, units*unitBits) {
		return
	}
	raw := c.takeBytesVia(c.room[:], units*form.unitSize())
	if c.stock != nil && form.isVerbatim(raw) {
		t.Value = c.stock.text(raw)
		return
	}
	value, lossless := form.decode(raw)
	t.Value = value
	if !lossless {
		t.original = slices.Clone(raw)
	}
}

func (c *Codec) writeText(name string, t *Text, form Form) {
	raw, padding := form.encode(t), 0
	if form.count != 0 {
		c.count(name, len(raw)/form.unitSize(), form.count, 0)
	} else if form.units == toEnd {
		padding = max(len(t.original)-len(raw), 0)
	} else {
		padding = form.units*form.unitSize() - len(raw)
		if padding < 0 {
			c.Fail(name, "the text is longer than its field")
			return
		}
	}
	c.putBytes(raw)
	c.putZeros(name, padding)
}

// Display is the value to show for text: the string, or its bytes if it is narrow and not readable.
func (f Form) Display(value string) any {
	isControl := func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }
	switch {
	case f.wide, f.cp1252, f.java, utf8.ValidString(value) && (f.latin1 || !strings.ContainsFunc(value, isControl)):
		return value
	case f.latin1:
		return Latin1(value)
	}
	return []byte(value)
}

// Latin1 reads each byte as one character.
func Latin1(raw string) string {
	runes := make([]rune, len(raw))
	for i := range runes {
		runes[i] = rune(raw[i])
	}
	return string(runes)
}
