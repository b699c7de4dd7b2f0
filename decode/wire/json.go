package wire

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// AppendJSON writes a field the way DarkflameServer's tools do: compact, with keys in bytewise order.
func (f *Field) AppendJSON(b []byte) []byte {
	switch {
	case f.Shape == Leaf || f.Value != nil:
		return appendValue(b, f.Value)
	case f.Tag == "":
		return appendGroup(b, f.Shape, f.Children)
	}
	b = append(b, '{')
	if f.Failed {
		b = append(b, `"(did not read)":true,`...)
	}
	if f.Tag < "fields" {
		b = append(AppendString(append(AppendString(b, f.Tag), ':'), f.Name), ',')
	}
	b = appendGroup(append(b, `"fields":`...), Object, f.Children)
	if f.Tag >= "fields" {
		b = AppendString(append(AppendString(append(b, ','), f.Tag), ':'), f.Name)
	}
	return append(b, '}')
}

func appendGroup(b []byte, shape Shape, children []*Field) []byte {
	var room [24]*Field
	open, shut, members := byte('['), byte(']'), appendMembers(room[:0], children)
	if shape == Object {
		open, shut = '{', '}'
		slices.SortStableFunc(members, func(a, b *Field) int { return strings.Compare(a.Name, b.Name) })
	}
	b = append(b, open)
	for i, member := range members {
		if i > 0 {
			b = append(b, ',')
		}
		if shape == Object {
			b = append(AppendString(b, member.Name), ':')
		}
		b = member.AppendJSON(b)
	}
	return append(b, shut)
}

// MarshalJSON lets a field stand inside any other JSON.
func (f *Field) MarshalJSON() ([]byte, error) { return f.AppendJSON(nil), nil }

// appendMembers adds the children that JSON shows, with those marked Under gathered into objects.
func appendMembers(shown, children []*Field) []*Field {
	for _, child := range children {
		switch {
		case child.Framing:
		case child.Under == "":
			shown = append(shown, child)
		default:
			moved := *child
			var name string
			name, moved.Under, _ = strings.Cut(child.Under, ".")
			at := slices.IndexFunc(shown, func(f *Field) bool { return f.Name == name })
			if at < 0 {
				at, shown = len(shown), append(shown, &Field{Name: name, Shape: Object})
			}
			shown[at].Children = append(shown[at].Children, &moved)
		}
	}
	return shown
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

// AppendString writes a JSON string. It also escapes DEL, the C1 controls and the bidirectional ones, which a terminal
// would obey.
func AppendString(b []byte, s string) []byte {
	plain := 0
	for plain < len(s) && s[plain]-' ' < 0x7F-' ' && s[plain] != '"' && s[plain] != '\\' {
		plain++
	}
	b = append(append(b, '"'), s[:plain]...)
	for _, r := range s[plain:] {
		if at := strings.IndexRune("\"\\\b\f\n\r\t", r); at >= 0 {
			b = append(b, '\\', `"\bfnrt`[at])
		} else if r < ' ' || r >= 0x7F && r < 0xA0 || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r) {
			b = hex.AppendEncode(append(b, `\u`...), []byte{byte(r >> 8), byte(r)})
		} else {
			b = append(b, string(r)...)
		}
	}
	return append(b, '"')
}
