package pcapimport

import "brickshark/decode/asheron/transport"

// Summary is the "transport" in the metadata.
type Summary struct {
	Version         int       `json:"version"`
	Packets         int       `json:"packets"` // that parse, repeats included
	FromClient      int       `json:"fromClient"`
	FromServer      int       `json:"fromServer"`
	Fragments       int       `json:"fragments"`       // in those packets
	Messages        int       `json:"messages"`        // records that are neither sections nor gaps
	Retransmissions int       `json:"retransmissions"` // packets flagged so, whether or not the original was captured
	Repeats         int       `json:"repeats"`         // packets captured before
	LostMessages    int       `json:"lostMessages"`
	Malformed       int       `json:"malformed"`    // a session's datagrams that do not parse, and messages without an opcode
	OtherTraffic    int       `json:"otherTraffic"` // frames of anything else
	CutShort        bool      `json:"cutShort"`     // the file ends within a frame, or is damaged from there on
	Checksums       Checksums `json:"checksums"`

	Snapped        int                 `json:"snapped"` // those of Malformed that the capture cut
	SnapLength     int                 `json:"snapLength,omitempty"`
	Oversized      int                 `json:"oversized"` // datagrams larger than the protocol allows
	ClientRequests transport.Resends   `json:"retransmitRequestsFromClient"`
	ServerRequests transport.Resends   `json:"retransmitRequestsFromServer"`
	Troubles       []transport.Trouble `json:"troubles,omitempty"`

	servers servers // which has a key of its own
}

// Checksums counts packets by verdict.
type Checksums struct {
	Valid        int `json:"valid"`
	Bad          int `json:"bad"`
	Unverifiable int `json:"unverifiable"`
}

const summaryVersion = 1

func (s *Summary) count(p *transport.Packet, sender transport.Side, result *transport.Result) {
	s.Packets++
	s.Fragments += len(p.Fragments)
	if sender == transport.Client {
		s.FromClient++
	} else {
		s.FromServer++
	}
	if p.Flags.Has(transport.Retransmission) {
		s.Retransmissions++
	}
	if result.Repeat {
		s.Repeats++
	}
	switch result.Verdict {
	case transport.Valid:
		s.Checksums.Valid++
	case transport.Unverifiable:
		s.Checksums.Unverifiable++
	case transport.Bad:
		s.Checksums.Bad++
	}
}
