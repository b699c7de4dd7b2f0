package message

import (
	"fmt"
	"math"
	"math/bits"

	"brickshark/decode/wire"
)

// record holds the values of a shape in wire order. Any that it lacks are zero.
type record struct {
	words   []uint32
	texts   []String // and alignment padding
	weenies []Weenie

	// The codec's pointers escape, so a local variable would cost an allocation for each field.
	scratch struct {
		u8     uint8
		u16    uint16
		i32    int32
		u64    uint64
		i64    int64
		packed Packed
	}
}

// wire moves the record as the structure of that name in the tables. An empty name adds no group.
func (r *record) wire(c *wire.Codec, name, structure string) {
	r.wireShape(c, name, tables().shapes[structure], 0)
}

// wireFlagged is for a structure whose conditions test flags that lie outside it.
func (r *record) wireFlagged(c *wire.Codec, structure string, flags uint32) {
	r.wireShape(c, "", tables().shapes[structure], flags)
}

func (r *record) wireShape(c *wire.Codec, name string, s *shape, flags uint32) {
	if c.Reading() {
		r.words, r.texts, r.weenies = r.words[:0], r.texts[:0], r.weenies[:0]
	}
	w := walker{c: c, record: r, flags: flags}
	w.member(name, s, 0)
}

// tabled is the body of a message whose layout is in the tables.
type tabled struct {
	shape  *shape
	values record
}

func (t *tabled) Wire(c *wire.Codec) { t.values.wireShape(c, "", t.shape, 0) }

// walker goes through a shape and its record together.
type walker struct {
	c *wire.Codec
	*record
	flags                             uint32
	wordsUsed, textsUsed, weeniesUsed int
}

func (w *walker) nextWords(n int) []uint32 {
	for w.wordsUsed += n; len(w.words) < w.wordsUsed; {
		w.words = append(w.words, 0)
	}
	return w.words[w.wordsUsed-n : w.wordsUsed]
}

func (w *walker) nextText() *String {
	w.textsUsed++
	if len(w.texts) < w.textsUsed {
		w.texts = append(w.texts, String{})
	}
	return &w.texts[w.textsUsed-1]
}

func (w *walker) nextWeenie() *Weenie {
	w.weeniesUsed++
	if len(w.weenies) < w.weeniesUsed {
		w.weenies = append(w.weenies, Weenie{})
	}
	return &w.weenies[w.weeniesUsed-1]
}

// member is value for a structure's field, where an empty name means that there is no group.
func (w *walker) member(name string, s *shape, key uint32) uint32 {
	if name == "" && s.form == formStructure {
		w.fields(s)
		return 0
	}
	return w.value(name, s, key)
}

func (w *walker) fields(s *shape) {
	values := earlierValues{outerFlags: w.flags}
	var key uint32
	for i := range s.fields {
		switch f := &s.fields[i]; {
		case !f.present(&values) && !listing(w.c):
		case f.shape.form == formCounted:
			w.entries(f.name, f.shape.entry, values[f.counter]>>f.shift-f.less)
		default:
			values[i] = w.member(f.name, f.shape, key)
			if f.name == "key" {
				key = values[i]
			}
		}
	}
}

// value moves one value, and returns it if a later field can depend on it.
func (w *walker) value(name string, s *shape, key uint32) uint32 {
	switch c := w.c; s.form {
	case formStructure:
		c.Begin(name)
		w.fields(s)
		c.End()
	case formList, formMap:
		w.list(name, s)
	case formString:
		w.nextText().wire(c, name, s.kind)
	case formPropertyString:
		w.nextText().wire(c, name, stringPropertyKind(key))
	case formWideString:
		w.nextText().wireWide(c, name, s.kind)
	case formAlign:
		w.nextText().padding.align(c)
	case formMore:
		more := &w.nextWords(1)[0]
		if c.Left() > 0 {
			*more = 1
		}
		return *more
	case formWeenie:
		c.Nested(name, w.nextWeenie())
	case formPacked:
		words, v := w.nextWords(2), &w.scratch.packed
		v.Value, v.long = words[0], words[1] != 0
		v.wire(c, name, s.kind)
		if v.long {
			words[1] = 1
		}
		words[0] = v.Value
	case formVec3, formQuat:
		w.floats(name, s.form)
	case formU64, formI64, formF64:
		w.doubleWord(name, s)
	default:
		return w.word(name, s)
	}
	return 0
}

func (w *walker) list(name string, s *shape) {
	c, start, header := w.c, w.c.Pos(), &w.nextWords(1)[0]
	c.Framing().U32(name, header)
	count := *header
	if s.form == formMap {
		count &= 0xFFFF
	}
	if !countFits(c, name, count) {
		count, *header = 0, 0
	}
	w.entries(name, s.entry, count)
	joinLast(c, start)
}

func (w *walker) entries(name string, entry *shape, count uint32) {
	if !countFits(w.c, name, count) {
		return
	}
	if listing(w.c) {
		count = 1
	} else if !w.c.Reading() {
		// A message that did not read keeps its false count. Each true entry has left a value in the record.
		count = min(count, uint32(len(w.words)+len(w.texts)+len(w.weenies)))
	}
	w.c.BeginArray(name)
	for ; count > 0 && w.c.OK(); count-- {
		w.value("", entry, 0)
	}
	w.c.End()
}

func (w *walker) word(name string, s *shape) uint32 {
	c, word := w.c.As(s.kind).Labelled(s.labels), &w.nextWords(1)[0]
	switch s.form {
	case formU8:
		w.scratch.u8 = uint8(*word)
		c.U8(name, &w.scratch.u8)
		*word = uint32(w.scratch.u8)
	case formU16, formPort:
		w.scratch.u16 = uint16(*word)
		c.U16(name, &w.scratch.u16)
		*word = uint32(w.scratch.u16)
	case formI32:
		w.scratch.i32 = int32(*word)
		c.I32(name, &w.scratch.i32)
		*word = uint32(w.scratch.i32)
	default:
		if s.kind.IsID() {
			inHex(c, name, word)
		} else {
			c.U32(name, word)
		}
	}
	switch v := *word; s.form {
	case formF32:
		wire.Restate(c, name, float64(math.Float32frombits(v)))
	case formBool:
		wire.Restate(c, name, v != 0)
	case formPort:
		wire.Restate(c, name, int64(bits.ReverseBytes16(uint16(v))))
	case formIPv4:
		if c.Describing() {
			c.Last().Value = fmt.Sprintf("%d.%d.%d.%d", byte(v), byte(v>>8), byte(v>>16), v>>24)
		}
	}
	return *word
}

func (w *walker) doubleWord(name string, s *shape) {
	c, words, v := w.c.As(s.kind), w.nextWords(2), &w.scratch.u64
	*v = uint64(words[0]) | uint64(words[1])<<32
	if s.form == formI64 {
		w.scratch.i64 = int64(*v)
		c.I64(name, &w.scratch.i64)
		*v = uint64(w.scratch.i64)
	} else {
		c.U64(name, v)
		if s.form == formF64 {
			wire.Restate(c, name, math.Float64frombits(*v))
		}
	}
	words[0], words[1] = uint32(*v), uint32(*v>>32)
}

func (w *walker) floats(name string, f form) {
	var v wire.Quat
	words := w.nextWords(len(v))
	for i, word := range words {
		v[i] = math.Float32frombits(word)
	}
	if f == formQuat {
		w.c.QuatW(name, &v)
	} else {
		w.c.Vec3(name, (*wire.Vec3)(v[:3]))
	}
	for i := range words {
		words[i] = math.Float32bits(v[i])
	}
}
