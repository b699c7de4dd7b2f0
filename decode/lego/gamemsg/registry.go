// Package gamemsg holds the parameter layouts of game messages, a file to a topic. It is not public API and may
// change.
//
// A game message's envelope, the object addressed and the message ID, belongs to package packet. In parameters a
// boolean is one bit, and any other parameter with a default has a presence bit (wire.Default).
package gamemsg

import "brickshark/decode/wire"

// Registration ties a layout to its message ID.
type Registration struct {
	ID        uint16
	Direction wire.Direction
	New       func() wire.Layout
}

var registered []Registration

// All lists every layout. Of several for one ID and direction, the usual one comes first.
func All() []Registration { return registered }

func register[T any, P wire.LayoutOf[T]](id uint16, direction wire.Direction) {
	registered = append(registered, Registration{id, direction, func() wire.Layout { return P(new(T)) }})
}

// text is the usual form of a narrow string, and wide that of a wide one.
var text, wide = wire.Str32, wire.WStr32

// None is the layout of every message without parameters.
type None struct{}

func (*None) Wire(*wire.Codec) {}
