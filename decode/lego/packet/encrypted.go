package packet

import "brickshark/decode/wire"

// encryptedID is ours. Neither RakNet nor the game uses it.
const encryptedID = 253

// IDEncrypted stands for a datagram of a pcap that no key opened.
var IDEncrypted = IDOf(RakNet, encryptedID)

func init() { register[Encrypted](RakNet, encryptedID, wire.EitherWay) }

// Encrypted keeps only a datagram's size: its ID and the zeros after it are together as long.
type Encrypted struct {
	Removed []byte
}

func (m *Encrypted) Wire(c *wire.Codec) { c.BytesToEnd("removed", &m.Removed, wire.Secret) }

// EncryptedOfSize is the packet for a datagram of at least one byte.
func EncryptedOfSize(size int) []byte { return append([]byte{encryptedID}, make([]byte, size-1)...) }
