package packet

import "brickshark/decode/wire"

func init() {
	registerChatRequest[InviteRequest](15)
	registerChatRequest[TeamInviteAnswer](16)
	registerChatRequest[KickRequest](17)
	registerChatRequest[LeaveRequest](18)
	registerChatRequest[TeamLootRequest](19)
	registerChatRequest[TeamLeaderRequest](20)
	registerChatQuery(21)
	register[TeamUpdate](Chat, 21, wire.EitherWay)
	register[LobbyRequest](Chat, 52, wire.ToServer)
	register[CreateTeam](Chat, 68, wire.ToServer)
	register[LobbyTransfer](Chat, 71, wire.EitherWay)
	register[TeamInvitation](Client, 35, wire.ToClient)
	register[TeamInviteInitialResponse](Client, 36, wire.ToClient)
}

// TeamInviteInitialResponse says whether a player's invitation went out.
type TeamInviteInitialResponse struct {
	Failed wire.Bool8
	Name   wire.Text
}

func (m *TeamInviteInitialResponse) Wire(c *wire.Codec) {
	c.Bool8("inviteFailedToSend", &m.Failed)
	c.Text("playerName", &m.Name, name33, wire.PlayerName)
}

// TeamInvitation asks a player to join the sender's team.
type TeamInvitation struct {
	Sender   wire.Text
	SenderID int64
}

func (m *TeamInvitation) Wire(c *wire.Codec) {
	c.Text("senderName", &m.Sender, name33, wire.PlayerName)
	c.CharacterID("senderID", &m.SenderID)
}

// TeamInviteAnswer is that player's reply.
type TeamInviteAnswer struct {
	Declined uint8
	LeaderID int64
}

var teamInviteAnswers = wire.Sequence("ACCEPTED", "REJECTED", "GENERAL_ERROR")

func (m *TeamInviteAnswer) Wire(c *wire.Codec) {
	c.Labelled(teamInviteAnswers).U8("declined", &m.Declined)
	c.CharacterID("leaderID", &m.LeaderID)
}

// TeamLootRequest chooses how a team shares its loot.
type TeamLootRequest struct {
	LootFlag uint8
}

func (m *TeamLootRequest) Wire(c *wire.Codec) { c.U8("lootFlag", &m.LootFlag) }

// TeamLeaderRequest hands a team over to another member.
type TeamLeaderRequest struct {
	Player wire.Text
}

func (m *TeamLeaderRequest) Wire(c *wire.Codec) {
	c.Text("promotedPlayer", &m.Player, name33, wire.PlayerName)
}

// TeamUpdate goes from the chat server to every world when a team changes or ends.
type TeamUpdate struct {
	TeamID   int64
	Delete   bool
	LootFlag uint8
	Members  []int64
}

func (m *TeamUpdate) Wire(c *wire.Codec) {
	c.StoredID("teamID", &m.TeamID)
	if !c.Bit("deleteTeam", &m.Delete) {
		m.wireTeam(c)
		return
	}
	m.LootFlag, m.Members = 0, m.Members[:0]
	c.Unsent(func() { m.wireTeam(c) })
}

func (m *TeamUpdate) wireTeam(c *wire.Codec) {
	c.U8("lootFlag", &m.LootFlag)
	wire.List(c, "members", &m.Members, wire.Count8, c.CharacterID)
}

// CreateTeam has the chat server make a team of the players who enter an activity together.
type CreateTeam struct {
	LeaderID int64
	Members  []int64
	Zone     ZoneID
}

func (m *CreateTeam) Wire(c *wire.Codec) {
	c.CharacterID("leaderID", &m.LeaderID)
	count := uint64(len(m.Members))
	c.Framing().U64("memberCount", &count)
	if c.Reading() && count > uint64(c.Left()/64) {
		c.Fail("members", "the count is more than the packet can hold")
	}
	wire.Counted(c, "members", &m.Members, int(count), c.CharacterID)
	c.Nested("zoneID", &m.Zone)
}

// LobbyRequest tells the capture branch's chat server that a player joins, is ready in or leaves an activity's lobby.
type LobbyRequest struct {
	PlayerID                                     int64
	Type, Value, ActivityID                      int32
	Name, Choices                                wire.Text
	MapID                                        uint32
	MinTeams, MaxTeams, MinTeamSize, MaxTeamSize int32
	WaitTime, StartDelay                         int32 // milliseconds
}

var lobbyRequestTypes = wire.Sequence("JOIN", "READY", "LEAVE")

func (m *LobbyRequest) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	c.Enum(lobbyRequestTypes).I32("type", &m.Type)
	c.I32("value", &m.Value)
	c.I32("activityID", &m.ActivityID)
	c.Text("playerName", &m.Name, wire.Str32, wire.PlayerName)
	c.Text("playerChoices", &m.Choices, wire.Str32, wire.Typed)
	c.U32("instanceMapID", &m.MapID)
	c.I32("minTeams", &m.MinTeams)
	c.I32("maxTeams", &m.MaxTeams)
	c.I32("minTeamSize", &m.MinTeamSize)
	c.I32("maxTeamSize", &m.MaxTeamSize)
	c.I32("waitTime", &m.WaitTime)
	c.I32("startDelay", &m.StartDelay)
}

// LobbyTransfer has a world send its players in a lobby to the instance that was started for them.
type LobbyTransfer struct {
	ActivityID   int32
	Zone         ZoneID
	IP           wire.Text
	Port         uint16
	MythranShift wire.Bool8
	Players      []int64
}

func (m *LobbyTransfer) Wire(c *wire.Codec) {
	c.I32("activityID", &m.ActivityID)
	c.Nested("zoneID", &m.Zone)
	c.Text("serverIP", &m.IP, wire.Str32, wire.Address)
	c.As(wire.Address).U16("serverPort", &m.Port)
	c.Bool8("mythranShift", &m.MythranShift)
	wire.List(c, "players", &m.Players, wire.Count32, c.CharacterID)
}
