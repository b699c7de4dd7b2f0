package gamemsg

import (
	"iter"
	"regexp"
	"strings"

	"brickshark/decode/lego/ldf"
	"brickshark/decode/wire"
)

// NameValueText is a name-value list that JSON shows as the string that was sent. Unlike ldf.Lines it reads any
// text, since stock separates an item's entries with commas and does not escape their values.
type NameValueText struct {
	Text wire.Text

	terminator uint16
}

// Wire is a wide string and, unless it is empty, a NUL that its count leaves out.
func (t *NameValueText) Wire(c *wire.Codec, name string) {
	if c.Editing() {
		t.edit(c)
		return
	}
	c.Begin(name)
	c.Framing().Text("text", &t.Text, wide, wire.Document)
	if t.Text.Value != "" {
		c.Framing().U16("terminator", &t.terminator)
	} else if c.Reading() {
		t.terminator = 0
	}
	if c.Describing() {
		for _, part := range t.parts() {
			if entry := nameValueEntry(part); entry != nil {
				c.As(entry.Kind()).Show(entry.Key.Value, part)
			} else {
				c.As(wire.Typed).Show("(not an entry)", part)
			}
		}
	}
	c.End()
	if c.Describing() {
		c.Last().Value = t.Text.Value
	}
}

// edit offers each entry by its kind, and anything else as typed text. Unchanged entries keep their spelling.
func (t *NameValueText) edit(c *wire.Codec) {
	var edited strings.Builder
	for separator, part := range t.parts() {
		if entry := nameValueEntry(part); entry != nil {
			before := entry.String()
			entry.Wire(c)
			if entry.String() != before {
				part = entry.String()
			}
		} else {
			other := wire.NewText(part)
			c.Text("", &other, wide, wire.Typed)
			part = other.Value
		}
		edited.WriteString(separator + part)
	}
	t.Text.Value = edited.String()
}

// After a comma, words with spaces between them are typed text and no key.
var nameValueBoundary = regexp.MustCompile(`(\n[^\n,=:]+|,[^\s,=:]+)=\d+:`)

// nextEntryAt is where the separator after a text's first entry is, or -1.
func nextEntryAt(text string) int {
	key, _, _ := strings.Cut(text, "=")
	for from := 0; ; {
		at := nameValueBoundary.FindStringSubmatchIndex(text[from:])
		if at == nil {
			return -1
		}
		if nextKey := text[from+at[2]+1 : from+at[3]]; !ldf.ContinuesTyped(key, nextKey) {
			return from + at[0]
		}
		from += at[1]
	}
}

// parts cuts the text before each "key=type:", and yields each part after the separator in front of it.
func (t *NameValueText) parts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		separator, rest := "", t.Text.Value
		for n := 1; rest != ""; n++ {
			at := nextEntryAt(rest)
			if at < 0 || n == ldf.MaxEntries {
				yield(separator, rest)
				return
			}
			if !yield(separator, rest[:at]) {
				return
			}
			separator, rest = rest[at:at+1], rest[at+1:]
		}
	}
}

// nameValueEntry is nil unless the text is exactly one entry, with a key that an entry can hold.
func nameValueEntry(part string) *ldf.Entry {
	entries, err := ldf.Parse(part)
	if err != nil || len(entries) != 1 || len(entries[0].Key.Value) > 127 {
		return nil
	}
	return &entries[0]
}
