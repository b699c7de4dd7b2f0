package wire

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
)

// AppendJSON writes a field the way DarkflameServer's tools do: compact, with keys in bytewise order.
func (f *Field) AppendJSON(b []byte) []byte {
	switch {
	case f.Shape == Leaf || f.Value != nil:
		return appendValue(b, f.Value)
	case f.Tag != "":
		entry := Field{Shape: Object, Children: []*Field{{Name: "fields", Shape: Object, Children: f.Children}}}
		entry.Note(f.Tag, f.Name)
		if f.Failed {
			entry.Note("(did not read)", true)
		}
		return entry.AppendJSON(b)
	}
	open, shut, members := byte('['), byte(']'), f.members()
	if f.Shape == Object {
		open, shut = '{', '}'
		slices.SortStableFunc(members, func(a, b *Field) int { return strings.Compare(a.Name, b.Name) })
	}
	b = append(b, open)
	for i, member := range members {
		if i > 0 {
			b = append(b, ',')
		}
		if f.Shape == Object {
			b = append(appendString(b, member.Name), ':')
		}
		b = member.AppendJSON(b)
	}
	return append(b, shut)
}

// MarshalJSON lets a field stand inside any other JSON.
func (f *Field) MarshalJSON() ([]byte, error) { return f.AppendJSON(nil), nil }

// members are the children that JSON shows, with those marked Under gathered into objects.
func (f *Field) members() []*Field {
	shown := Field{Children: make([]*Field, 0, len(f.Children))}
	for _, child := range f.Children {
		switch {
		case child.Framing:
		case child.Under == "":
			shown.Children = append(shown.Children, child)
		default:
			moved := *child
			var name string
			name, moved.Under, _ = strings.Cut(child.Under, ".")
			holder := shown.Child(name)
			if holder == nil {
				holder = &Field{Name: name, Shape: Object}
				shown.Children = append(shown.Children, holder)
			}
			holder.Children = append(holder.Children, &moved)
		}
	}
	return shown.Children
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
		return appendString(b, v)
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
		return strconv.AppendFloat(b, v, 'f', 1, 64)
	}
	return strconv.AppendFloat(b, v, 'f', -1, 64)
}

// appendString also escapes DEL and the C1 controls, which a terminal would obey.
func appendString(b []byte, s string) []byte {
	b = append(b, '"')
	for _, r := range s {
		if at := strings.IndexRune("\"\\\b\f\n\r\t", r); at >= 0 {
			b = append(b, '\\', `"\bfnrt`[at])
		} else if r < ' ' || r >= 0x7F && r < 0xA0 {
			b = hex.AppendEncode(append(b, `\u00`...), []byte{byte(r)})
		} else {
			b = append(b, string(r)...)
		}
	}
	return append(b, '"')
}
