package propertyjson

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"
)

// A property can have hundreds of thousands of models and events, so each is made only when it is its turn to be written.
type (
	// list yields the items of a JSON array.
	list func(yield func(item any) bool)
	// outline is a JSON object whose values may be lists.
	outline map[string]any
)

// listOf leaves out the items that are described as nil.
func listOf[Item any, Object outline | jsonObject](items []Item, describe func(Item) Object) list {
	return func(yield func(any) bool) {
		for _, item := range items {
			if object := describe(item); object != nil && !yield(object) {
				return
			}
		}
	}
}

// stream writes what encoding/json would, a piece at a time. It keeps its first error.
type stream struct {
	out     io.Writer
	indent  string
	text    bytes.Buffer  // not yet written
	encoder *json.Encoder // into text
	err     error
}

func newStream(out io.Writer, indent string) *stream {
	s := &stream{out: out, indent: indent}
	s.encoder = json.NewEncoder(&s.text)
	s.encoder.SetEscapeHTML(false)
	return s
}

// value takes the indentation of the line on which it starts.
func (s *stream) value(value any, margin string) {
	inner, count := margin+s.indent, 0
	switch value := value.(type) {
	case outline:
		s.text.WriteByte('{')
		for _, key := range slices.Sorted(maps.Keys(value)) {
			s.startItem(&count, inner)
			s.text.WriteString(`"` + key + `":`)
			if s.indent != "" {
				s.text.WriteByte(' ')
			}
			s.value(value[key], inner)
		}
		s.end('}', count, margin)
	case list:
		s.text.WriteByte('[')
		for item := range value {
			if s.err != nil {
				break
			}
			s.startItem(&count, inner)
			s.value(item, inner)
		}
		s.end(']', count, margin)
	default:
		s.whole(value, margin)
	}
}

func (s *stream) whole(value any, margin string) {
	s.encoder.SetIndent(margin, s.indent)
	if err := s.encoder.Encode(value); err != nil {
		s.err = err
		return
	}
	s.text.Truncate(s.text.Len() - len("\n"))
	if s.text.Len() > 64<<10 {
		s.flush()
	}
}

func (s *stream) startItem(count *int, margin string) {
	if *count > 0 {
		s.text.WriteByte(',')
	}
	*count++
	s.newLine(margin)
}

func (s *stream) end(bracket byte, count int, margin string) {
	if count > 0 {
		s.newLine(margin)
	}
	s.text.WriteByte(bracket)
}

func (s *stream) newLine(margin string) {
	if s.indent != "" {
		s.text.WriteString("\n" + margin)
	}
}

func (s *stream) flush() {
	if s.err == nil {
		_, s.err = s.text.WriteTo(s.out)
	}
}
