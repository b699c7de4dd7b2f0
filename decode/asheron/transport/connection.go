package transport

import (
	"bytes"
	"time"
)

// Side is one end of a connection.
type Side uint8

// The two ends.
const (
	Client Side = iota
	Server
)

// Control is a section that changes a connection's life.
type Control struct {
	Flag Flags
	Data []byte // points into the packet, secrets and all; see Redact
}

// Result is what one packet brought.
type Result struct {
	Verdict  Verdict
	Repeat   bool // it was seen before, and so brought nothing
	Controls []Control
	Delivery
}

// Connection follows both directions of one session, from its handshake or from any later packet. Its zero value is
// ready for use.
type Connection struct {
	streams            [2]stream
	established, ended bool
}

type stream struct {
	verifier    *verifier // nil without a ConnectRequest
	packets     recent[packetIdentity]
	controls    map[Flags][]byte // the latest of each kind
	reassembler Reassembler
	resends     resends
}

// packetIdentity is what a retransmission keeps.
type packetIdentity struct {
	sequence, body uint32
	flags          Flags
}

// Add takes the next parsed packet. It overwrites result, reusing its slices.
func (c *Connection) Add(result *Result, p *Packet, from Side, now time.Time) {
	s := &c.streams[from]
	*result = Result{
		Verdict: s.judge(p), Repeat: s.repeats(p),
		Controls: result.Controls[:0], Delivery: Delivery{result.Messages[:0], result.Losses[:0]},
	}
	if result.Verdict != Bad {
		c.followResends(p, from, result.Repeat, now)
	}
	if result.Repeat {
		return
	}
	for flag, section := range p.Sections() {
		if flag == ConnectRequest && result.Verdict == Valid {
			c.streams[Server].verifier = newVerifier(le.Uint32(section[serverStartOffset:]))
			c.streams[Client].verifier = newVerifier(le.Uint32(section[clientStartOffset:]))
		}
		if Controls.Has(flag) && !c.repeatsControl(from, flag, section) {
			if s.controls == nil {
				s.controls = map[Flags][]byte{}
			}
			s.controls[flag] = bytes.Clone(section)
			result.Controls = append(result.Controls, Control{flag, section})
		}
	}
	c.established = c.established || p.Flags.Has(ConnectResponse|EncryptedChecksum|BlobFragments)
	c.ended = c.ended || p.Flags.Has(Disconnect|NetErrorDisconnect)
	s.reassembler.holes.notePacket(p, result.Verdict)
	for _, f := range p.Fragments {
		s.reassembler.Add(&result.Delivery, f, result.Verdict, now)
	}
}

// SentElsewhere takes a packet that this connection's client sent to another server. The retail client numbers its
// messages to all servers from one counter, so those are not missing here.
func (c *Connection) SentElsewhere(p *Packet, now time.Time) []Loss {
	if c.ended {
		return nil
	}
	var out Delivery
	for _, f := range p.Fragments {
		c.streams[Client].reassembler.holes.noteElsewhere(&out, &f, now)
	}
	return out.Losses
}

// Flush gives up the messages that are still awaited from one side.
func (c *Connection) Flush(from Side) []Loss {
	var out Delivery
	c.streams[from].reassembler.Flush(&out)
	return out.Losses
}

// IsReplacedBy reports whether a packet between the same two ends opens another connection, whose counters start anew.
func (c *Connection) IsReplacedBy(p *Packet, from Side) bool {
	for flag, section := range p.Sections() {
		switch flag {
		case LoginRequest, WorldLoginRequest:
			return c.ended || !c.repeatsControl(from, flag, section)
		case ConnectRequest: // in case the capture lacks the login before it
			return c.established && p.PlainVerdict() == Valid && !c.repeatsControl(from, flag, section)
		}
	}
	return false
}

func (c *Connection) repeatsControl(from Side, flag Flags, section []byte) bool {
	latest, found := c.streams[from].controls[flag]
	if found && flag == LoginRequest && !c.established {
		return sameCredentials(latest, section) // a client that asks again may send a later timestamp
	}
	return found && bytes.Equal(latest, section)
}

func (s *stream) judge(p *Packet) Verdict {
	if s.verifier != nil && p.Flags.Has(EncryptedChecksum) {
		return s.verifier.judge(p)
	}
	return p.PlainVerdict()
}

func (s *stream) repeats(p *Packet) bool {
	// These have no sequence of their own, so two that are alike are still two.
	if p.Flags&^(AckSequence|RequestRetransmit|CICMDCommand) == 0 {
		return false
	}
	_, body := p.Sums()
	return !s.packets.add(packetIdentity{p.Sequence, body, p.Flags &^ Retransmission})
}
