package pcapimport

import (
	"fmt"

	"brickshark/bundle"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/raknet"
)

const (
	// Origin is the "origin" of a bundle that Import wrote.
	Origin = "pcap"
	// MetadataKey is where it has its Summary.
	MetadataKey = "pcap"
)

// Summary is what the pcap showed beside its records. Exports copy it, so it has no client's address.
type Summary struct {
	Version      int          `json:"version"`
	Datagrams    int          `json:"datagrams"` // of the game's connections
	Malformed    int          `json:"malformed"` // of those
	LostMessages int          `json:"lostMessages"`
	Withheld     int          `json:"withheld"` // packets that may hold a secret and do not read
	CutShort     bool         `json:"cutShort"` // the file ends within a frame, or is damaged from there on
	Partial      bool         `json:"partial"`  // frames were captured in part, or have a link type that is not read
	TooMany      bool         `json:"tooMany"`  // flows beyond the limit were left out
	Connections  []Connection `json:"connections"`
}

const summaryVersion = 1

// Connection is what no record says of a connection.
type Connection struct {
	Attempt    uint32 `json:"attempt,omitempty"` // its records' clone, if none is a game packet
	Reached    Reach  `json:"reached,omitempty"` // of an attempt
	Start      int64  `json:"start"`             // the time of its first record
	ClientPort uint16 `json:"clientPort"`
	Server     string `json:"server"`
	Late       bool   `json:"late,omitempty"`     // it began before the pcap
	NeedsKey   bool   `json:"needsKey,omitempty"` // it is encrypted, and no key opened it
	ClosedBy   string `json:"closedBy,omitempty"` // "client" or "server"
	ClosedAt   int64  `json:"closedAt,omitempty"`
}

// Reach is how far an attempt got.
type Reach string

// The reaches.
const (
	NoAnswer   Reach = "no answer"
	Unfinished Reach = "handshake unfinished"
	Refused    Reach = "refused"
	Silent     Reach = "no game packet"
	Encrypted  Reach = "encrypted"
)

// reach takes an attempt's next record.
func (c *Connection) reach(record *bundle.Record) {
	switch id := record.Data[0]; {
	case c.Reached == Refused || isRefusal(id):
		c.Reached = Refused
	case c.Reached == Encrypted || packet.Identify(record.Data) == packet.IDEncrypted:
		c.Reached = Encrypted
	case c.Reached == Silent || id == raknet.IDConnected:
		c.Reached = Silent
	case c.Reached == Unfinished || id != raknet.IDOpen:
		c.Reached = Unfinished
	default:
		c.Reached = NoAnswer
	}
}

// SummaryOf is empty for another capture, and for an anonymised export.
func SummaryOf(metadata bundle.Metadata) (summary Summary) {
	if metadata["origin"] != Origin || metadata.Decode(MetadataKey, &summary) != nil || summary.Version != summaryVersion {
		return Summary{}
	}
	return summary
}

// IsAttempt reports whether a record is of a connection of which the pcap gave no game packet.
func IsAttempt(metadata bundle.Metadata, record *bundle.Record) bool {
	return record.Zone == 0 && record.Clone != 0 && metadata["origin"] == Origin
}

// Notices says what is missing, and what would add it.
func (s Summary) Notices() (notices []string) {
	add := func(applies bool, text string, values ...any) {
		if applies {
			notices = append(notices, fmt.Sprintf(text, values...))
		}
	}
	var locked, late int
	for _, c := range s.Connections {
		if c.NeedsKey {
			locked++
		} else if c.Late && c.Attempt == 0 {
			late++
		}
	}
	add(locked > 0, "Encrypted, with no key: %d of the pcap's %d connections. Only their handshakes, times and sizes are shown. "+
		"Their keys would add the rest: drop a file of keys on the page, or give it to --keys. "+
		"Without keys, `brickshark record` captures what is said.", locked, len(s.Connections))
	add(late > 0, "Under way when the pcap began: %d of its %d connections. Their zones, players and objects may not be known.", late, len(s.Connections))
	add(s.CutShort, "The pcap is cut short or damaged; the packets before that are kept.")
	add(s.Partial, "Some of the pcap's frames were not captured whole, or have a link type that is not read. Capture with tcpdump -s 0.")
	add(s.TooMany, "The pcap has more than %d UDP flows, and the later ones were left out.", maxLinks)
	add(s.Malformed > 0, "%d of the pcap's datagrams are malformed, and were left out.", s.Malformed)
	add(s.LostMessages > 0, "%d of the game's packets are missing from the pcap; gaps mark the places.", s.LostMessages)
	add(s.Withheld > 0, "%d packets were left out, because they may hold a secret and do not read.", s.Withheld)
	return notices
}
