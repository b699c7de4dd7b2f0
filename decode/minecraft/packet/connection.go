package packet

import "brickshark/decode/wire"

// SetProtocol is the client's first packet.
type SetProtocol struct {
	ProtocolVersion int32
	ServerHost      wire.Text // as the player typed it; a proxy may add the player's address and UUID
	ServerPort      uint16
	NextState       int32
}

func (p *SetProtocol) Wire(c *wire.Codec) {
	c.VarInt("protocolVersion", &p.ProtocolVersion)
	text(c, "serverHost", &p.ServerHost, wire.Address)
	c.As(wire.Address).BigU16("serverPort", &p.ServerPort)
	c.Enum(nextStates).VarInt("nextState", &p.NextState)
}

// StatusPingStart asks for the server's entry in the list of servers.
type StatusPingStart struct{}

func (*StatusPingStart) Wire(*wire.Codec) {}

// StatusServerInfo is the server's entry in the list of servers.
type StatusServerInfo struct {
	Response wire.Text // JSON, with the description and some of the players
}

func (p *StatusServerInfo) Wire(c *wire.Codec) {
	text(c, "response", &p.Response, wire.Document)
}

// StatusClientPing measures the delay to the server.
type StatusClientPing struct {
	Time int64
}

func (p *StatusClientPing) Wire(c *wire.Codec) {
	c.As(wire.Clock).BigI64("time", &p.Time)
}

// StatusPing repeats the time of a StatusClientPing.
type StatusPing struct {
	Time int64
}

func (p *StatusPing) Wire(c *wire.Codec) {
	c.As(wire.Clock).BigI64("time", &p.Time)
}

// LoginStart names the player.
type LoginStart struct {
	Username wire.Text
}

func (p *LoginStart) Wire(c *wire.Codec) {
	text(c, "username", &p.Username, wire.PlayerName)
}

// LoginDisconnect refuses a player.
type LoginDisconnect struct {
	Reason wire.Text
}

func (p *LoginDisconnect) Wire(c *wire.Codec) {
	chatText(c, "reason", &p.Reason)
}

// LoginEncryptionBegin is sent by a server in online mode.
type LoginEncryptionBegin struct {
	ServerID    wire.Text
	PublicKey   []byte
	VerifyToken []byte
}

func (p *LoginEncryptionBegin) Wire(c *wire.Codec) {
	text(c, "serverId", &p.ServerID, wire.Secret)
	c.Blob("publicKey", &p.PublicKey, wire.CountVar, wire.Secret)
	c.Blob("verifyToken", &p.VerifyToken, wire.CountVar, wire.Secret)
}

// LoginClientEncryptionBegin is the last packet before both directions are encrypted.
type LoginClientEncryptionBegin struct {
	SharedSecret []byte
	VerifyToken  []byte
}

func (p *LoginClientEncryptionBegin) Wire(c *wire.Codec) {
	c.Blob("sharedSecret", &p.SharedSecret, wire.CountVar, wire.Secret)
	c.Blob("verifyToken", &p.VerifyToken, wire.CountVar, wire.Secret)
}

// LoginSuccess begins the state Play.
type LoginSuccess struct {
	UUID     wire.Text
	Username wire.Text
}

func (p *LoginSuccess) Wire(c *wire.Codec) {
	text(c, "uuid", &p.UUID, wire.UUID)
	text(c, "username", &p.Username, wire.PlayerName)
}

// LoginCompress turns compression on for the packets after it.
type LoginCompress struct {
	Threshold int32 // the size from which packets are deflated; negative for no compression
}

func (p *LoginCompress) Wire(c *wire.Codec) {
	c.VarInt("threshold", &p.Threshold)
}

// SetCompression is LoginCompress during play.
type SetCompression struct {
	Threshold int32
}

func (p *SetCompression) Wire(c *wire.Codec) {
	c.VarInt("threshold", &p.Threshold)
}

// KeepAlive must be answered with a ClientKeepAlive.
type KeepAlive struct {
	KeepAliveID int32
}

func (p *KeepAlive) Wire(c *wire.Codec) {
	c.As(wire.Handle).VarInt("keepAliveId", &p.KeepAliveID)
}

// ClientKeepAlive answers a KeepAlive.
type ClientKeepAlive struct {
	KeepAliveID int32
}

func (p *ClientKeepAlive) Wire(c *wire.Codec) {
	c.As(wire.Handle).VarInt("keepAliveId", &p.KeepAliveID)
}

// KickDisconnect ends the connection.
type KickDisconnect struct {
	Reason wire.Text
}

func (p *KickDisconnect) Wire(c *wire.Codec) {
	chatText(c, "reason", &p.Reason)
}

// ClientSettings is sent on joining, and when the player changes an option.
type ClientSettings struct {
	Locale       wire.Text
	ViewDistance int8 // in columns
	ChatFlags    int8
	ChatColors   bool
	SkinParts    uint8 // a bit for each outer layer that is shown
}

func (p *ClientSettings) Wire(c *wire.Codec) {
	text(c, "locale", &p.Locale, wire.Hardware)
	c.I8("viewDistance", &p.ViewDistance)
	c.Enum(chatModes).I8("chatFlags", &p.ChatFlags)
	c.ByteBool("chatColors", &p.ChatColors)
	c.U8("skinParts", &p.SkinParts)
}

// ResourcePackSend offers a resource pack.
type ResourcePackSend struct {
	URL  wire.Text
	Hash wire.Text
}

func (p *ResourcePackSend) Wire(c *wire.Codec) {
	text(c, "url", &p.URL, wire.Address)
	text(c, "hash", &p.Hash, wire.Address)
}

// ClientResourcePackReceive says what became of a resource pack.
type ClientResourcePackReceive struct {
	Hash   wire.Text
	Result int32
}

func (p *ClientResourcePackReceive) Wire(c *wire.Codec) {
	text(c, "hash", &p.Hash, wire.Address)
	c.Enum(resourcePackResults).VarInt("result", &p.Result)
}
