package wire

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// AppendJSON writes a field the way DarkflameServer's tools do: compact, with keys in bytewise order.
func (f *Field) AppendJSON(b []byte) []byte {
	switch {
	case f.Shape == Leaf || f.Value != nil:
		return appendValue(b, f.Value)
	case f.Tag == "" && f.Shape == Array:
		return appendArray(b, f.Children)
	case f.Tag == "":
		return f.appendChildren(b)
	}
	b = append(b, '{')
	if f.Failed {
		b = append(b, `"(did not read)":true,`...)
	}
	return appendTagEnd(f.appendChildren(appendTagStart(b, f.Tag, f.Name)), f.Tag, f.Name)
}

func (f *Field) appendChildren(b []byte) []byte {
	return appendObject(b, f.Children, func(b []byte, child int) []byte { return f.Children[child].AppendJSON(b) })
}

// appendTagStart writes what a tagged group has between its opening brace and its fields.
func appendTagStart(b []byte, tag, name string) []byte {
	if tag < "fields" {
		b = append(AppendString(append(AppendString(b, tag), ':'), name), ',')
	}
	return append(b, `"fields":`...)
}

func appendTagEnd(b []byte, tag, name string) []byte {
	if tag >= "fields" {
		b = AppendString(append(AppendString(append(b, ','), tag), ':'), name)
	}
	return append(b, '}')
}

// MarshalJSON lets a field stand inside any other JSON.
func (f *Field) MarshalJSON() ([]byte, error) { return f.AppendJSON(nil), nil }

func appendArray(b []byte, children []*Field) []byte {
	b = append(b, '[')
	empty := len(b)
	for _, child := range children {
		if child.Framing {
			continue
		}
		if len(b) > empty {
			b = append(b, ',')
		}
		b = child.AppendJSON(b)
	}
	return append(b, ']')
}

// member is a field of a JSON object, or of an object within it.
type member struct {
	key   string // the field's name, or the next name in its Under
	field *Field
	child int
}

// valueFunc writes the value of one of an object's children.
type valueFunc func(b []byte, child int) []byte

func appendObject(b []byte, children []*Field, value valueFunc) []byte {
	members := make([]member, 0, 16)
	for i, child := range children {
		if !child.Framing {
			members = append(members, member{field: child, child: i})
		}
	}
	return appendMembers(b, members, 0, value)
}

// appendMembers writes the object that the first bytes of each member's Under lead to.
func appendMembers(b []byte, members []member, pathLength int, value valueFunc) []byte {
	isDeeper := func(m member) bool { return len(m.field.Under) > pathLength }
	for i, m := range members {
		if isDeeper(m) {
			members[i].key, _, _ = strings.Cut(m.field.Under[pathLength:], ".")
		} else {
			members[i].key = m.field.Name
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	b = append(b, '{')
	for len(members) > 0 {
		first, n := members[0], 1
		b = append(AppendString(b, first.key), ':')
		if isDeeper(first) {
			for n < len(members) && members[n].key == first.key && isDeeper(members[n]) {
				n++
			}
			b = appendMembers(b, members[:n], pathLength+len(first.key)+len("."), value)
		} else {
			b = value(b, first.child)
		}
		members = members[n:]
		if len(members) > 0 {
			b = append(b, ',')
		}
	}
	return append(b, '}')
}

func appendValue(b []byte, value any) []byte {
	switch v := value.(type) {
	case bool:
		return strconv.AppendBool(b, v)
	case int64:
		return strconv.AppendInt(b, v, 10)
	case float64:
		return AppendFloat(b, v)
	case string:
		return AppendString(b, v)
	case Vec3:
		return AppendFloats(b, v[:])
	case Quat:
		return AppendFloats(b, v[:])
	case []byte:
		return append(hex.AppendEncode(append(b, `{"hex":"`...), v), `"}`...)
	}
	return append(b, "null"...)
}

// AppendFloats writes a JSON array of floats, each widened to 64 bits first.
func AppendFloats(b []byte, values []float32) []byte {
	b = append(b, '[')
	for i, value := range values {
		if i > 0 {
			b = append(b, ',')
		}
		b = AppendFloat(b, float64(value))
	}
	return append(b, ']')
}

// AppendFloat writes a float as DarkflameServer's JSON has it: whole values end in ".0", and NaN and the
// infinities are null.
func AppendFloat(b []byte, v float64) []byte {
	switch size := math.Abs(v); {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return append(b, "null"...)
	case size >= 1e15 || size != 0 && size < 1e-4:
		return strconv.AppendFloat(b, v, 'e', -1, 64)
	case v == math.Trunc(v):
		if math.Signbit(v) {
			b = append(b, '-')
		}
		return append(strconv.AppendInt(b, int64(size), 10), ".0"...)
	}
	return strconv.AppendFloat(b, v, 'f', -1, 64)
}

// standsForItself is true of the ASCII characters that a JSON string need not escape.
var standsForItself = func() (plain [256]bool) {
	for c := ' '; c <= '~'; c++ {
		plain[c] = c != '"' && c != '\\'
	}
	return plain
}()

// AppendString writes a JSON string. It also escapes DEL, the C1 controls and the bidirectional ones, which a terminal
// would obey.
func AppendString(b []byte, s string) []byte {
	b = append(b, '"')
	for {
		plain := 0
		for plain < len(s) && standsForItself[s[plain]] {
			plain++
		}
		b = append(b, s[:plain]...)
		if plain == len(s) {
			return append(b, '"')
		}
		r, size := utf8.DecodeRuneInString(s[plain:])
		b, s = appendRune(b, r), s[plain+size:]
	}
}

func appendRune(b []byte, r rune) []byte {
	switch at := strings.IndexRune("\"\\\b\f\n\r\t", r); {
	case at >= 0:
		return append(b, '\\', `"\bfnrt`[at])
	case r < ' ' || r >= 0x7F && r < 0xA0 || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r):
		return hex.AppendEncode(append(b, `\u`...), []byte{byte(r >> 8), byte(r)})
	}
	return utf8.AppendRune(b, r)
}
