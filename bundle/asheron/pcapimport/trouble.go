package pcapimport

import (
	"brickshark/bundle/format"
	"brickshark/decode/asheron/transport"
)

// maxTroubles bounds the metadata's list. The totals go on.
const maxTroubles = 10_000

// measure notes a datagram that is larger than the protocol allows, whether or not it parses.
func (c *converter) measure(d format.Datagram, sender transport.Side) {
	if d.Size <= transport.MaxSize(sender) {
		return
	}
	c.summary.Oversized++
	client, server := ends(d, sender)
	s := c.sessions.byRoute[route{client, server}]
	if s == nil {
		return
	}
	trouble := &s.troubles[sender]
	if trouble.Oversized == 0 {
		trouble.FirstOversized = c.now.UnixMicro()
	}
	trouble.Oversized, trouble.Largest = trouble.Oversized+1, max(trouble.Largest, d.Size)
}

// addTroubles takes a session that has closed.
func (s *Summary) addTroubles(closed *session) {
	for sender, total := range []*transport.Resends{transport.Client: &s.ClientRequests, transport.Server: &s.ServerRequests} {
		trouble := closed.troubles[sender]
		trouble.Session, trouble.FromClient = closed.number, transport.Side(sender) == transport.Client
		resends, first := closed.Resends(transport.Side(sender))
		if !closed.heard[1-sender] {
			resends.Unanswered = 0 // a capture of one side cannot show answers
		} else if resends.Requests > 0 {
			trouble.Resends, trouble.FirstRequest = resends, first.UnixMicro()
		}
		total.Requests += resends.Requests
		total.Refused += resends.Refused
		total.Unanswered += resends.Unanswered
		if trouble.Requests+trouble.Oversized > 0 && len(s.Troubles) < maxTroubles {
			s.Troubles = append(s.Troubles, trouble)
		}
	}
}
