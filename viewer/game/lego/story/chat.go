package story

import (
	"cmp"
	"slices"
	"strings"

	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

var chatPackets = []packet.ID{
	packet.IDChatRequest, packet.IDChatLine, packet.IDWhisper, packet.IDOf(packet.World, 21),
	packet.IDOf(packet.World, 25), packet.IDOf(packet.Client, 59),
}

var channels = map[uint8]string{8: " to the team", 9: " to the team", 10: " to the guild"}

var undelivered = map[uint8]string{
	1: "not online", 2: "a server error", 4: "not friends", 5: "the sender is on a free trial", 6: "the receiver is on a free trial",
}

func (m moment) chat(body wire.Layout) {
	switch body := body.(type) {
	case *packet.ClientRoute:
		m.chat(body.Inner.Body)
	case *packet.StringCheck:
		m.askFilter(body)
	case *packet.ChatModeration:
		m.hearFilter(body)
	case *packet.ChatRequest:
		// Stock drops a refused line that is sent all the same. If a server passes it on, the ChatLine tells.
		if !m.wasRefused(body.Message.Value) {
			m.say(m.character(), m.player(), body.Channel, body.Message.Value)
		}
	case *packet.FromClient[packet.Speech, *packet.Speech]:
		m.say(m.character(), m.player(), body.Request.Channel, body.Request.Message.Value)
	case *packet.ChatLine:
		if body.SenderID != 0 || body.Sender.Value != "" {
			m.say(body.SenderID, m.speaker(&body.Speech), body.Channel, body.Message.Value)
		}
	case *packet.FromClient[packet.SentWhisper, *packet.SentWhisper]:
		// The sender is whoever has the connection: a client can write any name into its packet.
		m.whisper(m.character(), m.player(), &body.Request.Speech, &body.Request.To)
	case *packet.Whisper:
		event := &m.Events[m.whisper(body.SenderID, m.speaker(&body.Speech), &body.Speech, &body.To)]
		if why := undelivered[body.To.Response]; why != "" && !event.Failed {
			event.Text, event.Failed = event.Text+" (not delivered: "+why+")", true
		}
	}
}

func (m moment) speaker(speech *packet.Speech) string {
	return cmp.Or(speech.Sender.Value, m.characterName(speech.SenderID))
}

func (m moment) say(id int64, name string, channel uint8, text string) {
	at := m.Once(m.i, m.record, game.Echo{Topic: game.Chat, Subject: id, Text: text}, name+" said"+channels[channel]+" "+quoteLine(text))
	m.Events[at].Players = []string{name}
	speech := game.Speech{Speaker: id, Name: name, Channel: game.Said, Text: text}
	if channels[channel] != "" {
		speech.Channel = game.InGroup
	}
	m.spoke(at, speech)
}

func (m moment) spoke(at int, speech game.Speech) {
	if !gamemsg.HoldsPassword(speech.Text) {
		m.Spoke(at, m.record, speech)
	}
}

func (m moment) whisper(id int64, name string, speech *packet.Speech, to *packet.Recipient) int {
	key := game.Echo{Topic: game.Whisper, Subject: id, Text: strings.ToLower(to.Name.Value) + "\x00" + speech.Message.Value}
	at := m.Once(m.i, m.record, key, name+" whispered to "+to.Name.Value+" "+quoteLine(speech.Message.Value))
	m.Events[at].Players = slices.Compact([]string{name, to.Name.Value})
	m.spoke(at, game.Speech{Speaker: id, Name: name, Channel: game.Whispered, To: to.Name.Value, Text: speech.Message.Value})
	return at
}

func quoteLine(text string) string {
	if gamemsg.HoldsPassword(text) {
		return "a command with a password"
	}
	return game.Quote(text)
}
