package stream

import (
	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

// IdentifyingBody decodes a packet that tells whose connection this is, or where it leads. It is nil for any other
// packet, and for one that does not read.
func IdentifyingBody(id packet.ID, fromClient bool, record *bundle.Record) wire.Layout {
	switch {
	case fromClient && (id == packet.IDLoginRequest || id == packet.IDValidation || id == packet.IDCharacterLogin):
	case !fromClient && (id == packet.IDLoginResponse || id == packet.IDCharacterList || id == packet.IDLoadStaticZone || id == packet.IDCreateCharacter):
	default:
		return nil
	}
	var decoder packet.Decoder
	p, _ := decoder.Decode(record.Data, Direction(record))
	if decoder.Failure() != nil {
		return nil
	}
	return p.Body
}
