package packet

import "brickshark/decode/wire"

func init() {
	register[MailArrived](Chat, 36, wire.EitherWay)
	register[GMAnnouncement](Chat, 45, wire.EitherWay)
	register[GMMute](Chat, 46, wire.EitherWay)
	register[AchievementNotify](Chat, 59, wire.EitherWay)
	registerChatRequest[ChatModeRequest](50)
	registerChatRequest[PrivateChatModeRequest](51)
	register[CannedText](Client, 53, wire.ToClient)
	register[ChatModeResponse](Client, 57, wire.ToClient)
	register[PrivateChatModeResponse](Client, 58, wire.ToClient)
}

// MailArrived goes through the chat server to the world of a character who has been sent mail.
type MailArrived struct {
	ReceiverID int64
}

func (m *MailArrived) Wire(c *wire.Codec) { c.CharacterID("receiverID", &m.ReceiverID) }

// GMAnnouncement goes through the chat server to every world, which shows it to its players.
type GMAnnouncement struct {
	Title, Message wire.Text
}

func (m *GMAnnouncement) Wire(c *wire.Codec) {
	c.Text("title", &m.Title, wire.Str32, wire.Typed)
	c.Text("message", &m.Message, wire.Str32, wire.Typed)
}

// GMMute goes through the chat server to every world, and silences a player.
type GMMute struct {
	PlayerID int64
	Expire   int64 // Unix seconds, or 1 for no end
}

func (m *GMMute) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	c.As(wire.Clock).I64("expire", &m.Expire)
}

// AchievementNotify tells a player what a friend has achieved.
type AchievementNotify struct {
	Padding                     []byte
	Earner, Target              wire.Text
	SenderID, EarnerID          int64
	SourceID                    uint16
	SenderGMLevel               uint8
	TargetGroup, MissionEmailID uint32
	TargetGMLevel               wire.Opt[uint8] // only from the original servers
}

func (m *AchievementNotify) Wire(c *wire.Codec) {
	c.Framing().Bytes("padding", &m.Padding, 13, wire.Junk)
	c.Text("earnerName", &m.Earner, name33, wire.PlayerName)
	c.Framing().ObjectID("senderID", &m.SenderID)
	c.Framing().U16("sourceID", &m.SourceID)
	c.Framing().U8("senderGMLevel", &m.SenderGMLevel)
	c.Framing().U32("targetGroup", &m.TargetGroup)
	c.U32("missionEmailID", &m.MissionEmailID)
	c.CharacterID("earningPlayerID", &m.EarnerID)
	c.Text("targetPlayerName", &m.Target, name33, wire.PlayerName)
	if c.More(&m.TargetGMLevel.Set, 8) {
		c.Framing().U8("recipientGMLevel", &m.TargetGMLevel.Value)
	}
}

// ChatModeRequest asks for the most restricted chat mode among a channel's readers.
type ChatModeRequest struct {
	Channel uint8
}

func (m *ChatModeRequest) Wire(c *wire.Codec) { c.Labelled(chatChannels).U8("chatChannel", &m.Channel) }

// PrivateChatModeRequest asks for the chat mode that a whisper to a player must keep to.
type PrivateChatModeRequest struct {
	ChatModeRequest
	Recipient wire.Text
}

func (m *PrivateChatModeRequest) Wire(c *wire.Codec) {
	m.ChatModeRequest.Wire(c)
	c.Text("recipientName", &m.Recipient, name33, wire.PlayerName)
}

// ChatModeResponse answers a ChatModeRequest.
type ChatModeResponse struct {
	Mode, Channel uint8
}

func (m *ChatModeResponse) Wire(c *wire.Codec) {
	c.U8("chatMode", &m.Mode)
	c.Labelled(chatChannels).U8("chatChannel", &m.Channel)
}

// PrivateChatModeResponse answers a PrivateChatModeRequest.
type PrivateChatModeResponse struct {
	ChatModeResponse
	Recipient wire.Text
	GMLevel   uint8
}

func (m *PrivateChatModeResponse) Wire(c *wire.Codec) {
	m.ChatModeResponse.Wire(c)
	c.Text("recipientName", &m.Recipient, name33, wire.PlayerName)
	c.U8("recipientGMLevel", &m.GMLevel)
}

// CannedText has the client explain why the player cannot chat: 0 if chat is off, 1 if it needs a membership.
type CannedText struct {
	Type uint8
}

func (m *CannedText) Wire(c *wire.Codec) { c.U8("responseType", &m.Type) }
