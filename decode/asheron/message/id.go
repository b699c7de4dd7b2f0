// Package message names and decodes the messages of Asheron's Call. It is not public API and may change.
//
// A message starts with a u32 opcode. A game event goes on with the player, a sequence number and a type; a game
// action with a sequence number and a type. A control section of the transport is treated as a message too: a u32
// zero, the packet flag that announced it, and its bytes.
//
// Messages that other packages look into have Go types. The rest are lines of the text tables, which take far less
// of the engine's download than code does; shape.go explains their notation.
package message

import (
	"encoding/binary"
	"fmt"
)

// Family is the kind of header that a message has.
type Family uint8

// The families.
const (
	Ordinary Family = iota
	Event
	Action
	Control
)

// families gives the opcode that opens each family's header, and that header's size. It ends with the ID's number.
var families = [...]struct {
	name, prefix, numberField string
	opcode                    uint32
	headerSize                int
}{
	Ordinary: {"MESSAGE", "", "opcode", 0, 4},
	Event:    {"GAME_EVENT", "GAME_EVENT ", "eventType", 0xF7B0, 16},
	Action:   {"GAME_ACTION", "GAME_ACTION ", "actionType", 0xF7B1, 12},
	Control:  {"CONTROL", "CONTROL ", "flag", 0, 8},
}

func (f Family) String() string { return families[f].name }

// ID says what a message is: its family, and its opcode, event type, action type or packet flag.
type ID uint32

const (
	familyShift = 28
	event       = ID(Event) << familyShift
	action      = ID(Action) << familyShift
	control     = ID(Control) << familyShift

	// oversize stands for every number from here up, none of which the game uses.
	oversize = 1<<familyShift - 2
	// IDTruncated is that of bytes too few to hold an opcode.
	IDTruncated ID = oversize + 1
)

// IDOf is the ID with that number in a family.
func IDOf(family Family, number uint32) ID {
	return ID(family)<<familyShift | ID(min(number, oversize))
}

// Identify reads a message's ID from its first bytes. One that ends inside its header has the ID of its opcode.
func Identify(data []byte) ID {
	if len(data) < 4 {
		return IDTruncated
	}
	opcode := binary.LittleEndian.Uint32(data)
	family := familyOf(opcode)
	if size := families[family].headerSize; len(data) >= size {
		return IDOf(family, binary.LittleEndian.Uint32(data[size-4:]))
	}
	return ID(opcode)
}

func familyOf(opcode uint32) Family {
	for family := Event; family <= Control; family++ {
		if families[family].opcode == opcode {
			return family
		}
	}
	return Ordinary
}

// Family is the kind of header that the message has.
func (id ID) Family() Family { return Family(id >> familyShift & 3) }

// Number is the opcode, event type, action type or packet flag.
func (id ID) Number() uint32 { return uint32(id) & (1<<familyShift - 1) }

// Name is the message's name after its family's, or else its number in hex.
func (id ID) Name() string {
	prefix := families[id.Family()].prefix
	switch known := tables().messages[id]; {
	case known != nil:
		return known[0].name
	case id == IDTruncated:
		return "TRUNCATED"
	case id.Number() == oversize:
		return prefix + "OUT_OF_RANGE"
	}
	return fmt.Sprintf("%s0x%04X", prefix, id.Number())
}
