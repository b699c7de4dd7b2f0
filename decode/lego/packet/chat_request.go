package packet

import "brickshark/decode/wire"

// registerChatRequest registers both forms of a request that a client sends to the chat server through its world.
func registerChatRequest[T any, P wire.LayoutOf[T]](number uint32) {
	register[Relayed[T, P]](Chat, number, wire.ToServer)
	register[FromClient[T, P]](Chat, number, wire.ToServer)
}

// registerChatQuery does the same for a request that says nothing but who asks.
func registerChatQuery(number uint32) {
	register[RelayedQuery](Chat, number, wire.ToServer)
	register[FromClient[Empty, *Empty]](Chat, number, wire.ToServer)
}

// FromClient is a request to the chat server as a client sends it, with room left for the character's ID.
type FromClient[T any, P wire.LayoutOf[T]] struct {
	Blank   uint64
	Request T
}

func (m *FromClient[T, P]) Wire(c *wire.Codec) {
	c.Framing().As(wire.Junk).U64("blank", &m.Blank)
	P(&m.Request).Wire(c)
}

// Relayed is a client's request as its world passes it on to the chat server.
type Relayed[T any, P wire.LayoutOf[T]] struct {
	Relay
	Request T
}

func (m *Relayed[T, P]) Wire(c *wire.Codec) {
	m.Relay.Wire(c)
	P(&m.Request).Wire(c)
}

// RelayedQuery is a relayed request of which the chat server reads only the character.
type RelayedQuery Relay

func (m *RelayedQuery) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	c.Framing().As(wire.Junk).U32("unknown", &m.Unknown)
}

// LeaveRequest leaves a team or a guild. The client sends a name's worth of leftover memory with it.
type LeaveRequest struct {
	Unused wire.Opt[wire.Text]
}

func (m *LeaveRequest) Wire(c *wire.Codec) {
	if c.More(&m.Unused.Set, 33*16) {
		c.Framing().Text("unused", &m.Unused.Value, name33, wire.Typed)
	}
}

// InviteRequest invites a player to the sender's team or guild.
type InviteRequest struct {
	Player wire.Text
}

func (m *InviteRequest) Wire(c *wire.Codec) {
	c.Text("invitedPlayer", &m.Player, name33, wire.PlayerName)
}

// KickRequest removes a player from the sender's team or guild.
type KickRequest struct {
	Player wire.Text
}

func (m *KickRequest) Wire(c *wire.Codec) { c.Text("kickedPlayer", &m.Player, name33, wire.PlayerName) }
