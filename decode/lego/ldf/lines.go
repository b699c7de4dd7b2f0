package ldf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/sorting"
	"brickshark/decode/wire"
)

// Parse reads the text form: "key=type:value" lines.
func Parse(text string) (Entries, error) {
	var list Entries
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if line == "" {
			continue
		}
		if len(list) == MaxEntries {
			return list, fmt.Errorf("the list has more than %d entries", MaxEntries)
		}
		entry, err := parseLine(line)
		if err != nil {
			return list, fmt.Errorf("entry %d %w", len(list)+1, err)
		}
		list = append(list, entry)
	}
	return list, nil
}

func parseLine(line string) (Entry, error) {
	key, typed, _ := strings.Cut(line, "=")
	typeText, value, complete := strings.Cut(typed, ":")
	number, err := strconv.ParseUint(typeText, 10, 8)
	if !complete || err != nil {
		return Entry{}, fmt.Errorf("is not of the form key=type:value")
	}
	e := Entry{Key: wire.NewText(key), Type: Type(number)}
	if e.Type == Bool || e.Type == U32 {
		value = booleanWords.Replace(value)
	}
	switch e.Type {
	case Wide, Narrow:
		e.Text = wire.NewText(value)
	case F32:
		var wide float64
		wide, err = strconv.ParseFloat(value, 32)
		e.Float32 = float32(wide)
	case F64:
		e.Float64, err = strconv.ParseFloat(value, 64)
	case I32, U32, Bool, U64, ID:
		// Writers disagree about which of these are signed.
		e.Int, err = strconv.ParseInt(value, 10, 64)
		if err != nil {
			number, err = strconv.ParseUint(value, 10, 64)
			e.Int = int64(number)
		}
	default:
		return e, fmt.Errorf("has type %d, which is not an LDF type", e.Type)
	}
	if err != nil {
		return e, fmt.Errorf("has a value that is not of type %d", e.Type)
	}
	return e, nil
}

var booleanWords = strings.NewReplacer("true", "1", "false", "0")

// Format writes the text form.
func (list Entries) Format() string {
	lines := make([]string, len(list))
	for i := range list {
		lines[i] = list[i].String()
	}
	return strings.Join(lines, "\n")
}

// Lines is the text form in a game message: a wide string and, unless it is empty, a NUL that its count leaves
// out. Unchanged entries are written back in their original spelling.
type Lines struct {
	Entries Entries

	source     wire.Text
	terminator uint16
}

// LinesField is the field function of Lines, for wire.Optional and wire.Default.
func LinesField(c *wire.Codec) func(string, *Lines) {
	return func(name string, l *Lines) { l.Wire(c, name) }
}

// Wire shows the list as an array of "key=type:value", sorted by key.
func (l *Lines) Wire(c *wire.Codec, name string) {
	if c.Editing() {
		l.Entries = l.Entries.withTypedJoined()
		Binary(c, name, &l.Entries)
		return
	}
	if !c.Reading() {
		if original, _ := Parse(l.source.Value); original.Format() != l.Entries.Format() {
			l.source = wire.NewText(l.Entries.Format())
		}
	}
	c.BeginArray(name)
	c.Framing().Text("text", &l.source, wire.WStr32, wire.Document)
	if l.source.Value != "" {
		c.Framing().U16("terminator", &l.terminator)
	}
	if c.Reading() {
		var err error
		l.Entries, err = Parse(l.source.Value)
		if err != nil {
			c.Fail("text", err.Error())
		}
	}
	if c.Describing() {
		byKey := func(a, b Entry) int { return strings.Compare(a.Key.Value, b.Key.Value) }
		for _, entry := range sorting.SortedStableFunc(slices.Values(l.Entries), byKey) {
			c.As(entry.Kind()).Show(entry.Key.Value, entry.String())
		}
	}
	c.End()
}
