package message

import "brickshark/decode/wire"

// Chat is the body of speech, emotes, tells, channel chat and system text, each of which has only some of these
// fields. All text counts as typed, since system text quotes names and tells.
type Chat struct {
	Text                   String
	SenderName, TargetName String
	SenderID, TargetID     uint32
	Channel, Type          uint32
	Range                  float32

	id          ID
	secretFlags uint32
}

func (m *Chat) Wire(c *wire.Codec) {
	textName := "message"
	switch m.id {
	case IDHearEmote, IDHearSoulEmote:
		objectID(c, "senderId", &m.SenderID)
		m.SenderName.wire(c, "senderName", wire.PlayerName)
		textName = "text"
	case IDServerMessage:
		textName = "text"
	case IDHearChannel:
		c.U32("channel", &m.Channel)
		m.SenderName.wire(c, "senderName", wire.PlayerName)
	case IDChatChannel:
		c.U32("channel", &m.Channel)
	}
	m.Text.wire(c, textName, wire.Typed)
	switch m.id {
	case IDHearSpeech, IDHearRangedSpeech, IDHearTell:
		m.wireSpeaker(c)
	case IDServerMessage:
		labelled(c, "ChatType").U32("type", &m.Type)
	case IDTalkDirect:
		objectID(c, "targetId", &m.TargetID)
	case IDTell:
		m.TargetName.wire(c, "targetName", wire.PlayerName)
	}
}

func (m *Chat) wireSpeaker(c *wire.Codec) {
	m.SenderName.wire(c, "senderName", wire.PlayerName)
	objectID(c, "senderId", &m.SenderID)
	switch m.id {
	case IDHearRangedSpeech:
		c.F32("range", &m.Range)
	case IDHearTell:
		objectID(c, "targetId", &m.TargetID)
	}
	labelled(c, "ChatType").U32("type", &m.Type)
	if m.id == IDHearTell {
		c.U32("secretFlags", &m.secretFlags)
	}
}

// The values of TurbineChat.Type.
const (
	TurbineEvent    = 1 // a line from the server
	TurbineRequest  = 3 // a line from the client
	TurbineResponse = 5 // the server's receipt, which has no text
)

// TurbineChat is global chat, both ways.
type TurbineChat struct {
	Type                uint32
	RoomID              uint32 // the room of an allegiance is an object ID
	SpeakerID, ChatType uint32
	DisplayName, Text   String

	// The sizes leave out the texts, so that they follow an edit. They cannot be derived: ACE overstates them.
	messageSize, payloadSize uint32
	dispatchType             uint32
	route, call              record
	extraDataSize            uint32
	result                   int32
}

func (m *TurbineChat) Wire(c *wire.Codec) {
	if c.Reading() {
		*m = TurbineChat{route: m.route, call: m.call}
	}
	textSize := m.textSize()
	messageSize, payloadSize := m.messageSize+textSize, m.payloadSize+textSize
	c.U32("messageSize", &messageSize)
	c.U32("type", &m.Type)
	c.U32("blobDispatchType", &m.dispatchType)
	m.route.wire(c, "", "TurbineRoute")
	c.U32("payloadSize", &payloadSize)
	m.wirePayload(c)
	if c.Reading() {
		textSize = m.textSize()
		m.messageSize, m.payloadSize = messageSize-textSize, payloadSize-textSize
	}
}

func (m *TurbineChat) textSize() uint32 { return m.DisplayName.wideSize() + m.Text.wideSize() }

func (m *TurbineChat) wirePayload(c *wire.Codec) {
	isEvent, isRequest := m.Type == TurbineEvent || listing(c), m.Type == TurbineRequest || listing(c)
	if isRequest || m.Type == TurbineResponse {
		m.call.wire(c, "", "TurbineCall")
	}
	if m.Type == TurbineResponse {
		c.I32("hResult", &m.result)
	}
	if !isEvent && !isRequest {
		return
	}
	objectID(c, "roomId", &m.RoomID)
	if isEvent {
		m.DisplayName.wireWide(c, "displayName", wire.PlayerName)
	}
	m.Text.wireWide(c, "text", wire.Typed)
	c.U32("extraDataSize", &m.extraDataSize)
	characterID(c, "speakerId", &m.SpeakerID)
	c.I32("hResult", &m.result)
	c.U32("chatType", &m.ChatType)
}
