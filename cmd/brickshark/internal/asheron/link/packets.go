package link

import (
	"encoding/binary"

	"brickshark/decode/asheron/transport"
)

// Figures of ACE's that both ends go by.
const (
	FirstSequence = 2   // of the packets after the handshake
	LookAhead     = 256 // how many words of a client's keystream ACE will skip
	MaxRequested  = 115 // sequences in one request for retransmission
	PacketRoom    = 464 // bytes after a packet's header
	FragmentCost  = 16  // bytes of a fragment's header
)

var le = binary.LittleEndian

// Sent is a packet with its keystream word, or 0 for a plain checksum. A retransmission uses the same word.
type Sent struct {
	transport.Packet
	Key uint32
}

// Datagram seals the packet.
func (s *Sent) Datagram() []byte {
	s.Seal(s.Key)
	return s.Append(nil)
}

// Again is the datagram of a retransmission.
func (s *Sent) Again() []byte {
	s.Flags |= transport.Retransmission
	return s.Datagram()
}

// Split cuts a message into fragments, which point into it.
func Split(data []byte, sequence uint32, queue uint16) []transport.Fragment {
	const id = 0x80000000 // ACE gives it to every message, and reads none
	fragments := make([]transport.Fragment, (len(data)+transport.MaxFragmentData-1)/transport.MaxFragmentData)
	for i := range fragments {
		piece := data[i*transport.MaxFragmentData:]
		fragments[i] = transport.Fragment{
			Sequence: sequence, ID: id, Count: uint16(len(fragments)), Index: uint16(i), Queue: queue,
			Data: piece[:min(len(piece), transport.MaxFragmentData)],
		}
	}
	return fragments
}

// SequenceList is the section of a request for retransmission, or of its refusal.
func SequenceList(sequences []uint32) []byte {
	section := le.AppendUint32(nil, uint32(len(sequences)))
	for _, sequence := range sequences {
		section = le.AppendUint32(section, sequence)
	}
	return section
}

// ListedSequences reads such a section of a parsed packet.
func ListedSequences(section []byte) (sequences []uint32) {
	for list := section[4:]; len(list) > 0; list = list[4:] {
		sequences = append(sequences, le.Uint32(list))
	}
	return sequences
}

// Section is one optional section of a packet, or nil.
func Section(p *transport.Packet, wanted transport.Flags) []byte {
	for flag, section := range p.Sections() {
		if flag == wanted {
			return section
		}
	}
	return nil
}
