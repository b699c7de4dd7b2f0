// Package amf3 reads and writes the game's subset of Adobe's AMF3, which carries UI messages and model behaviors.
// It is not public API and may change.
//
// A value is a marker byte and a body. Lengths are U29: one to four bytes, most significant first, of which the
// first three give seven bits and say whether more follow. Unlike Adobe's, doubles are little endian.
package amf3

import (
	"slices"
	"strconv"

	"brickshark/decode/wire"
)

// Type is a value's marker.
type Type uint8

// The types that the game uses.
const (
	Undefined Type = 0
	Null      Type = 1
	False     Type = 2
	True      Type = 3
	Integer   Type = 4
	Double    Type = 5
	String    Type = 6
	Array     Type = 9
)

// MaxDepth is how deep arrays may nest. Model behaviors, the deepest, need about eight levels.
const MaxDepth = 64

// maxReferred bounds the text that references stand for, or a small packet could show gigabytes of it.
const maxReferred = 16 << 20

// Value is one value. Its Type says which other fields are used.
type Value struct {
	Type    Type
	Integer uint32 // 29 bits, not sign-extended
	Double  float64
	Text    Text
	Pairs   []Pair // an array's named values, in wire order
	Dense   []Value

	form u29Form
	// An array's header is its dense count and a bit that Adobe's references would clear.
	referenceBit bool
}

// Pair is one named value of an array.
type Pair struct {
	Key   Text
	Value Value
}

// Text is a string, sent in full or as a reference to an earlier one in the same top-level value.
type Text struct {
	wire.Text
	reference int // its place in the table plus one, if it was sent as a reference
	form      u29Form
}

// Get returns an array's first value with that key, or nil.
func (v *Value) Get(key string) *Value {
	for i := range v.Pairs {
		if v.Pairs[i].Key.Value == key {
			return &v.Pairs[i].Value
		}
	}
	return nil
}

// Wire is one top-level value. JSON shows an array as an object, with its dense values under "[]".
func (v *Value) Wire(c *wire.Codec, name string) {
	s := stream{Codec: c}
	s.value(name, v, wire.Typed, 0)
}

type stream struct {
	*wire.Codec
	strings  []string
	referred int
}

func (s *stream) value(name string, v *Value, kind wire.Kind, depth int) {
	if s.Reading() {
		*v = Value{}
	}
	s.Begin(name)
	s.Framing().U8("marker", (*uint8)(&v.Type))
	var shown any
	switch v.Type {
	case Undefined, Null:
	case False, True:
		shown = v.Type == True
	case Integer:
		s.u29("value", &v.Integer, &v.form)
		shown = int64(v.Integer)
	case Double:
		s.F64("value", &v.Double)
		shown = v.Double
	case String:
		s.text("value", &v.Text, kind)
		shown = v.Text.Value
	case Array:
		s.array(v, kind, depth)
	default:
		s.Fail("marker", "type "+strconv.Itoa(int(v.Type))+" is not one of the game's AMF3 types")
	}
	s.End()
	if !s.Describing() {
		return
	}
	// Markers and counts would outnumber the values, so their bits go to the value itself.
	field := s.Last()
	if v.Type == Array {
		field.Children = slices.DeleteFunc(field.Children, func(f *wire.Field) bool { return f.Framing })
	} else {
		field.Shape, field.Value, field.Children = wire.Leaf, shown, nil
		if v.Type == String {
			field.Kind = kind
		}
	}
}

func (s *stream) array(v *Value, kind wire.Kind, depth int) {
	if depth == MaxDepth {
		s.Fail("array", "arrays nest more than 64 deep")
		return
	}
	header := uint32(len(v.Dense)) << 1
	if !v.referenceBit {
		header |= 1
	}
	s.u29("count", &header, &v.form)
	v.referenceBit = header&1 == 0
	if s.Reading() && int(header>>1)*8 > s.Left() {
		s.Fail("count", "the count is more than the packet can hold")
	}
	for i := 0; s.OK(); i++ {
		if s.Reading() {
			v.Pairs = append(v.Pairs, Pair{})
		}
		pair := &Pair{Key: Text{form: v.Text.form}} // the empty key that ends the pairs
		if i < len(v.Pairs) {
			pair = &v.Pairs[i]
		}
		start := s.Pos()
		s.text("key", &pair.Key, wire.GameText)
		if pair.Key.Value == "" {
			v.Pairs, v.Text.form = v.Pairs[:i], pair.Key.form
			break
		}
		s.value(pair.Key.Value, &pair.Value, KindOf(pair.Key.Value), depth+1)
		if s.Describing() {
			s.Last().Start = start
			s.Unlist(1)
		}
	}
	if header>>1 > 0 {
		wire.Counted(s.Codec, "[]", &v.Dense, int(header>>1), func(_ string, entry *Value) { s.value("", entry, kind, depth+1) })
	}
}

// text sends a reference again only if it still stands for the same string.
func (s *stream) text(name string, t *Text, kind wire.Kind) {
	s.Framing().Begin(name)
	defer s.End()
	if s.Editing() {
		s.Text("text", &t.Text, wire.Str32, kind)
		return
	}
	header := uint32(len(t.Value))<<1 | 1
	if at := t.reference - 1; at >= 0 && at < len(s.strings) && s.strings[at] == t.Value {
		header = uint32(at) << 1
	}
	s.u29("length", &header, &t.form)
	switch at := int(header >> 1); {
	case header&1 == 1:
		s.Text("text", &t.Text, wire.Exactly(at), kind)
		if t.Value != "" {
			s.strings = append(s.strings, t.Value)
		}
	case at >= len(s.strings):
		s.Fail("length", "it refers to a string that has not been sent")
	default:
		t.Text, t.reference = wire.NewText(s.strings[at]), at+1
		s.referred += len(t.Value)
		if s.referred > maxReferred {
			s.Fail("length", "references stand for more than 16 MiB of text")
		}
	}
}

// u29Form is how many bytes a number took, since writers may use more than it needs.
type u29Form uint8

func (s *stream) u29(name string, n *uint32, form *u29Form) {
	size := 4
	if !s.Reading() {
		if *n >= 1<<29 {
			s.Fail(name, "the number does not fit in 29 bits")
		}
		for size = max(int(*form), 1); size < 4 && *n>>(7*size) != 0; {
			size++
		}
	}
	s.Framing().Begin(name)
	var read uint32
	for i := 0; i < size; i++ {
		b := u29Byte(*n, i, size)
		s.U8("byte", &b)
		if i == 3 {
			read = read<<8 | uint32(b)
		} else {
			read = read<<7 | uint32(b&0x7F)
			if b < 0x80 {
				size = i + 1
			}
		}
	}
	s.End()
	if s.Reading() {
		*n, *form = read, u29Form(size)
	}
}

func u29Byte(n uint32, i, size int) uint8 {
	switch {
	case i == 3:
		return uint8(n)
	case i == size-1:
		return uint8(n & 0x7F)
	case size == 4:
		return uint8(n>>(22-7*i)) | 0x80
	}
	return uint8(n>>(7*(size-1-i))) | 0x80
}
