package game

import (
	"strings"

	"brickshark/bundle"
)

// Speech is a line of chat, taken apart.
type Speech struct {
	Speaker int64  // an object's ID, or 0 if the packet has none
	Name    string // the speaker's, or "" if the packet does not set it apart from the text
	Channel Channel
	To      string // of a whisper
	Text    string
}

// Channel is how a line was said.
type Channel string

// The channels.
const (
	Said      Channel = "say"
	Emoted    Channel = "emote"
	Whispered Channel = "tell"
	InGroup   Channel = "group" // a team, a guild or a chat room
)

// IsCommand reports whether a server might take a typed line as an order, and not as chat.
func IsCommand(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "/") || strings.HasPrefix(line, "@")
}

// Spoke says that the event at a place in Events is a line of chat. A command can hold a password, so what looks like one
// counts only once the server has passed it on.
func (s *Story) Spoke(at int, record *bundle.Record, speech Speech) {
	if s.OnSpeech != nil && !s.spoken[at] && (!record.FromClient() || !IsCommand(speech.Text)) {
		s.spoken[at] = true
		s.OnSpeech(speech)
	}
}
