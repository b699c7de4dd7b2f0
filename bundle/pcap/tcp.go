package pcap

import (
	"container/list"
	"net/netip"
	"time"

	"github.com/gopacket/gopacket/tcpassembly"

	"brickshark/bundle/format"
)

// MaxConnections is how many TCP connections are followed at once. One more ends that which has been silent longest.
const MaxConnections = 16_384

// Connection is one TCP connection. Its two sides are 0 and 1.
type Connection struct {
	Number int               // from 0, in order of appearance
	Ends   [2]netip.AddrPort // by side. Side 0 sent the first segment that was captured
	Client int               // the side that opened it, or -1 if that was not captured
}

// Receiver takes one connection's bytes, each side's in the order sent. A side's times never go back.
type Receiver interface {
	// Receive may not keep data. If it returns false, the rest of the connection is passed over.
	Receive(side int, data []byte, at time.Time) (wanted bool)
	// Lose tells of bytes that were sent and are not in the capture.
	Lose(side, bytes int, at time.Time)
	// Close is the last call.
	Close()
}

// Streams reassembles the TCP connections among a capture's frames.
type Streams struct {
	accept    func(Connection) Receiver
	assembler *tcpassembly.Assembler
	opening   halfFactory
	byEnds    map[[2]netip.AddrPort]*list.Element
	bySilence list.List // of *connection, the longest silent first
	count     int
	now       time.Time
}

type connection struct {
	Connection
	receiver Receiver // nil once closed. The connection is remembered, or a late repeat would pass for a new one
	unwanted bool
	halves   [2]half
}

// NewStreams asks accept for each connection's Receiver, which is nil to pass it over.
func NewStreams(accept func(Connection) Receiver) *Streams {
	return &Streams{accept: accept, byEnds: map[[2]netip.AddrPort]*list.Element{}, now: time.Unix(0, 0)}
}

// Add takes the next frame, of any protocol.
func (s *Streams) Add(f *format.Frame) {
	if !f.Time.IsZero() {
		s.now = f.Time
	}
	if !f.IsTCP {
		return
	}
	c := s.connectionOf(f)
	if c == nil {
		return
	}
	side := c.sideOf(f)
	sender, other := &c.halves[side], &c.halves[1-side]
	if f.TCP.ACK && !f.TCP.RST {
		if f.TCP.SYN || sender.sawSYN && sender.sent == 0 {
			other.begin(f.TCP.Ack) // in case its SYN was not captured
		}
		other.acknowledge(f.TCP.Ack, s.now)
	}
	s.addSegment(sender, f)
	if c.unwanted || sender.isComplete() && other.isComplete() {
		s.close(c)
	}
}

// Close ends all connections, with what they still hold behind lost bytes.
func (s *Streams) Close() {
	for s.bySilence.Len() > 0 {
		s.forget(s.bySilence.Front())
	}
}

func (c *connection) sideOf(f *format.Frame) int {
	if f.Datagram.From == c.Ends[0] {
		return 0
	}
	return 1
}

func keyOf(a, b netip.AddrPort) [2]netip.AddrPort {
	if a.Compare(b) > 0 {
		a, b = b, a
	}
	return [2]netip.AddrPort{a, b}
}

// connectionOf is nil for a segment that belongs to none, and starts none.
func (s *Streams) connectionOf(f *format.Frame) *connection {
	key := keyOf(f.Datagram.From, f.Datagram.To)
	canStart := !f.TCP.RST && (f.TCP.SYN || f.Datagram.Size > 0)
	if known := s.byEnds[key]; known != nil {
		c := known.Value.(*connection)
		if c.halves[c.sideOf(f)].fits(f) {
			s.bySilence.MoveToBack(known)
			return c
		}
		if canStart { // the port is used again
			s.forget(known)
		}
	}
	if !canStart {
		return nil
	}
	if s.bySilence.Len() == MaxConnections {
		s.forget(s.bySilence.Front())
	}
	c := &connection{Connection: Connection{Number: s.count, Ends: [2]netip.AddrPort{f.Datagram.From, f.Datagram.To}, Client: -1}}
	if f.TCP.SYN && f.TCP.ACK {
		c.Client = 1
	} else if f.TCP.SYN {
		c.Client = 0
	}
	c.halves = [2]half{{of: c, side: 0}, {of: c, side: 1}}
	c.receiver = s.accept(c.Connection)
	s.count++
	s.byEnds[key] = s.bySilence.PushBack(c)
	return c
}

func (s *Streams) close(c *connection) {
	if c.receiver == nil {
		return
	}
	s.drain(&c.halves[0])
	s.drain(&c.halves[1])
	c.receiver.Close()
	c.receiver = nil
}

func (s *Streams) forget(known *list.Element) {
	c := s.bySilence.Remove(known).(*connection)
	delete(s.byEnds, keyOf(c.Ends[0], c.Ends[1]))
	s.close(c)
}
