package lego

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"brickshark/bundle"
	"brickshark/bundle/lego/scrub"
	"brickshark/cmd/brickshark/internal/recorder"
	"brickshark/cmd/brickshark/internal/transport"
	"brickshark/decode/lego/packet"
)

// session is one client's connection, and the proxy's own onward.
type session struct {
	proxy    *Proxy
	endpoint *endpoint

	mutex    sync.Mutex
	redactor scrub.Redactor
	header   bundle.Record
	identity
	held      []bundle.Record // until the header is known
	heldBytes int
	holding   bool
	current   bundle.Record // here, so that it is not allocated
	entry     entryState
	tap       *recorder.Tap
}

// Past these a session's records go to the captures with what is known.
const (
	longestHold = time.Minute
	largestHold = 256 << 10
)

func newSession(p *Proxy, e *endpoint, client netip.AddrPort) *session {
	s := &session{
		proxy: p, endpoint: e, holding: true,
		header: bundle.Record{Source: e.source, Peer: bundle.NewPeer(client.Addr().Unmap().As4(), client.Port())},
	}
	s.tap = p.Tap(s)
	return s
}

// relay passes on one direction until either end closes, and then closes the other.
func (s *session) relay(from, to *transport.Conn, direction bundle.Direction) {
	defer to.Close()
	for {
		message, err := from.Receive(context.Background())
		if err != nil {
			s.noteEnd(direction, err)
			return
		}
		s.record(direction, message.Data, message.Bits)
		if direction == bundle.Sent {
			message, err = s.redirect(message)
		}
		if err == nil {
			err = to.Send(message)
		}
		if err != nil && !errors.Is(err, net.ErrClosed) {
			s.proxy.Warn("a connection was dropped", "client", s.header.Peer, "reason", err)
			return
		}
	}
}

// noteEnd records who hung up first, as a server would have.
func (s *session) noteEnd(direction bundle.Direction, reason error) {
	goodbye := packet.IDDisconnection
	switch {
	case errors.Is(reason, net.ErrClosed):
		return
	case !errors.Is(reason, io.EOF):
		goodbye = packet.IDConnectionLost
		s.proxy.Warn("a connection was lost", "client", s.header.Peer, "server", s.endpoint.upstream, "byClient", direction == bundle.Received, "reason", reason)
	}
	s.record(direction, []byte{byte(goodbye.Number())}, 8)
}

func (s *session) record(direction bundle.Direction, data []byte, bits int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.current = bundle.Record{Direction: direction, Source: s.header.Source, Data: data, Bits: uint32(bits)}
	record := &s.current
	s.proxy.Stamp(record)
	id := packet.Identify(data)
	settled := s.follow(id, record)
	if !s.redactor.Redact(record) {
		return
	}
	if !s.holding {
		s.deliver(id, record)
		return
	}
	s.held, s.heldBytes = append(s.held, *record), s.heldBytes+len(data)+64
	if settled || s.heldBytes > largestHold || record.Time-s.held[0].Time > longestHold.Microseconds() {
		s.release()
	}
}

func (s *session) release() {
	held := s.held
	s.held, s.heldBytes, s.holding = nil, 0, false
	for i := range held {
		s.deliver(packet.Identify(held[i].Data), &held[i])
	}
}

func (s *session) end() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.holding && len(s.held) > 0 && s.account == nil {
		s.proxy.Warn("a connection ended before the server had accepted it", "client", s.header.Peer, "server", s.endpoint.upstream)
	}
	s.release()
}

// deliver gives a record to the captures that want it.
func (s *session) deliver(id packet.ID, record *bundle.Record) {
	s.offer(record)
	s.entry.note(id, record)
}

// offer with no Data only brings the captures' context up to date.
func (s *session) offer(record *bundle.Record) {
	s.fill(record)
	s.tap.Offer(s.owner(), record)
}

// EntryState implements recorder.Connection.
func (s *session) EntryState(next *bundle.Record, add func(*bundle.Record)) {
	s.entry.writeOut(next, add)
}

func (s *session) fill(record *bundle.Record) {
	h := &s.header
	record.Peer, record.Account, record.Character = h.Peer, h.Account, h.Character
	record.Zone, record.Instance, record.Clone = h.Zone, h.Instance, h.Clone
}

// CatchUp implements recorder.Connection.
func (s *session) CatchUp() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if now := (bundle.Record{Source: s.header.Source}); !s.holding {
		s.proxy.Stamp(&now)
		s.offer(&now)
	}
}
