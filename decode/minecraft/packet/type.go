// Package packet is every packet of Minecraft 1.8 (protocol 47), with minecraft-data's names. It is not public API and
// may change.
//
// A payload is a packet's varint ID and its body, without the length in front and inflated. Store turns a payload into
// the data of a record, which a Decoder reads without knowing anything else of the connection.
package packet

import (
	"cmp"
	"fmt"

	"brickshark/decode/wire"
)

// Protocol is the version that a client of 1.8 to 1.8.9 names in its handshake.
const Protocol = 47

// State is the stage of a connection. Each has its own packet IDs.
type State uint8

// The states. Status and Login have the numbers by which a handshake asks for them.
const (
	Handshaking State = iota
	Status
	Login
	Play
	File // not of the protocol: what a file holds beside its packets
)

var stateNames = [stateBits + 1]string{"handshaking", "status", "login", "play", "file"}

func (s State) String() string { return cmp.Or(stateNames[s&stateBits], "unknown") }

// Type tells one kind of packet from all others.
type Type struct {
	State     State
	Direction wire.Direction
	ID        int32 // NoID if the payload ends before it
}

// NoID stands for an ID that cannot be read.
const NoID = -1

// Name is minecraft-data's name, which a packet of another state or direction may share. An ID that the protocol does
// not have is named by its number.
func (t Type) Name() string {
	if known := entryFor(t); known != nil {
		return known.name
	}
	if t.ID == NoID {
		return "unknown"
	}
	return fmt.Sprintf("unknown_0x%02x", uint32(t.ID))
}

// String is the state and the name, as in "play.map_chunk".
func (t Type) String() string { return t.State.String() + "." + t.Name() }

// New is an empty layout of this type, or nil if the protocol has none.
func (t Type) New() wire.Layout {
	if known := entryFor(t); known != nil {
		return known.renew(nil)
	}
	return nil
}
