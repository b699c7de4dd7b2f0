package diff

import (
	"slices"
	"strconv"
	"strings"

	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// Value is one field of a packet, however deep it lies.
type Value struct {
	Path string
	Kind wire.Kind
	Data any    // as wire.Field's Value
	Bits [2]int // start and end
}

// ValueOf is a value that was read from a field's bits.
func ValueOf(path string, from *wire.Field, kind wire.Kind, data any) Value {
	return Value{path, kind, data, [2]int{from.Start, from.End}}
}

// ID is the ID that the value holds, or 0.
func (v *Value) ID() int64 {
	if text, isText := v.Data.(string); isText && v.Kind.IsID() {
		id, _ := strconv.ParseInt(text, 10, 64)
		return max(id, 0)
	}
	return 0
}

// JSON writes a Value's Data as `decode --json` does.
func JSON(data any) string { return string((&wire.Field{Value: data}).AppendJSON(nil)) }

// ValueLister is a game.Game whose packets say more than the leaves of their fields, as in an XML document.
type ValueLister interface {
	Values(data []byte, root *wire.Field) []Value
}

// Values lists what a packet says, in wire order and without its secrets.
func Values(g game.Game, data []byte, root *wire.Field) (values []Value) {
	if lister, is := g.(ValueLister); is {
		values = lister.Values(data, root)
	} else {
		values = appendLeaves(nil, "", root)
	}
	return slices.DeleteFunc(values, func(v Value) bool { return v.Kind == wire.Secret })
}

func appendLeaves(values []Value, prefix string, parent *wire.Field) []Value {
	for _, f := range parent.Children {
		switch {
		case f.Framing || IsRemark(f):
		case IsEmptyList(f):
			values = append(values, ValueOf(prefix+f.Name, f, wire.Plain, "[]"))
		case f.Shape == wire.Leaf:
			values = append(values, ValueOf(prefix+f.Name, f, f.Kind, f.Value))
		default:
			values = appendLeaves(values, prefix+f.Name+".", f)
		}
	}
	return values
}

// IsRemark reports whether a field is the decoder's own, such as "(unread bits)".
func IsRemark(f *wire.Field) bool { return strings.HasPrefix(f.Name, "(") }

// IsEmptyList reports whether a field is a list with nothing but its framing.
func IsEmptyList(f *wire.Field) bool {
	return f.Shape == wire.Array && !slices.ContainsFunc(f.Children, func(f *wire.Field) bool { return !f.Framing })
}
