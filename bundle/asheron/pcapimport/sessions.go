package pcapimport

import (
	"container/list"
	"net/netip"
	"slices"

	"brickshark/bundle/format"
	"brickshark/decode/asheron/transport"
)

// MaxOpenSessions is how many sessions are followed at once. Beyond it the one silent longest is closed, and if it
// speaks again it has a new number.
const MaxOpenSessions = 4096

// maxServers is with how many of its latest servers a client is taken to share one counter. It talks to two at a time.
const maxServers = 8

type session struct {
	transport.Connection
	number  uint32
	client  netip.AddrPort
	servers []netip.AddrPort // the server's two ports, as far as they are known
	place   *list.Element

	heard    [2]bool // by side, as are the troubles
	troubles [2]transport.Trouble
}

// sessions assigns packets to sessions.
type sessions struct {
	onClose  func(*session)
	byRoute  map[route]*session
	byClient map[netip.AddrPort][]*session // the latest since its login
	open     list.List                     // the one silent longest first
	count    uint32
}

type route struct{ client, server netip.AddrPort }

func (t *sessions) find(d format.Datagram, p *transport.Packet, sender transport.Side) *session {
	client, server := ends(d, sender)
	// These use the lower of the server's ports.
	opens := p.Flags.Has(transport.LoginRequest | transport.WorldLoginRequest | transport.ConnectRequest)
	s := t.byRoute[route{client, server}]
	if s == nil && !opens {
		s = t.pair(client, server)
	}
	switch {
	case s != nil && !s.IsReplacedBy(p, sender):
		t.open.MoveToBack(s.place)
		return s
	case p.Flags.Has(transport.LoginRequest):
		delete(t.byClient, client) // its counter may start anew
		return t.start(client, server, portAfter(server, 1))
	case opens:
		return t.start(client, server, portAfter(server, 1))
	}
	return t.start(client, server)
}

// pair gives a session that was joined midway its second port.
func (t *sessions) pair(client, server netip.AddrPort) *session {
	for _, step := range []int{-1, 1} {
		if s := t.byRoute[route{client, portAfter(server, step)}]; s != nil && len(s.servers) == 1 {
			s.servers, t.byRoute[route{client, server}] = append(s.servers, server), s
			return s
		}
	}
	return nil
}

func (t *sessions) start(client netip.AddrPort, servers ...netip.AddrPort) *session {
	t.count++
	s := &session{number: t.count, client: client, servers: servers}
	for _, server := range servers {
		if replaced := t.byRoute[route{client, server}]; replaced != nil {
			t.close(replaced)
		}
		t.byRoute[route{client, server}] = s
	}
	latest := append(t.byClient[client], s)
	t.byClient[client] = latest[max(len(latest)-maxServers, 0):]
	s.place = t.open.PushBack(s)
	t.closeBeyond(MaxOpenSessions)
	return s
}

func (t *sessions) closeBeyond(limit int) {
	for t.open.Len() > limit {
		t.close(t.open.Front().Value.(*session))
	}
}

func (t *sessions) close(s *session) {
	for _, server := range s.servers {
		delete(t.byRoute, route{s.client, server})
	}
	t.byClient[s.client] = slices.DeleteFunc(t.byClient[s.client], func(other *session) bool { return other == s })
	if len(t.byClient[s.client]) == 0 {
		delete(t.byClient, s.client)
	}
	t.open.Remove(s.place)
	t.onClose(s)
}
