package message

import (
	"slices"
	"strings"

	"brickshark/decode/wire"
)

// The tables give a structure as its fields in wire order, with every number in hex:
//
//	name:T         T is a primitive, an enum or a structure
//	:T             the fields of structure T, with no group around them
//	:align         padding to a multiple of four bytes from the start of the message
//	name:more      takes no bytes, and is 1 unless the message ends here
//	name:[]T       a u32 count and that many T
//	name:[n]T      as many T as the earlier field n says; also [n>>7]T and [n-1]T
//	name:map[K]V   a u16 count, a u16 number of buckets, and that many keys and values
//	f&1C?name:T    only if the earlier field f has one of those bits
//	f!1C?name:T    only if it has none of them
//	f=1,2?name:T   only if it has one of those values
//	f<1C?name:T    only if its bits are less
//	&1C?name:T     only if the flags that a Go layout passes in have one of those bits

type form uint8

const (
	formU8 form = iota
	formU16
	formU32
	formI32
	formU64
	formI64
	formF32
	formF64
	formBool // of 32 bits
	formPacked
	formVec3
	formQuat
	formPort
	formIPv4
	formString
	formWideString
	formPropertyString // takes its kind from the key before it
	formAlign
	formWeenie
	formMore
	formStructure
	formList
	formMap
	formCounted
)

// shape is a type of the tables.
type shape struct {
	form   form
	kind   wire.Kind
	labels wire.Names
	fields []field // of a structure
	entry  *shape  // of a list or map
}

const (
	maxFields  = 32        // of one structure
	outerFlags = maxFields // the index that stands for flags passed in
)

type field struct {
	name  string
	shape *shape

	conditions []condition

	counter     int    // index of the earlier field that holds the count
	shift, less uint32 // what to take from that
}

type condition struct {
	tested   int // index of an earlier field
	operator byte
	operands []uint32
}

// earlierValues are those of a structure's fields so far, by index.
type earlierValues [maxFields + 1]uint32

func (f *field) present(earlier *earlierValues) bool {
	for i := range f.conditions {
		if test := &f.conditions[i]; !test.holds(earlier[test.tested]) {
			return false
		}
	}
	return true
}

func (c *condition) holds(value uint32) bool {
	switch c.operator {
	case '&':
		return value&c.operands[0] != 0
	case '!':
		return value&c.operands[0] == 0
	case '<':
		return value < c.operands[0]
	}
	return slices.Contains(c.operands, value)
}

// shapes holds types by name. Its methods panic at a mistake in the tables.
type shapes map[string]*shape

var primitives = [...]struct {
	name string
	form form
	kind wire.Kind
}{
	{"u8", formU8, wire.Plain},
	{"u16", formU16, wire.Plain},
	{"u32", formU32, wire.Plain},
	{"i32", formI32, wire.Plain},
	{"u64", formU64, wire.Plain},
	{"i64", formI64, wire.Plain},
	{"f32", formF32, wire.Plain},
	{"f64", formF64, wire.Plain},
	{"bool", formBool, wire.Plain},
	{"packed", formPacked, wire.Plain},
	{"vec3", formVec3, wire.Plain},
	{"quat", formQuat, wire.Plain},
	{"object", formU32, wire.ObjectID},
	{"character", formU32, wire.CharacterID},
	{"class", formU32, wire.LOT},
	{"packedClass", formPacked, wire.LOT},
	{"accountNumber", formU32, wire.Account},
	{"cookie", formU64, wire.Secret},
	{"port", formPort, wire.Address},
	{"ipv4", formIPv4, wire.Address},
	{"junk16", formU16, wire.Junk},
	{"junk32", formU32, wire.Junk},
	{"junk64", formU64, wire.Junk},
	{"account", formString, wire.Secret}, // half of the login's credentials
	{"name", formString, wire.PlayerName},
	{"typed", formString, wire.Typed},
	{"gameText", formString, wire.GameText},
	{"wideTyped", formWideString, wire.Typed},
	{"propertyString", formPropertyString, wire.Typed},
	{"align", formAlign, wire.Junk},
	{"more", formMore, wire.Plain},
	{"weenie", formWeenie, wire.Plain},
}

func primitiveShapes() shapes {
	all := shapes{}
	for _, p := range &primitives {
		all[p.name] = &shape{form: p.form, kind: p.kind}
	}
	return all
}

func (all shapes) enum(integer string, labels []string) *shape {
	s := &shape{form: all[integer].form, labels: wire.Names{}}
	for value, label := range labels {
		if label != "-" {
			s.labels[int64(value)] = label
		}
	}
	return s
}

func (all shapes) structure(words []string) *shape {
	if len(words) > maxFields {
		panic("too many fields from " + words[0])
	}
	s := &shape{form: formStructure, fields: make([]field, len(words))}
	for i, word := range words {
		f := &s.fields[i]
		parts := strings.Split(word, "?")
		for _, test := range parts[:len(parts)-1] {
			f.conditions = append(f.conditions, s.condition(test))
		}
		name, notation, _ := strings.Cut(parts[len(parts)-1], ":")
		if count, entry, _ := strings.Cut(notation[1:], "]"); notation[0] == '[' && count != "" {
			count, less, _ := strings.Cut(count, "-")
			counter, shift, _ := strings.Cut(count, ">>")
			f.shape, f.counter = &shape{form: formCounted, entry: all.lookUp(entry)}, s.indexOf(counter)
			f.shift, f.less = parseHex("0"+shift), parseHex("0"+less)
		} else {
			f.shape = all.lookUp(notation)
		}
		f.name = name
	}
	return s
}

func (all shapes) lookUp(notation string) *shape {
	if entry, isList := strings.CutPrefix(notation, "[]"); isList {
		return &shape{form: formList, entry: all.lookUp(entry)}
	}
	if pair, isMap := strings.CutPrefix(notation, "map["); isMap {
		key, value, _ := strings.Cut(pair, "]")
		return &shape{form: formMap, entry: all.structure([]string{"key:" + key, "value:" + value})}
	}
	if all[notation] == nil {
		panic("no type " + notation)
	}
	return all[notation]
}

func (s *shape) condition(notation string) condition {
	at := strings.IndexAny(notation, "&!=<")
	c := condition{tested: s.indexOf(notation[:at]), operator: notation[at]}
	for _, operand := range strings.Split(notation[at+1:], ",") {
		c.operands = append(c.operands, parseHex(operand))
	}
	return c
}

func (s *shape) indexOf(name string) int {
	if name == "" {
		return outerFlags
	}
	for i := range s.fields {
		if s.fields[i].name == name {
			return i
		}
	}
	panic("no earlier field " + name)
}
