package gamemsg

import "brickshark/decode/wire"

func init() {
	register[TeamSetOffWorldFlag](383, wire.ToClient)
	register[TeamSetLeader](1557, wire.ToClient)
	register[TeamInviteConfirm](1558, wire.ToClient)
	register[TeamGetStatusResponse](1559, wire.ToClient)
	register[TeamAddPlayer](1562, wire.ToClient)
	register[TeamRemovePlayer](1563, wire.ToClient)
	register[TeamCreateLocal](1564, wire.ToClient)
	register[SetLocalTeam](1636, wire.ToClient)
}

// TeamZone is the world that a team member is in.
type TeamZone struct {
	Map, Instance uint16
	Clone         uint32
}

func (m *TeamZone) Wire(c *wire.Codec) {
	c.U16("mapID", &m.Map)
	c.As(wire.Handle).U16("instanceID", &m.Instance)
	c.U32("cloneID", &m.Clone)
}

// TeamMember is one entry of a TeamStatus.
type TeamMember struct {
	Name     wire.Text
	PlayerID int64
	Zone     TeamZone
}

const teamMemberBytes = 2*33 + 8 + 8

func (m *TeamMember) Wire(c *wire.Codec) {
	c.Text("name", &m.Name, wire.FixedWide(33), wire.PlayerName)
	c.CharacterID("playerID", &m.PlayerID)
	c.Nested("zoneID", &m.Zone)
}

// TeamStatus describes a whole team. The members are in a buffer with a size in bytes, which stock leaves empty.
type TeamStatus struct {
	LeaderID               int64
	LeaderZone             TeamZone
	Members                []TeamMember
	Leftover               []byte // of the buffer, after its last whole member
	LootFlag, OtherPlayers uint8
}

func (m *TeamStatus) wireStatus(c *wire.Codec) {
	c.CharacterID("i64LeaderID", &m.LeaderID)
	c.Nested("i64LeaderZoneID", &m.LeaderZone)
	size := uint32(len(m.Members)*teamMemberBytes + len(m.Leftover))
	c.U32("binaryBufferLength", &size)
	wire.Counted(c, "members", &m.Members, int(size/teamMemberBytes), wire.Struct[TeamMember](c))
	if leftover := int(size % teamMemberBytes); leftover != 0 {
		c.Bytes("leftover", &m.Leftover, leftover, wire.Junk)
	} else {
		m.Leftover = nil
	}
	c.U8("ucLootFlag", &m.LootFlag)
	c.U8("ucNumOfOtherPlayers", &m.OtherPlayers)
}

// TeamSetOffWorldFlag says which world a teammate has gone to.
type TeamSetOffWorldFlag struct {
	PlayerID int64
	Zone     TeamZone
}

func (m *TeamSetOffWorldFlag) Wire(c *wire.Codec) {
	c.CharacterID("i64PlayerID", &m.PlayerID)
	c.Nested("zoneID", &m.Zone)
}

// TeamSetLeader names the team's leader.
type TeamSetLeader struct {
	PlayerID int64
}

func (m *TeamSetLeader) Wire(c *wire.Codec) { c.CharacterID("i64PlayerID", &m.PlayerID) }

// TeamInviteConfirm tells a player who accepted an invitation about the team.
type TeamInviteConfirm struct {
	LeaderIsFreeTrial bool
	TeamStatus
	Response   uint8
	LeaderName wire.Text
}

func (m *TeamInviteConfirm) Wire(c *wire.Codec) {
	c.Bit("bLeaderIsFreeTrial", &m.LeaderIsFreeTrial)
	m.wireStatus(c)
	c.U8("ucResponseCode", &m.Response)
	c.Text("wsLeaderName", &m.LeaderName, wide, wire.PlayerName)
}

// TeamGetStatusResponse answers a client that asked about its team.
type TeamGetStatusResponse struct {
	TeamStatus
	LeaderName wire.Text
}

func (m *TeamGetStatusResponse) Wire(c *wire.Codec) {
	m.wireStatus(c)
	c.Text("wsLeaderName", &m.LeaderName, wide, wire.PlayerName)
}

// TeamAddPlayer introduces a teammate.
type TeamAddPlayer struct {
	IsFreeTrial, Local, NoLootOnDeath bool
	PlayerID                          int64
	Name                              wire.Text
	Zone                              wire.Opt[TeamZone]
}

func (m *TeamAddPlayer) Wire(c *wire.Codec) {
	c.Bit("bIsFreeTrial", &m.IsFreeTrial)
	c.Bit("bLocal", &m.Local)
	c.Bit("bNoLootOnDeath", &m.NoLootOnDeath)
	c.CharacterID("i64PlayerID", &m.PlayerID)
	c.Text("wsPlayerName", &m.Name, wide, wire.PlayerName)
	wire.Default(c, "zoneID", &m.Zone, TeamZone{}, wire.Struct[TeamZone](c))
}

// TeamRemovePlayer says that a player is out of the team, and who leads it now.
type TeamRemovePlayer struct {
	Disband, IsKicked, IsLeaving, Local bool
	LeaderID, PlayerID                  int64
	Name                                wire.Text
}

func (m *TeamRemovePlayer) Wire(c *wire.Codec) {
	c.Bit("bDisband", &m.Disband)
	c.Bit("bIsKicked", &m.IsKicked)
	c.Bit("bIsLeaving", &m.IsLeaving)
	c.Bit("bLocal", &m.Local)
	c.CharacterID("i64LeaderID", &m.LeaderID)
	c.CharacterID("i64PlayerID", &m.PlayerID)
	c.Text("wsPlayerName", &m.Name, wide, wire.PlayerName)
}

// FlaggedPlayer is a character with a bit of unknown meaning.
type FlaggedPlayer struct {
	PlayerID int64
	Flag     bool
}

func (m *FlaggedPlayer) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	c.Bit("flag", &m.Flag)
}

// TeamCreateLocal forms a team that exists only in this world.
type TeamCreateLocal struct {
	Members []FlaggedPlayer
}

func (m *TeamCreateLocal) Wire(c *wire.Codec) {
	wire.List(c, "teamMembers", &m.Members, wire.Count32, wire.Struct[FlaggedPlayer](c))
}

// SetLocalTeam says whether the player's team exists only in this world.
type SetLocalTeam struct {
	IsLocal bool
}

func (m *SetLocalTeam) Wire(c *wire.Codec) { c.Bit("isLocal", &m.IsLocal) }
