// Package transport turns the UDP packets of Asheron's Call into messages. It is not public API and may change.
//
// A packet is a 20-byte header, the optional sections that its flags name, and then fragments: a 16-byte header and a
// piece of one message each. Integers are little endian, and only the checksum is ever encrypted.
package transport

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	// MaxFragmentData is how many bytes of a message one fragment can carry.
	MaxFragmentData = 448

	headerSize         = 20
	fragmentHeaderSize = 16
)

// ErrMalformed says that a datagram is not a whole packet.
var ErrMalformed = errors.New("not an Asheron's Call packet")

var (
	errSize     = fmt.Errorf("%w: its size is not what its header says", ErrMalformed)
	errFlags    = fmt.Errorf("%w: it has unknown flags", ErrMalformed)
	errSection  = fmt.Errorf("%w: an optional section runs past its end", ErrMalformed)
	errLeftOver = fmt.Errorf("%w: it has bytes that no flag accounts for", ErrMalformed)
	errFragment = fmt.Errorf("%w: a fragment's size or index is out of range", ErrMalformed)
)

var le = binary.LittleEndian

// Packet is one datagram.
type Packet struct {
	Sequence   uint32 // per direction; 0 in the handshake, and reused by packets that only acknowledge
	Flags      Flags
	Checksum   uint32
	Connection uint16 // differs between the two directions
	Clock      uint16
	Iteration  uint16
	Optional   []byte // the sections, back to back
	Fragments  []Fragment
}

// Fragment is a piece of a message.
type Fragment struct {
	Sequence     uint32 // of the message: the sender's counter, or for an ephemeral one what it is about
	ID           uint32 // flags, and a stamp in the low 16 bits; with Sequence it tells messages apart
	Count, Index uint16
	Queue        uint16
	Data         []byte
}

const (
	// ephemeral marks a message that a later one with the same sequence and a newer stamp makes obsolete.
	ephemeral = 0x80000000
	// emulatorID is what ACE gives every message. It counts those of each connection apart.
	emulatorID = ephemeral
)

// messageKey needs both halves, since retail servers reuse a sequence with a newer stamp in the ID.
type messageKey struct{ sequence, id uint32 }

func (f *Fragment) key() messageKey { return messageKey{f.Sequence, f.ID} }

// Parse fills p from a datagram, into which it then points. It reuses p.Fragments.
func (p *Packet) Parse(datagram []byte) error {
	if len(datagram) < headerSize || int(le.Uint16(datagram[16:])) != len(datagram)-headerSize {
		return errSize
	}
	*p = Packet{
		Sequence: le.Uint32(datagram), Flags: Flags(le.Uint32(datagram[4:])), Checksum: le.Uint32(datagram[8:]),
		Connection: le.Uint16(datagram[12:]), Clock: le.Uint16(datagram[14:]), Iteration: le.Uint16(datagram[18:]),
		Fragments: p.Fragments[:0],
	}
	if p.Flags&^knownFlags != 0 {
		return errFlags
	}
	body := datagram[headerSize:]
	rest, whole := walkSections(p.Flags, body, func(Flags, []byte) bool { return true })
	if !whole {
		return errSection
	}
	if len(rest) > 0 && !p.Flags.Has(BlobFragments) {
		return errLeftOver
	}
	p.Optional = body[:len(body)-len(rest)]
	return p.parseFragments(rest)
}

func (p *Packet) parseFragments(rest []byte) error {
	for len(rest) > 0 {
		if len(rest) < fragmentHeaderSize {
			return errFragment
		}
		count, size, index := le.Uint16(rest[8:]), int(le.Uint16(rest[10:])), le.Uint16(rest[12:])
		if index >= count || size < fragmentHeaderSize || size > min(len(rest), fragmentHeaderSize+MaxFragmentData) {
			return errFragment
		}
		p.Fragments = append(p.Fragments, Fragment{
			Sequence: le.Uint32(rest), ID: le.Uint32(rest[4:]), Count: count, Index: index, Queue: le.Uint16(rest[14:]),
			Data: rest[fragmentHeaderSize:size:size],
		})
		rest = rest[size:]
	}
	return nil
}

// Append appends the packet as a datagram.
func (p *Packet) Append(b []byte) []byte {
	b = append(p.appendHeader(b, p.Checksum), p.Optional...)
	for _, f := range p.Fragments {
		b = append(f.appendHeader(b), f.Data...)
	}
	return b
}

func (p *Packet) appendHeader(b []byte, checksum uint32) []byte {
	size := len(p.Optional)
	for _, f := range p.Fragments {
		size += fragmentHeaderSize + len(f.Data)
	}
	b = le.AppendUint32(le.AppendUint32(le.AppendUint32(b, p.Sequence), uint32(p.Flags)), checksum)
	b = le.AppendUint16(le.AppendUint16(b, p.Connection), p.Clock)
	return le.AppendUint16(le.AppendUint16(b, uint16(size)), p.Iteration)
}

func (f *Fragment) appendHeader(b []byte) []byte {
	b = le.AppendUint32(le.AppendUint32(b, f.Sequence), f.ID)
	b = le.AppendUint16(le.AppendUint16(b, f.Count), uint16(fragmentHeaderSize+len(f.Data)))
	return le.AppendUint16(le.AppendUint16(b, f.Index), f.Queue)
}
