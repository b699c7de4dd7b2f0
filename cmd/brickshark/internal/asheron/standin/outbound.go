package standin

import (
	"maps"
	"math"
	"net"
	"slices"
	"time"

	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/decode/asheron/message"
	"brickshark/decode/asheron/transport"
)

// The queues that ACE sends most in. In each round a lower one goes first, whichever message was made first.
const (
	databaseQueue = 5
	uiQueue       = 9
	smartboxQueue = 10
)

// outbound is how ACE sends. It never sends a packet again unless it is asked to.
type outbound struct {
	keystream *transport.Keystream
	sequence  uint32 // of the latest packet
	messages  uint32
	bundles   [smartboxQueue + 1][][]byte
	packets   []transport.Packet
	kept      map[uint32]*keptPacket

	nextAck, nextTimeSync time.Time
	echo                  []byte // the latest request; an earlier one in the same round gets no answer
}

type keptPacket struct {
	link.Sent
	since time.Time
}

func queueOf(id message.ID) int {
	const appearance, lastOfObjects = 0xF625, 0xF755
	switch {
	case id >= message.IDDDDData && id <= message.IDDDDEnd:
		return databaseQueue
	case id >= message.IDCreateObject && id <= lastOfObjects, id == message.IDUpdateObject, id == appearance:
		return smartboxQueue
	}
	return uiQueue
}

// send addresses and numbers the game events among the messages.
func (s *session) send(messages ...[]byte) {
	for _, data := range messages {
		id := message.Identify(data)
		if id.Family() == message.Event && s.player != nil {
			s.events++
			data = slices.Concat(data[:4], words(s.player.id, s.events), data[12:])
		}
		s.out.bundles[queueOf(id)] = append(s.out.bundles[queueOf(id)], data)
	}
}

func (o *outbound) queue(flags transport.Flags, sections []byte) {
	o.packets = append(o.packets, transport.Packet{Flags: flags, Optional: sections})
}

// update is one round of sending.
func (s *session) update(now time.Time) {
	out := &s.out
	maps.DeleteFunc(out.kept, func(_ uint32, p *keptPacket) bool { return now.Sub(p.since) > s.server.timing.Retention })
	s.queueSections(now)
	for queue, bundle := range out.bundles {
		out.queueBundle(bundle, uint16(queue))
		out.bundles[queue] = nil
	}
	for _, p := range out.packets {
		s.transmit(p, now)
	}
	out.packets = nil
}

func (s *session) queueSections(now time.Time) {
	out, clock := &s.out, s.server.clock()
	var flags transport.Flags
	var sections []byte
	if now.After(out.nextAck) {
		out.nextAck = now.Add(s.server.timing.Ack)
		flags, sections = transport.AckSequence, words(s.in.last)
	}
	if s.to.IsValid() && now.After(out.nextTimeSync) {
		out.nextTimeSync = now.Add(s.server.timing.TimeSync)
		flags |= transport.TimeSync | transport.EncryptedChecksum
		sections = le.AppendUint64(sections, math.Float64bits(clock))
	}
	if out.echo != nil {
		flags |= transport.EchoResponse | transport.EncryptedChecksum
		ahead := float32(clock) - math.Float32frombits(le.Uint32(out.echo))
		sections, out.echo = slices.Concat(sections, out.echo, words(math.Float32bits(ahead))), nil
	}
	if flags != 0 {
		out.queue(flags, sections)
	}
}

// unsent is the fragments of a message that are in no packet yet.
type unsent []transport.Fragment

func (u unsent) fillsPacket() bool {
	return len(u) > 2 || len(u) == 2 && len(u[0].Data)+len(u[1].Data) >= link.PacketRoom
}

func (o *outbound) queueBundle(bundle [][]byte, queue uint16) {
	var waiting []unsent
	for _, data := range bundle {
		waiting = append(waiting, link.Split(data, o.messages, queue))
		o.messages++
	}
	for len(waiting) > 0 {
		p := transport.Packet{Flags: transport.BlobFragments | transport.EncryptedChecksum}
		if waiting[0].fillsPacket() {
			p.Fragments, waiting[0] = waiting[0][:1], waiting[0][1:]
		} else {
			p.Fragments = gather(waiting, queue == uiQueue)
			waiting = slices.DeleteFunc(waiting, func(u unsent) bool { return len(u) == 0 })
		}
		o.packets = append(o.packets, p)
	}
}

// gather fills a packet with one fragment of each message that fits, its last for choice. So later messages and the
// tails of long ones overtake, except that one queue stops at the first message that does not fit.
func gather(waiting []unsent, stopAtFirst bool) (fragments []transport.Fragment) {
	room := link.PacketRoom
	for i, left := range waiting {
		taken, last := left[0], left[len(left)-1]
		if last.Index == last.Count-1 {
			taken, left = last, left[:len(left)-1]
		} else {
			left = left[1:]
		}
		if size := link.FragmentCost + len(taken.Data); size <= room {
			fragments, waiting[i], room = append(fragments, taken), left, room-size
		} else if stopAtFirst {
			break
		}
	}
	return fragments
}

func (s *session) transmit(p transport.Packet, now time.Time) {
	const serverID = 0xB
	out, keyed, isRequest := &s.out, p.Flags.Has(transport.EncryptedChecksum), p.Flags.Has(transport.RequestRetransmit)
	if keyed && out.sequence == 0 {
		out.sequence = link.FirstSequence - 1
	}
	if p.Flags != transport.AckSequence && !isRequest {
		out.sequence++
	}
	p.Sequence, p.Connection, p.Iteration, p.Clock = out.sequence, serverID, 1, uint16(int64(s.server.clock()))
	sent := &keptPacket{link.Sent{Packet: p}, now}
	if keyed {
		sent.Key = out.keystream.Next()
	}
	if p.Sequence >= link.FirstSequence && !isRequest && out.kept[p.Sequence] == nil {
		out.kept[p.Sequence] = sent
	}
	s.write(sent.Datagram())
}

func (s *session) write(datagram []byte) {
	socket, to := s.server.loginPort, s.from
	if s.to.IsValid() {
		socket, to = s.server.secondPort, s.to
	}
	_, _ = socket.WriteTo(datagram, net.UDPAddrFromAddrPort(to))
}

func (s *session) retransmit(sequences []uint32) {
	var refused []uint32
	for _, sequence := range sequences {
		if p := s.out.kept[sequence]; p != nil {
			s.write(p.Again())
			continue
		}
		refused = append(refused, sequence)
		if sequence > s.out.sequence {
			s.server.violate("packet %d was asked for before it was sent", sequence)
		}
	}
	if refused != nil {
		s.out.queue(transport.RejectRetransmit, link.SequenceList(refused))
	}
}

// acknowledge forgets the packets before the one that is named.
func (s *session) acknowledge(sequence uint32) {
	if sequence > max(s.out.sequence, link.FirstSequence-1) {
		s.server.violate("packet %d was acknowledged before it was sent", sequence)
	}
	maps.DeleteFunc(s.out.kept, func(kept uint32, _ *keptPacket) bool { return kept < sequence })
}
