package packet

import "brickshark/decode/wire"

// The actions of a PlayerInfo.
const (
	AddPlayer = iota
	UpdateGameMode
	UpdateLatency
	UpdateDisplayName
	RemovePlayer
)

// PlayerInfo changes the list of players, which also gives them their names and skins.
type PlayerInfo struct {
	Action int32
	Data   []PlayerInfoEntry
}

func (p *PlayerInfo) Wire(c *wire.Codec) {
	c.Enum(playerInfoActions).VarInt("action", &p.Action)
	list(c, "data", &p.Data, wire.CountVar, func(name string, entry *PlayerInfoEntry) {
		c.Begin(name)
		entry.wire(c, p.Action)
		c.End()
	})
}

// PlayerInfoEntry is one player. The action says which fields are sent.
type PlayerInfoEntry struct {
	UUID        UUID
	Name        wire.Text
	Properties  []PlayerProperty
	Gamemode    int32
	Ping        int32               // in milliseconds
	DisplayName wire.Opt[wire.Text] // a chat component
}

func (p *PlayerInfoEntry) wire(c *wire.Codec, action int32) {
	uuid(c, "uuid", &p.UUID, wire.UUID)
	all := sent(c, action == AddPlayer)
	if all {
		text(c, "name", &p.Name, wire.PlayerName)
		list(c, "properties", &p.Properties, wire.CountVar, wire.Struct[PlayerProperty](c))
	}
	if all || action == UpdateGameMode {
		c.Enum(gameModes).VarInt("gamemode", &p.Gamemode)
	}
	if all || action == UpdateLatency {
		c.VarInt("ping", &p.Ping)
	}
	if all || action == UpdateDisplayName {
		optional(c, "displayName", &p.DisplayName, func(name string, t *wire.Text) { chatText(c, name, t) })
	}
}

// PlayerProperty is a part of a player's profile. The game has only "textures".
type PlayerProperty struct {
	Name      wire.Text
	Value     wire.Text // JSON in base64, with the player's name and UUID and the address of the skin
	Signature wire.Opt[wire.Text]
}

func (p *PlayerProperty) Wire(c *wire.Codec) {
	text(c, "name", &p.Name, wire.GameText)
	text(c, "value", &p.Value, wire.Skin)
	optional(c, "signature", &p.Signature, c.TextAs(wire.VarStr, wire.Skin))
}

// PlayerlistHeader is the text above and below the list of players.
type PlayerlistHeader struct {
	Header wire.Text
	Footer wire.Text
}

func (p *PlayerlistHeader) Wire(c *wire.Codec) {
	chatText(c, "header", &p.Header)
	chatText(c, "footer", &p.Footer)
}
