package standin

import (
	"bytes"
	"net"
	"net/netip"
	"slices"
	"time"

	"brickshark/cmd/brickshark/internal/asheron/link"
	"brickshark/decode/asheron/transport"
)

func (s *Server) serve(socket net.PacketConn, handle func(*transport.Packet, netip.AddrPort)) {
	buffer := make([]byte, 1<<16)
	for {
		size, from, err := socket.ReadFrom(buffer)
		if err != nil {
			return
		}
		s.mutex.Lock()
		p := new(transport.Packet)
		if size > transport.MaxSize(transport.Client) {
			s.violate("a datagram of %d bytes does not fit the server's buffer", size)
		} else if err := p.Parse(bytes.Clone(buffer[:size])); err != nil {
			s.violate("%v", err)
		} else {
			handle(p, from.(*net.UDPAddr).AddrPort())
		}
		s.mutex.Unlock()
	}
}

func (s *Server) handleLoginPort(p *transport.Packet, from netip.AddrPort) {
	switch {
	case p.Flags.Has(transport.LoginRequest):
		s.handleLoginRequest(p, from)
	case p.Flags.Has(transport.ConnectResponse):
		s.violate("a ConnectResponse came to the login port")
	case int(p.Connection) < len(s.sessions) && s.sessions[p.Connection] != nil && s.sessions[p.Connection].from == from:
		s.sessions[p.Connection].handle(p)
	case p.Flags.Has(transport.EncryptedChecksum) && s.sessionFrom(from) != nil:
		s.violate("packet %d has client ID %d, which is not its session's", p.Sequence, p.Connection)
	}
}

func (s *Server) handleLoginRequest(p *transport.Packet, from netip.AddrPort) {
	loggedIn := 0
	for other := range s.eachSession {
		if other.account != nil {
			loggedIn++
		}
	}
	known, free := s.sessionFrom(from), slices.Index(s.sessions, nil)
	switch {
	case loggedIn == len(s.sessions) || known == nil && free < 0:
		// This session is not kept, so a refusal that is lost cannot be asked for.
		passing := s.newSession(len(s.sessions)+1, from)
		passing.offerConnection()
		passing.send(characterError(link.ReasonServerFull))
		passing.update(time.Now())
	case known == nil:
		s.sessions[free] = s.newSession(free, from)
		s.sessions[free].handle(p)
	case known.state == awaitingResponse:
		s.sessions[known.id] = nil // and no answer: the client must ask a third time
	default:
		known.handle(p)
	}
}

func (s *Server) handleSecondPort(p *transport.Packet, from netip.AddrPort) {
	if !p.Flags.Has(transport.ConnectResponse) {
		if p.Connection != 0 || !p.Flags.Has(transport.CICMDCommand) {
			s.violate("a packet with flags %#x came to the second port", uint32(p.Flags))
		}
		return
	}
	if p.PlainVerdict() != transport.Valid {
		s.violate("a ConnectResponse has a bad checksum") // which ACE does not look at
	}
	cookie := le.Uint64(link.Section(p, transport.ConnectResponse))
	for candidate := range s.eachSession {
		if candidate.state == awaitingResponse && candidate.cookie == cookie && candidate.from.Addr() == from.Addr() {
			candidate.connect(from)
		}
	}
}

func (s *Server) tickUntil(stopped <-chan struct{}) {
	ticker := time.NewTicker(s.timing.Tick)
	defer ticker.Stop()
	for {
		select {
		case <-stopped:
			return
		case <-ticker.C:
		}
		s.mutex.Lock()
		for each := range s.eachSession {
			each.tick(time.Now())
		}
		s.mutex.Unlock()
	}
}

// clock is the server's time in seconds. ACE's counts from a day in 2017.
func (s *Server) clock() float64 { return 250_000_000 + time.Since(s.started).Seconds() }

func (s *Server) eachSession(yield func(*session) bool) {
	for _, each := range s.sessions {
		if each != nil && !yield(each) {
			return
		}
	}
}

func (s *Server) findSession(matches func(*session) bool) *session {
	for each := range s.eachSession {
		if matches(each) {
			return each
		}
	}
	return nil
}

func (s *Server) sessionFrom(address netip.AddrPort) *session {
	return s.findSession(func(each *session) bool { return each.from == address })
}

func (s *Server) sessionOf(account string) *session {
	return s.findSession(func(each *session) bool { return each.account != nil && each.account.Name == account })
}
