package story

import (
	"slices"
	"strings"
	"unicode/utf16"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/viewer/game"
)

// A client has each line checked by the server's chat filter, and does not send one that is refused. So the check is
// the only trace of such a line.

// check is a line that awaits the filter's verdict.
type check struct {
	index    int
	receiver string // "" unless it is a whisper
	text     string
}

// refusal is the latest refused line of a connection.
type refusal struct {
	check
	event  int    // its place in Events
	latest string // the text as last checked, which is shorter after some was deleted
	time   int64
}

// A client also asks while its player types. Checks this close together, in microseconds, can be of one line.
const typingPause = 10_000_000

func (m moment) askFilter(request *packet.StringCheck) {
	if m.client.checks == nil {
		m.client.checks = map[uint8]check{}
	}
	m.client.checks[request.RequestID] = check{m.i, request.Receiver.Value, request.Message.Value}
}

func (m moment) hearFilter(verdict *packet.ChatModeration) {
	asked, found := m.client.checks[verdict.RequestID]
	delete(m.client.checks, verdict.RequestID)
	switch {
	case verdict.Accepted != 0 || gamemsg.HoldsPassword(asked.text):
		m.client.refused = nil
	case !found:
		m.Fail(m.i, game.Chat, m.player()+" had a line refused by the chat filter; its text is not in the capture")
	default:
		m.refuse(asked, verdict)
	}
}

// refuse tells a line that grows and shrinks as one event, with its longest text.
func (m moment) refuse(asked check, verdict *packet.ChatModeration) {
	before := m.client.refused
	retyped := before != nil && m.record.Time-before.time < typingPause &&
		asked.receiver == before.receiver && asked.text != before.latest
	if retyped && strings.HasPrefix(before.text, asked.text) {
		before.latest, before.time = asked.text, m.record.Time
		return
	}
	topic, deed := game.Chat, " tried to say "
	if asked.receiver != "" {
		topic, deed = game.Whisper, " tried to whisper to "+asked.receiver+" "
	}
	why := "refused by the chat filter"
	if words := refusedWords(asked.text, verdict); len(words) > 0 {
		why += " for " + strings.Join(words, ", ")
	}
	m.Fail(asked.index, topic, m.player()+deed+game.Quote(asked.text)+" ("+why+")")
	at := len(m.Events) - 1
	if retyped && strings.HasPrefix(asked.text, before.text) {
		m.Events[before.event], m.Events = m.Events[at], m.Events[:at]
		at = before.event
	}
	m.client.refused = &refusal{check: asked, event: at, latest: asked.text, time: m.record.Time}
}

// refusedWords quotes the parts that the filter marked, unless that is the whole text.
func refusedWords(text string, verdict *packet.ChatModeration) (words []string) {
	units := utf16.Encode([]rune(text))
	// Places are single bytes, so in a longer line they have wrapped around.
	if len(units) > 256 {
		return nil
	}
	for _, segment := range verdict.Segments {
		start, length := int(segment[0]), int(segment[1])
		if length == 0 || length == len(units) || start+length > len(units) {
			continue
		}
		if word := game.Quote(string(utf16.Decode(units[start : start+length]))); !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

// wasRefused reports whether a line that a client sends is the one that the filter has just refused.
func (m moment) wasRefused(text string) bool {
	refused := m.client.refused
	return refused != nil && refused.receiver == "" && refused.latest == text
}
