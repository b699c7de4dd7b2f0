package packet

import (
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/wire"
)

// The packets of a line of chat.
var (
	IDChatRequest = IDOf(World, 14)
	IDChatLine    = IDOf(Chat, 1)
	IDWhisper     = IDOf(Chat, 2)
)

func init() {
	register[StringCheck](World, 25, wire.ToServer)
	register[ChatModeration](Client, 59, wire.ToClient)
	register[ChatRequest](World, 14, wire.ToServer)
	register[ChatLine](Chat, 1, wire.ToClient)
	register[RelayedChatLine](Chat, 1, wire.ToServer)
	register[FromClient[Speech, *Speech]](Chat, 1, wire.ToServer)
	register[Whisper](Chat, 2, wire.ToClient)
	register[RelayedWhisper](Chat, 2, wire.ToServer)
	register[FromClient[SentWhisper, *SentWhisper]](Chat, 2, wire.ToServer)
}

// LocalChannel is the chat that everyone nearby hears.
const LocalChannel = 4

var chatChannels = wire.Sequence(
	"SYSTEMNOTIFY", "SYSTEMWARNING", "SYSTEMERROR", "BROADCAST", "LOCAL", "LOCALNOANIM", "EMOTE", "PRIVATE_CHAT",
	"TEAM", "TEAMLOCAL", "GUILD", "GUILDNOTIFY", "PROPERTY", "ADMIN", "COMBATDAMAGE", "COMBATHEALING", "COMBATLOOT",
	"COMBATEXP", "COMBATDEATH", "GENERAL", "TRADE", "LFG", "USER",
)

// StringCheck asks, while the player types, whether the text would be allowed.
type StringCheck struct {
	ChatLevel, RequestID uint8
	Receiver, Message    wire.Text
}

func (m *StringCheck) Wire(c *wire.Codec) {
	c.U8("chatLevel", &m.ChatLevel)
	c.As(wire.Handle).U8("requestID", &m.RequestID)
	c.Framing().Text("receiver", &m.Receiver, wire.FixedWide(42), wire.PlayerName)
	gamemsg.TypedLine(c, "message", &m.Message, wire.WStr16, wire.Typed)
}

// ChatModeration answers a StringCheck with the parts of the text that are not allowed.
type ChatModeration struct {
	Accepted            wire.Bool8
	SourceID            uint16
	RequestID, ChatMode uint8
	Receiver            wire.Text
	Segments            [64][2]uint8 // start and length; unused ones have length 0
}

func (m *ChatModeration) Wire(c *wire.Codec) {
	c.Bool8("requestAccepted", &m.Accepted)
	c.U16("sourceID", &m.SourceID)
	c.As(wire.Handle).U8("requestID", &m.RequestID)
	c.U8("chatMode", &m.ChatMode)
	c.Text("receiver", &m.Receiver, wire.FixedWide(42), wire.PlayerName)
	wire.Each(c, "rejectedSegments", m.Segments[:], func(_ string, segment *[2]uint8) {
		c.ByteArray("", segment[:], wire.Plain)
		if c.Describing() {
			c.Last().Framing = segment[1] == 0
		}
	})
}

// ChatRequest is a line that the player sends.
type ChatRequest struct {
	Channel uint8
	Unknown uint16
	Length  uint32 // of Message in UTF-16 units, with its closing NUL
	Message wire.Text
}

func (m *ChatRequest) Wire(c *wire.Codec) {
	c.Labelled(chatChannels).U8("chatChannel", &m.Channel)
	c.U16("unknown", &m.Unknown)
	c.Framing().U32("messageLength", &m.Length)
	gamemsg.TypedLine(c, "message", &m.Message, wire.FixedWide(int(m.Length)), wire.Typed)
}

// Speech is what all chat lines and whispers have in common.
type Speech struct {
	Channel    uint8
	Length     uint32 // of Message in UTF-16 units. Some senders count a closing NUL, and stock's whispers say 0
	Sender     wire.Text
	SenderID   int64
	SourceID   uint16
	GMLevel    uint8
	Message    wire.Text
	Terminator wire.Opt[uint16]
}

func (m *Speech) Wire(c *wire.Codec) {
	m.wireSender(c)
	m.wireMessage(c, wire.FixedWide(int(m.Length)))
}

func (m *Speech) wireSentTo(c *wire.Codec, to *Recipient) {
	m.wireSender(c)
	to.Wire(c)
	m.wireMessage(c, wire.FixedWide(int(m.Length)))
}

func (m *Speech) wireSender(c *wire.Codec) {
	c.Enum(chatChannels).U8("chatChannel", &m.Channel)
	c.U32("messageLength", &m.Length)
	c.Text("senderName", &m.Sender, name33, wire.PlayerName)
	c.ObjectID("senderID", &m.SenderID)
	c.U16("sourceID", &m.SourceID)
	c.U8("senderGMLevel", &m.GMLevel)
}

func (m *Speech) wireMessage(c *wire.Codec, form wire.Form) {
	gamemsg.TypedLine(c, "message", &m.Message, form, wire.Typed)
	if c.More(&m.Terminator.Set, 16) {
		c.Framing().As(wire.Junk).U16("terminator", &m.Terminator.Value)
	}
}

// ChatLine is a line as a client receives it. The system's lines have no sender.
type ChatLine struct {
	PlayerID int64
	Speech
}

func (m *ChatLine) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	m.Speech.Wire(c)
}

// RelayedChatLine is a line on its way from a world to the chat server.
type RelayedChatLine struct {
	Relay
	Speech
}

func (m *RelayedChatLine) Wire(c *wire.Codec) {
	m.Relay.Wire(c)
	m.Speech.Wire(c)
}

// Relay starts a client's request that a world passes on to the chat server: the character, and then the last
// four bytes of the eight that the client left blank for it.
type Relay struct {
	PlayerID int64
	Unknown  uint32
}

func (m *Relay) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	c.As(wire.Junk).U32("unknown", &m.Unknown)
}

// Recipient is whom a whisper is for, and how it fared.
type Recipient struct {
	Name              wire.Text
	GMLevel, Response uint8
}

var whisperResponses = wire.Sequence(
	"SENT", "NOTONLINE", "GENERALERROR", "RECEIVEDNEWWHISPER", "NOTFRIENDS", "SENDERFREETRIAL", "RECEIVERFREETRIAL",
)

func (m *Recipient) Wire(c *wire.Codec) {
	c.Text("receiverName", &m.Name, name33, wire.PlayerName)
	c.U8("receiverGMLevel", &m.GMLevel)
	c.Labelled(whisperResponses).U8("responseCode", &m.Response)
}

// Whisper is a private line as a client receives it. The sender gets a copy.
type Whisper struct {
	PlayerID int64
	Speech
	To Recipient
}

func (m *Whisper) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	m.wireSender(c)
	m.To.Wire(c)
	if m.Length == 0 {
		m.wireMessage(c, wire.WideToEnd)
	} else {
		m.wireMessage(c, wire.FixedWide(int(m.Length)))
	}
}

// RelayedWhisper is a private line on its way from a world to the chat server.
type RelayedWhisper struct {
	Relay
	Speech
	To Recipient
}

func (m *RelayedWhisper) Wire(c *wire.Codec) {
	m.Relay.Wire(c)
	m.wireSentTo(c, &m.To)
}

// SentWhisper is a private line as a client sends it.
type SentWhisper struct {
	Speech
	To Recipient
}

func (m *SentWhisper) Wire(c *wire.Codec) { m.wireSentTo(c, &m.To) }
