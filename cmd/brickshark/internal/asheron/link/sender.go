package link

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
)

// sender numbers and keys the client's packets, and keeps them until they are acknowledged.
//
// It never sends a bare acknowledgement, which would reuse a sequence. If ACE gets one early, it files it in the place
// of the packet with that sequence, throws that packet away on arrival, and has by then used up its keystream word.
type sender struct {
	client, iteration uint16
	keystream         *transport.Keystream
	sequence          uint32 // of the latest packet
	messages          uint32

	queued     []transport.Fragment
	queuedSize int
	unacked    []*unacked // oldest first, with no gaps
}

type unacked struct {
	Sent
	first, last time.Time // when it was sent
}

func newSender(client, iteration uint16, start uint32) *sender {
	return &sender{client: client, iteration: iteration, keystream: transport.NewKeystream(start), sequence: FirstSequence - 1}
}

func (s *sender) enqueue(data []byte) error {
	if len(data) < 4 {
		return fmt.Errorf("a message of %d bytes has no opcode", len(data)) // ACE would await its sequence for ever
	}
	if s.queuedSize+len(data) > MaxBacklog {
		return fmt.Errorf("%w to be sent", ErrBacklog)
	}
	s.messages++
	for _, f := range Split(bytes.Clone(data), s.messages, queueOf(message.Identify(data))) {
		s.queued, s.queuedSize = append(s.queued, f), s.queuedSize+len(f.Data)+entryCost
	}
	return nil
}

// queueOf is the queue that a client's message belongs in. ACE does not read it.
func queueOf(id message.ID) uint16 {
	const weenie, login, database = 3, 4, 5
	switch {
	case id.Family() == message.Action:
		return weenie
	case id >= message.IDDDDData && id <= message.IDDDDEnd:
		return database
	}
	return login
}

// hasRoom keeps us within ACE's look-ahead, beyond which it ends a session that has lost a packet.
func (s *sender) hasRoom() bool { return len(s.unacked) < LookAhead }

// nextFragments takes as many from the queue as one packet holds.
func (s *sender) nextFragments() []transport.Fragment {
	count := 0
	for room := PacketRoom; count < len(s.queued) && FragmentCost+len(s.queued[count].Data) <= room; count++ {
		room -= FragmentCost + len(s.queued[count].Data)
		s.queuedSize -= len(s.queued[count].Data) + entryCost
	}
	taken := s.queued[:count:count]
	s.queued = s.queued[count:]
	return taken
}

// keyed makes the next packet of the sequence.
func (s *sender) keyed(p transport.Packet, now time.Time) []byte {
	s.sequence++
	p.Flags |= transport.EncryptedChecksum
	packet := &unacked{Sent{s.addressed(p), s.keystream.Next()}, now, now}
	s.unacked = append(s.unacked, packet)
	return packet.Datagram()
}

// plain makes a packet that ACE handles as it comes, outside the sequence.
func (s *sender) plain(flags transport.Flags, section []byte) []byte {
	packet := Sent{Packet: s.addressed(transport.Packet{Flags: flags, Optional: section})}
	return packet.Datagram()
}

func (s *sender) addressed(p transport.Packet) transport.Packet {
	p.Sequence, p.Connection, p.Iteration = s.sequence, s.client, s.iteration
	return p
}

func (s *sender) acknowledge(sequence uint32) {
	for len(s.unacked) > 0 && s.unacked[0].Sequence <= sequence {
		s.unacked[0], s.unacked = nil, s.unacked[1:]
	}
}

// requested is the packets that the server asks for. One that is no longer kept was acknowledged, so the request is old.
func (s *sender) requested(sequences []uint32, now time.Time) (datagrams [][]byte) {
	for _, sequence := range sequences[:min(len(sequences), MaxRequested)] {
		if back := s.sequence - sequence; back < uint32(len(s.unacked)) {
			datagrams = append(datagrams, s.unacked[len(s.unacked)-1-int(back)].again(now))
		}
	}
	return datagrams
}

// overdue is what to send unasked after an acknowledgement that fell short. ACE asks for a packet only on getting one
// that is two later, so it never asks for the last one, nor for any once we have no room for more.
func (s *sender) overdue(wait time.Duration, now time.Time) (datagrams [][]byte) {
	for _, packet := range s.unacked {
		if now.Sub(packet.last) > wait {
			datagrams = append(datagrams, packet.again(now))
		}
		if s.hasRoom() {
			break
		}
	}
	return datagrams
}

func (u *unacked) again(now time.Time) []byte {
	u.last = now
	return u.Again()
}

func (s *sender) isFlushed() bool {
	return len(s.queued) == 0 && !slices.ContainsFunc(s.unacked, func(u *unacked) bool { return len(u.Fragments) > 0 })
}
