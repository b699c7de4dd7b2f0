package packet

import "brickshark/decode/wire"

func init() {
	register[GuildCreateRequest](World, 20, wire.ToServer)
	register[GuildCreate](Chat, 22, wire.ToServer)
	registerChatRequest[InviteRequest](23)
	registerChatRequest[GuildInviteAnswer](24)
	registerChatRequest[LeaveRequest](25)
	register[Relayed[KickRequest, *KickRequest]](Chat, 26, wire.ToServer) // only worlds send it
	register[GuildStatus](Chat, 27, wire.EitherWay)
	registerChatRequest[Empty](28)
	register[GuildSetRank](Chat, 69, wire.ToServer)
	register[GuildDisband](Chat, 70, wire.ToServer)
	register[GuildCreateResponse](Client, 37, wire.ToClient)
	register[GuildInvitation](Client, 39, wire.ToClient)
	register[GuildInviteInitialResponse](Client, 40, wire.ToClient)
	register[GuildInviteFinalResponse](Client, 41, wire.ToClient)
	register[GuildInviteConfirm](Client, 42, wire.ToClient)
	register[GuildAddPlayer](Client, 43, wire.ToClient)
	register[GuildRemovePlayer](Client, 44, wire.ToClient)
	register[GuildLoginLogout](Client, 45, wire.ToClient)
	register[GuildData](Client, 47, wire.ToClient)
}

var (
	guildNameForm = wire.FixedWide(31)
	guildDateForm = wire.FixedWide(11)
	guildRanks    = wire.Sequence("NONE", "LEADER", "OFFICER", "VETERAN", "RECRUIT")
)

// GuildCreateRequest is the name that a player has chosen for a new guild.
type GuildCreateRequest struct {
	Guild wire.Text
}

func (m *GuildCreateRequest) Wire(c *wire.Codec) {
	c.Text("guildName", &m.Guild, guildNameForm, wire.Typed)
}

// GuildCreate is that request on its way from the world to the chat server.
type GuildCreate struct {
	PlayerID int64
	GuildCreateRequest
}

func (m *GuildCreate) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	m.GuildCreateRequest.Wire(c)
}

// GuildCreateResponse says whether the guild was made.
type GuildCreateResponse struct {
	Result  uint8
	GuildID int64
	Guild   wire.Text
}

var guildCreateResults = wire.Sequence("CREATED", "BAD_NAME", "EXISTS", "FAILED")

func (m *GuildCreateResponse) Wire(c *wire.Codec) {
	c.Enum(guildCreateResults).U8("result", &m.Result)
	c.StoredID("guildID", &m.GuildID)
	c.Text("guildName", &m.Guild, guildNameForm, wire.Typed)
}

// GuildStatus tells a world which guild a character is now in; 0 is none.
type GuildStatus struct {
	CharacterID, GuildID int64
	Guild                wire.Text
}

func (m *GuildStatus) Wire(c *wire.Codec) {
	c.CharacterID("characterID", &m.CharacterID)
	c.StoredID("guildID", &m.GuildID)
	c.Text("guildName", &m.Guild, guildNameForm, wire.Typed)
}

// GuildInvitation asks a player to join a guild.
type GuildInvitation struct {
	Inviter, Guild wire.Text
}

func (m *GuildInvitation) Wire(c *wire.Codec) {
	c.Text("inviterName", &m.Inviter, name33, wire.PlayerName)
	c.Text("guildName", &m.Guild, guildNameForm, wire.Typed)
}

// GuildInviteAnswer is that player's reply.
type GuildInviteAnswer struct {
	Declined uint8
}

func (m *GuildInviteAnswer) Wire(c *wire.Codec) { c.U8("declined", &m.Declined) }

// GuildInviteInitialResponse tells the inviter whether the invitation went out.
type GuildInviteInitialResponse struct {
	Response uint8
	Name     wire.Text
}

var guildInviteResponses = wire.Sequence("SENT", "NOT_ONLINE", "ALREADY_IN_GUILD", "INVITE_PENDING", "FAILED")

func (m *GuildInviteInitialResponse) Wire(c *wire.Codec) {
	c.Enum(guildInviteResponses).U8("response", &m.Response)
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
}

// GuildInviteFinalResponse tells the inviter how it was answered.
type GuildInviteFinalResponse struct {
	Response uint8
	Name     wire.Text
}

var guildInviteOutcomes = wire.Sequence("JOINED", "DECLINED", "NOT_ONLINE", "FAILED")

func (m *GuildInviteFinalResponse) Wire(c *wire.Codec) {
	c.Enum(guildInviteOutcomes).U8("response", &m.Response)
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
}

// GuildInviteConfirm follows an accepted invitation, and says whether joining worked.
type GuildInviteConfirm struct {
	Failed wire.Bool8
	Guild  wire.Text // in a field of the size of a player's name
}

func (m *GuildInviteConfirm) Wire(c *wire.Codec) {
	c.Bool8("failed", &m.Failed)
	c.Text("guildName", &m.Guild, name33, wire.Typed)
}

// GuildAddPlayer announces a new member.
type GuildAddPlayer GuildMember

func (m *GuildAddPlayer) Wire(c *wire.Codec) {
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
	c.CharacterID("playerID", &m.ID)
	c.Enum(guildRanks).U8("rank", &m.Rank)
	c.Nested("zoneID", &m.Zone)
	c.Bool8("online", &m.Online)
}

// GuildRemovePlayer announces that a member is gone.
type GuildRemovePlayer struct {
	Reason          uint8
	Name            wire.Text
	ID, NewLeaderID int64
}

var guildLeaveReasons = wire.Sequence("LEFT", "KICKED")

func (m *GuildRemovePlayer) Wire(c *wire.Codec) {
	c.Enum(guildLeaveReasons).U8("reason", &m.Reason)
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
	c.CharacterID("playerID", &m.ID)
	c.CharacterID("newLeaderID", &m.NewLeaderID)
}

// GuildLoginLogout updates where a member is, and whether they are playing.
type GuildLoginLogout struct {
	Name                    wire.Text
	ID                      int64
	Online, WorldUpdateOnly wire.Bool8
	Zone                    ZoneID
}

func (m *GuildLoginLogout) Wire(c *wire.Codec) {
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
	c.CharacterID("playerID", &m.ID)
	c.Bool8("online", &m.Online)
	c.Nested("zoneID", &m.Zone)
	c.Bool8("worldUpdateOnly", &m.WorldUpdateOnly)
}

// GuildData fills the guild window.
type GuildData struct {
	Status                         uint8
	Guild, JoinDate, FoundDate     wire.Text
	Reputation, Unknown1, Unknown2 int32
	Unknown3                       uint16
	Members                        []GuildMember
}

func (m *GuildData) Wire(c *wire.Codec) {
	c.U8("status", &m.Status)
	c.Text("guildName", &m.Guild, guildNameForm, wire.Typed)
	c.Text("joinDate", &m.JoinDate, guildDateForm, wire.Clock)
	c.Text("foundDate", &m.FoundDate, guildDateForm, wire.Clock)
	c.I32("reputation", &m.Reputation)
	c.As(wire.Junk).I32("unknown1", &m.Unknown1)
	c.As(wire.Junk).I32("unknown2", &m.Unknown2)
	c.As(wire.Junk).U16("unknown3", &m.Unknown3)
	wire.List(c, "members", &m.Members, wire.Count16, wire.Struct[GuildMember](c))
}

// GuildMember is an entry of GuildData.
type GuildMember struct {
	Rank   uint8
	Online wire.Bool8
	Zone   ZoneID
	ID     int64
	Name   wire.Text
}

func (m *GuildMember) Wire(c *wire.Codec) {
	c.Enum(guildRanks).U8("rank", &m.Rank)
	c.Bool8("online", &m.Online)
	c.Nested("zoneID", &m.Zone)
	c.CharacterID("playerID", &m.ID)
	c.Text("name", &m.Name, name33, wire.PlayerName)
}

// GuildSetRank has the chat server promote or demote a member.
type GuildSetRank struct {
	PlayerID int64
	Target   wire.Text
	Rank     uint8
}

func (m *GuildSetRank) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	c.Text("targetPlayer", &m.Target, name33, wire.PlayerName)
	c.Labelled(guildRanks).U8("rank", &m.Rank)
}

// GuildDisband has the chat server end the guild that a player leads.
type GuildDisband struct {
	PlayerID int64
}

func (m *GuildDisband) Wire(c *wire.Codec) { c.CharacterID("playerID", &m.PlayerID) }
