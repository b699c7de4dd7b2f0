package session

import (
	"fmt"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/minecraft/stream"
)

const (
	// Game is the value of the metadata's "game".
	Game = "minecraft"
	// Title is the game's name for the user.
	Title = "Minecraft 1.8"
	// SummaryKey is that of the Summary in the metadata.
	SummaryKey = "minecraft"

	summaryVersion = 1
)

// The values of Summary.From.
const (
	FromPcap = "pcap"
	FromMcpr = "mcpr"
	FromErpl = "erpl"
)

// Summary is what the records do not show of the file that they were read from. It has nothing personal.
type Summary struct {
	Version int    `json:"version"` // of this, and of the records' form
	From    string `json:"from,omitempty"`

	Encrypted      int     `json:"encrypted,omitempty"`      // connections
	OtherProtocols []int32 `json:"otherProtocols,omitempty"` // with which a client logged in
	Joined         int     `json:"joined,omitempty"`         // connections that were read without their start
	NotJoined      int     `json:"notJoined,omitempty"`      // those on the game's port that could not be
	UnreadBytes    int64   `json:"unreadBytes,omitempty"`    // captured, but in no whole packet
	SnapLength     int     `json:"snapLength,omitempty"`     // to which the capture cut segments of the game
	CutShort       bool    `json:"cutShort,omitempty"`

	Gaps int `json:"gaps,omitempty"`

	Stopped        string `json:"stopped,omitempty"`        // where and why an .mcpr or an .erpl stopped reading
	Edited         bool   `json:"edited,omitempty"`         // by ReplayMod's editor
	UnknownClasses int    `json:"unknownClasses,omitempty"` // packets of an .erpl whose class has no ID
}

// Metadata starts a bundle that was not read from another file.
func Metadata() bundle.Metadata { return Summary{}.Metadata() }

// Metadata starts a bundle.
func (s Summary) Metadata() bundle.Metadata {
	s.Version = summaryVersion
	return bundle.Metadata{"game": Game, SummaryKey: s}
}

// SummaryOf is empty for metadata that has none.
func SummaryOf(metadata bundle.Metadata) (s Summary) {
	if metadata.Decode(SummaryKey, &s) != nil {
		return Summary{}
	}
	return s
}

// Notices are sentences about what a capture lacks, and what was assumed to read it.
func Notices(metadata bundle.Metadata) (notices []string) {
	s := SummaryOf(metadata)
	add := func(applies bool, format string, values ...any) {
		if applies {
			notices = append(notices, fmt.Sprintf(format, values...))
		}
	}
	add(s.Version > summaryVersion, "A later Brickshark wrote this capture, and some of its packets may not be read.")
	add(s.From == FromMcpr, "ReplayMod keeps nothing that the client sent. It adds packets that the server did not send, to show "+
		"the recording player's own figure, movement, swings, equipment and digging.")
	add(s.From == FromErpl, "The .erpl reader is experimental: it is built from EchoReplay's description only, and has met no file that EchoReplay wrote. "+
		"Rows named erpl_player are from the file's header, and were not sent. A player's first dimension is assumed from the name of its world, "+
		"and worlds of one dimension are shown as one.")
	add(s.Edited, "ReplayMod's editor has rewritten this recording: it may have merged or cut packets, and it sets the login's game mode to spectator.")
	add(s.Stopped != "", "The file stops reading %.300s. What came before that is kept.", s.Stopped)
	add(s.UnknownClasses > 0, "Packets whose class is not known are kept as erpl_unknown, with their names and bytes: %d.", s.UnknownClasses)
	add(s.Encrypted > 0, "%s encrypted, because the server is in online mode, so only the start of the login is shown.", connectionsAre(s.Encrypted))
	if len(s.OtherProtocols) > 0 {
		var names []string
		for _, protocol := range s.OtherProtocols {
			names = append(names, stream.VersionName(protocol))
		}
		add(true, "Only the handshake is shown of connections that speak %s, since only protocol 47 can be read.", strings.Join(names, " or "))
	}
	add(s.Joined > 0, "%s read without a handshake: protocol 47 is assumed because the packets read as that, the overworld is assumed "+
		"until a packet names the dimension, and all that was sent before is missing.", connectionsAre(s.Joined))
	add(s.NotJoined > 0, "%s left out: on port 25565, but without a handshake, and not readable as protocol 47.", connectionsAre(s.NotJoined))
	add(s.Gaps > 0, "The capture lost bytes of the game, so packets are missing in %d place(s), each marked as a gap.", s.Gaps)
	add(s.SnapLength > 0, "The capture cut its packets to %d bytes, so the longer ones are gaps; capture them whole (tcpdump -s 0).", s.SnapLength)
	add(s.CutShort, "The file is cut short or damaged; what came before that is kept.")
	return notices
}

func connectionsAre(count int) string {
	if count == 1 {
		return "1 connection is"
	}
	return fmt.Sprintf("%d connections are", count)
}
