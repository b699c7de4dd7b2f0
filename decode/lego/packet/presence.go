package packet

import "brickshark/decode/wire"

func init() {
	register[LoginSessionNotify](Chat, 0, wire.ToServer)
	register[UnexpectedDisconnect](Chat, 61, wire.ToServer)
	register[GMLevelUpdate](Chat, 40, wire.ToServer)
	register[WhoRequest](Chat, 57, wire.ToServer)
	register[WhoResponse](Client, 52, wire.ToClient)
	register[ShowAllRequest](Chat, 29, wire.ToServer)
	register[ShowAllResponse](Client, 51, wire.ToClient)
}

// LoginSessionNotify tells the chat server that a character has arrived in a world.
type LoginSessionNotify struct {
	PlayerID   int64
	Name       wire.Text
	Zone       ZoneID
	MuteExpire int64
	GMLevel    uint8
	Resync     wire.Opt[wire.Bool8] // the capture branch adds it when it repeats this to a restarted chat server
}

func (m *LoginSessionNotify) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	c.Text("playerName", &m.Name, wire.Str32, wire.PlayerName)
	c.Nested("zoneID", &m.Zone)
	c.As(wire.Clock).I64("muteExpire", &m.MuteExpire)
	c.Enum(gmLevels).U8("gmLevel", &m.GMLevel)
	if c.More(&m.Resync.Set, 8) {
		c.Bool8("resync", &m.Resync.Value)
	} else {
		c.Show("resync", false)
	}
}

// UnexpectedDisconnect tells the chat server that a character has left a world, for whatever reason.
type UnexpectedDisconnect struct {
	PlayerID int64
}

func (m *UnexpectedDisconnect) Wire(c *wire.Codec) { c.CharacterID("playerID", &m.PlayerID) }

// GMLevelUpdate gives the chat server a character's new staff level.
type GMLevelUpdate struct {
	PlayerID int64
	GMLevel  uint8
}

func (m *GMLevelUpdate) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	c.Enum(gmLevels).U8("gmLevel", &m.GMLevel)
}

// WhoRequest asks the chat server where a player is.
type WhoRequest struct {
	Requestor int64
	Name      wire.Text
}

func (m *WhoRequest) Wire(c *wire.Codec) {
	c.CharacterID("requestor", &m.Requestor)
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
}

// WhoResponse answers a WhoRequest.
type WhoResponse struct {
	Online uint8
	Zone   ZoneID
	Name   wire.Text
}

func (m *WhoResponse) Wire(c *wire.Codec) {
	c.U8("isOnline", &m.Online)
	c.Nested("zoneID", &m.Zone)
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
}

// ShowAllRequest asks the chat server who is online.
type ShowAllRequest struct {
	Requestor    int64
	Zones, Names bool
}

func (m *ShowAllRequest) Wire(c *wire.Codec) {
	c.CharacterID("requestor", &m.Requestor)
	c.Bit("displayZoneData", &m.Zones)
	c.Bit("displayIndividualPlayers", &m.Names)
}

// ShowAllResponse answers a ShowAllRequest. Its players fill the rest of the packet.
type ShowAllResponse struct {
	CountsOnly, Names, Zones wire.Bool8
	PlayerCount, SimCount    uint32
	Players                  []OnlinePlayer
}

// OnlinePlayer is an entry of a ShowAllResponse, with the parts that were asked for.
type OnlinePlayer struct {
	Padding uint8
	Name    wire.Text
	Zone    ZoneID
}

func (m *ShowAllResponse) Wire(c *wire.Codec) {
	c.Framing().Bool8("countsOnly", &m.CountsOnly)
	c.U32("playerCount", &m.PlayerCount)
	c.U32("simCount", &m.SimCount)
	c.Bool8("displayIndividualPlayers", &m.Names)
	c.Bool8("displayZoneData", &m.Zones)
	count := len(m.Players)
	if c.Reading() {
		count = m.playersIn(c.Left() / 8)
	}
	wire.Counted(c, "players", &m.Players, count, func(name string, player *OnlinePlayer) {
		part := func(sent wire.Bool8, field func()) {
			if sent != 0 {
				field()
			} else {
				c.Unsent(field)
			}
		}
		c.Begin(name)
		c.Framing().As(wire.Junk).U8("padding", &player.Padding)
		part(m.Names, func() { c.Text("name", &player.Name, name33, wire.PlayerName) })
		part(m.Zones, func() { c.Nested("zoneID", &player.Zone) })
		c.End()
	})
}

// playersIn is the number of entries that many bytes hold. One that is cut short counts, so that reading it fails.
func (m *ShowAllResponse) playersIn(bytes int) int {
	if m.Names == 0 && m.Zones == 0 {
		return 0
	}
	size := 1
	if m.Names != 0 {
		size += 2 * 33
	}
	if m.Zones != 0 {
		size += 8
	}
	return (bytes + size - 1) / size
}
