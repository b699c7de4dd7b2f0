package link

import (
	"bytes"
	"encoding/hex"
	"slices"
	"testing"
	"time"

	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

// recorded is a datagram of a session with ACE's own code; see testdata/README.md.
type recorded struct {
	From, Hex string
	Accepted  bool
	Word      uint32
}

func (r recorded) packet() *transport.Packet {
	p := new(transport.Packet)
	return fixtures.Must(p, p.Parse(fixtures.Must(hex.DecodeString(r.Hex))))
}

func aceSession() (session []recorded, offer *transport.Packet) {
	session = fixtures.Lines[recorded]("testdata/ace-session.jsonl")
	return session, session[slices.IndexFunc(session, func(r recorded) bool { return r.From == "server" })].packet()
}

// acceptedByACE is the client's keyed datagrams, one for each sequence, in order.
func acceptedByACE(session []recorded) []recorded {
	accepted := slices.DeleteFunc(slices.Clone(session), func(r recorded) bool {
		return r.From != "client" || !r.Accepted || !r.packet().Flags.Has(transport.EncryptedChecksum)
	})
	slices.SortFunc(accepted, func(a, b recorded) int { return int(a.packet().Sequence) - int(b.packet().Sequence) })
	return accepted
}

func demandLongAndLossy(t *testing.T, packets, retransmissions int) {
	if packets <= LookAhead || retransmissions == 0 {
		t.Errorf("only %d packets were checked, of which %d were retransmissions", packets, retransmissions)
	}
}

func TestSenderMakesWhatACEAccepted(t *testing.T) {
	session, offer := aceSession()
	s := newSender(uint16(le.Uint32(offer.Optional[16:])), offer.Iteration, le.Uint32(offer.Optional[24:]))
	accepted, retransmissions := acceptedByACE(session), 0
	for _, r := range accepted {
		p := r.packet()
		flags := p.Flags &^ (transport.Retransmission | transport.EncryptedChecksum)
		made := s.keyed(transport.Packet{Flags: flags, Clock: p.Clock, Optional: p.Optional, Fragments: p.Fragments}, time.Time{})
		if p.Flags.Has(transport.Retransmission) {
			made = s.requested([]uint32{p.Sequence}, time.Time{})[0]
			retransmissions++
		}
		if key := s.unacked[len(s.unacked)-1].Key; hex.EncodeToString(made) != r.Hex || key != r.Word {
			t.Fatalf("packet %d is %x with word %d, want %s with %d", p.Sequence, made, key, r.Hex, r.Word)
		}
	}
	demandLongAndLossy(t, len(accepted), retransmissions)
}

func TestReceiverReadsWhatACEMade(t *testing.T) {
	session, offer := aceSession()
	assemble := func(a *Assembler, p *transport.Packet, messages *[][]byte) {
		for _, f := range p.Fragments {
			*messages = append(*messages, fixtures.Must(a.Add(f))...)
		}
	}
	var sent, echoed [][]byte
	fromClient, fromServer := &Assembler{Next: 1}, &Assembler{}
	for _, r := range acceptedByACE(session) {
		assemble(fromClient, r.packet(), &sent)
	}

	receiver, retransmissions := newReceiver(le.Uint32(offer.Optional[20:])), 0
	for _, r := range session {
		p, damaged := r.packet(), r.packet()
		if r.From != "server" || p.Sequence < receiver.next {
			continue
		}
		damaged.Checksum++
		if !receiver.verifies(p) || receiver.verifies(damaged) {
			t.Fatalf("the checksum of packet %d is misjudged", p.Sequence)
		}
		if p.Flags.Has(transport.Retransmission) {
			retransmissions++
		}
		receiver.add(p)
		for p := receiver.due(); p != nil; p = receiver.due() {
			assemble(fromServer, p, &echoed)
		}
	}
	const greetings = 3
	if !slices.EqualFunc(sent, echoed[greetings:], bytes.Equal) {
		t.Errorf("the %d messages sent are not the %d that came back", len(sent), len(echoed)-greetings)
	}
	demandLongAndLossy(t, int(receiver.next-FirstSequence), retransmissions)
}

func TestCaptureOfTheSessionVerifies(t *testing.T) {
	session, _ := aceSession()
	var connection transport.Connection
	var result transport.Result
	for line, r := range session {
		from := transport.Client
		if r.From == "server" {
			from = transport.Server
		}
		connection.Add(&result, r.packet(), from, time.Time{})
		if result.Verdict != transport.Valid {
			t.Fatalf("line %d has verdict %d", line+1, result.Verdict)
		}
	}
}
