package standin

import (
	"math"
	"time"

	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/decode/asheron/transport"
)

// inbound is how ACE follows a client's packets.
type inbound struct {
	keys      *lookAhead
	last      uint32 // the sequence of the latest packet in order
	early     map[uint32]*transport.Packet
	askedAt   time.Time
	assembler link.Assembler
	echoes    echoes
}

func (s *session) handle(p *transport.Packet) {
	const needsLogin = transport.AckSequence | transport.TimeSync | transport.EchoRequest | transport.Flow
	switch {
	case p.Flags.Has(transport.LoginRequest) && s.state != awaitingLogin:
	case p.Flags.Has(needsLogin) && s.state == awaitingLogin:
		s.server.violate("a packet with flags %#x came %v", uint32(p.Flags), s.state)
	case !s.verifies(p):
	case p.Flags&(transport.RequestRetransmit|transport.EncryptedChecksum) == transport.RequestRetransmit:
		s.retransmit(link.ListedSequences(link.Section(p, transport.RequestRetransmit)))
	case p.Flags.Has(transport.Disconnect | transport.NetErrorDisconnect):
		s.terminate()
	default:
		s.timeoutAt = time.Now().Add(s.server.timing.Session)
		if s.state == awaitingLogin {
			s.timeoutAt = time.Now().Add(s.server.timing.Login)
		}
		s.order(p)
	}
}

func (s *session) verifies(p *transport.Packet) bool {
	switch keyed := p.Flags.Has(transport.EncryptedChecksum); {
	case keyed && s.in.keys.spend(p.Word()), !keyed && p.Word() == 0:
		return true
	case !keyed || !s.in.keys.spent[p.Word()]: // ACE cannot tell a second copy from a bad checksum
		s.server.violate("packet %d has a bad checksum", p.Sequence)
	}
	return false
}

func (s *session) order(p *transport.Packet) {
	in := &s.in
	switch {
	case p.Sequence > in.last+1:
		// A bare acknowledgement is filed too, in the place of the packet whose sequence it reuses.
		if filed := in.early[p.Sequence]; filed == nil {
			in.early[p.Sequence] = p
		} else if filed.Flags == transport.AckSequence && p.Flags.Has(transport.EncryptedChecksum) {
			s.server.violate("packet %d is lost for good, as a bare acknowledgement took its place", p.Sequence)
		}
		if p.Sequence > in.last+2 && time.Since(in.askedAt) > s.server.timing.Request {
			s.askForMissing(p.Sequence)
		}
	case p.Sequence == in.last+1, p.Sequence == 0, p.Sequence == in.last && p.Flags == transport.AckSequence:
		for ; p != nil; p = in.early[in.last+1] {
			delete(in.early, p.Sequence)
			s.handleInOrder(p)
		}
	case p.Flags.Has(transport.EncryptedChecksum):
		s.server.violate("sequence %d was used twice", p.Sequence)
	}
}

func (s *session) askForMissing(arrived uint32) {
	if arrived-(s.in.last+2) > link.LookAhead {
		s.server.violate("packet %d came while %d is missing, which is too far ahead", arrived, s.in.last+1)
		s.terminate()
		return
	}
	missing := []uint32{s.in.last + 1}
	for sequence := s.in.last + 2; sequence < arrived && len(missing) < link.MaxRequested; sequence++ {
		if s.in.early[sequence] == nil {
			missing = append(missing, sequence)
		}
	}
	s.in.askedAt = time.Now()
	s.out.queue(transport.RequestRetransmit, link.SequenceList(missing))
}

func (s *session) handleInOrder(p *transport.Packet) {
	for flag, section := range p.Sections() {
		switch flag {
		case transport.RequestRetransmit:
			s.server.violate("a request for retransmission has a keyed checksum, and so is ignored")
		case transport.AckSequence:
			s.acknowledge(le.Uint32(section))
		case transport.EchoRequest:
			s.out.echo = section
			if s.state == inWorld && s.in.echoes.drift(math.Float32frombits(le.Uint32(section)), time.Now()) {
				s.server.violate("the client's clock runs at the wrong pace")
				s.startLogOff()
			}
		case transport.LoginRequest:
			s.startLogin(section)
			return
		}
	}
	for _, f := range p.Fragments {
		if f.Count == 1 && len(f.Data) < 4 || f.Sequence < s.in.assembler.Next {
			s.server.violate("message %d has no opcode, or its sequence is not new", f.Sequence)
			continue
		}
		messages, err := s.in.assembler.Add(f)
		for _, data := range messages {
			s.handleMessage(data)
		}
		if err != nil {
			s.server.violate("%v", err)
		}
	}
	if p.Sequence != 0 && p.Flags != transport.AckSequence {
		s.in.last = p.Sequence
	}
}

// lookAhead accepts each word of a client's keystream once. In search of one it skips others, and keeps those for late
// packets. While it keeps link.LookAhead of them it looks no further.
type lookAhead struct {
	keystream      *transport.Keystream
	current        uint32
	skipped, spent map[uint32]bool
}

func newLookAhead(start uint32) *lookAhead {
	keystream := transport.NewKeystream(start)
	return &lookAhead{keystream, keystream.Next(), map[uint32]bool{}, map[uint32]bool{}}
}

func (l *lookAhead) spend(word uint32) bool {
	for word != l.current && !l.skipped[word] {
		if len(l.skipped) >= link.LookAhead {
			return false
		}
		l.skipped[l.current], l.current = true, l.keystream.Next()
	}
	if word == l.current {
		l.current = l.keystream.Next()
	} else {
		delete(l.skipped, word)
	}
	l.spent[word] = true
	return true
}

// echoes is ACE's test for a speed cheat: a client's clock that is over two seconds off, and worse ten times in a row.
type echoes struct {
	first   float32
	firstAt time.Time
	off     float64
	strikes int
}

func (e *echoes) drift(clientTime float32, now time.Time) (tooMuch bool) {
	if e.first == 0 {
		e.first, e.firstAt = clientTime, now
		return false
	}
	if off := math.Abs(now.Sub(e.firstAt).Seconds() - float64(clientTime-e.first)); off > 2 && off > e.off+0.01 {
		e.off, e.strikes = off, e.strikes+1
	} else {
		e.off, e.strikes = 0, 0
	}
	return e.strikes == 10
}
