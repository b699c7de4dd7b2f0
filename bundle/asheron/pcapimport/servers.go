package pcapimport

import (
	"net/netip"

	"brickshark/decode/asheron/message"
)

// maxListedSessions bounds the metadata. Later sessions are left out.
const maxListedSessions = 50_000

// servers learns which sessions used the same port of the same address.
type servers struct {
	firstPort []netip.AddrPort                  // of each session, by its number less one
	otherPort map[netip.AddrPort]netip.AddrPort // the higher port of a server gives its lower
}

// add takes a session that has closed.
func (t *servers) add(s *session) {
	// Where a logger gave both ends one address, the server's is not known.
	if s.number > maxListedSessions || s.servers[0] == s.client {
		return
	}
	for len(t.firstPort) < int(s.number) {
		t.firstPort = append(t.firstPort, netip.AddrPort{})
	}
	lower := s.servers[0]
	if len(s.servers) == 2 {
		higher := s.servers[1]
		if higher.Port() < lower.Port() {
			lower, higher = higher, lower
		}
		if t.otherPort == nil {
			t.otherPort = map[netip.AddrPort]netip.AddrPort{}
		}
		t.otherPort[higher] = lower
	}
	t.firstPort[s.number-1] = lower
}

func (t *servers) list() message.Servers {
	list, places := message.Servers{Version: message.ServersVersion}, map[netip.AddrPort]int{}
	for i, port := range t.firstPort {
		if !port.IsValid() {
			continue
		}
		if lower, isHigher := t.otherPort[port]; isHigher {
			port = lower
		}
		if _, known := places[port]; !known {
			places[port], list.Sessions = len(list.Sessions), append(list.Sessions, nil)
		}
		list.Sessions[places[port]] = append(list.Sessions[places[port]], uint32(i+1))
	}
	return list
}
