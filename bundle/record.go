// Package bundle reads and writes DarkflameServer's packet captures.
//
// A bundle is the magic "DLUBNDL1", a u32 size, that many bytes of JSON metadata, and then records back to back:
// a 52-byte header and one RakNet message each. Integers are little endian. There is no index or trailer.
//
// This package is public API; its subpackages are not.
package bundle

import (
	"encoding/binary"
	"net/netip"
	"strconv"
)

const (
	// Magic starts every bundle.
	Magic = "DLUBNDL1"
	// MaxMetadataSize is the format's limit on the JSON metadata, in bytes.
	MaxMetadataSize = 64 << 20
	// MaxPacketSize is how many bytes of one packet a record can hold.
	MaxPacketSize = 256 << 10

	preambleSize = len(Magic) + 4
	headerSize   = 52
)

// Source is the kind of server that recorded a packet.
type Source uint8

// The servers that record.
const (
	SourceAuth Source = iota + 1
	SourceChat
	SourceWorld
	SourceMaster
)

func (s Source) String() string {
	if s < SourceAuth || s > SourceMaster {
		return "?"
	}
	return [...]string{"auth", "chat", "world", "master"}[s-1]
}

// Direction is a packet's way, as the recording server saw it.
type Direction uint8

// The two directions.
const (
	Received Direction = iota
	Sent
)

// Flags mark records that are not one whole packet on one connection.
type Flags uint8

// The record flags.
const (
	MasterLink Flags = 1 << iota // seen on the server's own connection to master
	Broadcast                    // sent to every connection but Peer
	Cut                          // only the first MaxPacketSize bytes are stored
	Gap                          // no packet: Bits is the number of packets lost here, or 0 if that is not known
)

// Peer is the other end's IPv4 address and port, or 0 where it is unknown or was removed.
type Peer uint64

// NewPeer packs an address the way records store it.
func NewPeer(ip [4]byte, port uint16) Peer {
	return Peer(binary.LittleEndian.Uint32(ip[:]))<<16 | Peer(port)
}

// String gives "a.b.c.d:port", or "" for 0.
func (p Peer) String() string {
	if p == 0 {
		return ""
	}
	address := netip.AddrFrom4([4]byte{byte(p >> 16), byte(p >> 24), byte(p >> 32), byte(p >> 40)})
	return netip.AddrPortFrom(address, uint16(p)).String()
}

// Record is one captured packet, or a gap.
type Record struct {
	Time      int64  // Unix microseconds, by the recording server's clock
	Seq       uint32 // counter of one server process; a jump does not prove a loss
	Mask      uint8  // capture slots, one bit each
	Source    Source
	Direction Direction
	Flags     Flags
	Peer      Peer
	Account   uint32 // 0 if unknown
	Character int64  // 0 if unknown
	Zone      uint16 // 0 for character selection, and for servers that are not worlds
	Instance  uint16
	Clone     uint32
	Bits      uint32 // the packet's size when captured; after an export it can disagree with Data
	Data      []byte // one RakNet message, from its ID byte on
}

// IsGap reports whether the record stands for lost packets.
func (r *Record) IsGap() bool { return r.Flags&Gap != 0 }

// FromClient reports whether a game client sent the packet.
func (r *Record) FromClient() bool {
	return r.Direction == Received && r.Flags&(MasterLink|Gap) == 0 && (r.Source == SourceAuth || r.Source == SourceWorld)
}

// DataBits is the length of Data in bits: Bits where that agrees with the bytes stored, otherwise all of them.
func (r *Record) DataBits() int {
	if (int64(r.Bits)+7)/8 == int64(len(r.Data)) {
		return int(r.Bits)
	}
	return len(r.Data) * 8
}

// Ends names the sender and the receiver, as DarkflameServer's tools do.
func (r *Record) Ends() (from, to string) {
	recorder, other := r.Source.String(), "client"
	if r.Source == SourceWorld && r.Zone != 0 {
		recorder = "world " + strconv.Itoa(int(r.Zone)) + ":" + strconv.Itoa(int(r.Instance))
	}
	switch {
	case r.Flags&Broadcast != 0:
		other = "everyone"
	case r.Flags&MasterLink != 0:
		other = "master"
	case r.Source == SourceChat || r.Source == SourceMaster:
		other = "server"
	}
	if r.Direction == Received {
		return other, recorder
	}
	return recorder, other
}

var le = binary.LittleEndian

// parse fills r from a stored record, header and packet. Data points into stored.
func (r *Record) parse(stored []byte) {
	h := (*[headerSize]byte)(stored)
	r.Time, r.Seq = int64(le.Uint64(h[0:])), le.Uint32(h[8:])
	r.Mask, r.Source, r.Direction, r.Flags = h[12], Source(h[13]), Direction(h[14]), Flags(h[15])
	r.Peer, r.Account, r.Character = Peer(le.Uint64(h[16:])), le.Uint32(h[24:]), int64(le.Uint64(h[28:]))
	r.Zone, r.Instance, r.Clone = le.Uint16(h[36:]), le.Uint16(h[38:]), le.Uint32(h[40:])
	r.Bits, r.Data = le.Uint32(h[44:]), stored[headerSize:len(stored):len(stored)]
}

func storedLength(header []byte) uint32 { return le.Uint32(header[48:]) }

// AppendBinary appends the record as a file holds it, and never fails. If Bits is 0 it becomes the size of Data. A
// packet above MaxPacketSize is cut, and flagged so.
func (r Record) AppendBinary(b []byte) ([]byte, error) {
	if r.Bits == 0 {
		r.Bits = uint32(len(r.Data) * 8)
	}
	if len(r.Data) > MaxPacketSize {
		r.Data, r.Flags = r.Data[:MaxPacketSize], r.Flags|Cut
	}
	b = le.AppendUint32(le.AppendUint64(b, uint64(r.Time)), r.Seq)
	b = append(b, r.Mask, byte(r.Source), byte(r.Direction), byte(r.Flags))
	b = le.AppendUint64(le.AppendUint32(le.AppendUint64(b, uint64(r.Peer)), r.Account), uint64(r.Character))
	b = le.AppendUint32(le.AppendUint16(le.AppendUint16(b, r.Zone), r.Instance), r.Clone)
	b = le.AppendUint32(le.AppendUint32(b, r.Bits), uint32(len(r.Data)))
	return append(b, r.Data...), nil
}
