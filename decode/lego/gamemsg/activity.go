package gamemsg

import (
	"brickshark/decode/lego/ldf"
	"brickshark/decode/wire"
)

func init() {
	register[RequestActivityEnter](403, wire.EitherWay)
	register[RequestActivityExit](404, wire.ToServer)
	register[None](405, wire.ToClient) // ACTIVITY_ENTER
	register[None](406, wire.ToClient) // ACTIVITY_EXIT
	register[None](407, wire.ToClient) // ACTIVITY_START
	register[ActivityStop](408, wire.ToClient)
	register[ShootingGalleryFire](411, wire.ToServer)
	register[NotifyClientShootingGalleryScore](425, wire.ToClient)
	register[UpdateShootingGalleryRotation](448, wire.ToServer)
	register[ShowActivityCountdown](568, wire.ToClient)
	register[StartActivityTime](576, wire.ToClient)
	register[ActivityPause](602, wire.ToClient)
	register[RequestActivitySummaryLeaderboardData](648, wire.EitherWay)
	register[SendActivitySummaryLeaderboardData](649, wire.ToClient)
	register[ActivityStateChangeRequest](1053, wire.ToServer)
	register[MatchRequest](1308, wire.ToServer)
	register[MatchResponse](1309, wire.ToClient)
	register[MatchUpdate](1310, wire.ToClient)
}

var matchResponses = wire.Sequence(
	"OK", "ALREADY_JOINED", "NOT_JOINED", "ALREADY_READY", "ALREADY_NOT_READY", "FAIL", "TEAM_FAIL",
)

var matchUpdates = wire.Sequence(
	"PLAYER_ADDED", "PLAYER_REMOVED", "PHASE_CREATED", "PHASE_WAIT_READY", "PHASE_WAIT_START", "PLAYER_READY",
	"PLAYER_NOT_READY", "PLAYER_UPDATE",
)

var matchRequests = wire.Sequence("JOIN", "READY")

var leaderboardQueries = wire.Sequence("Top", "MyStanding", "Friends")

// ActivityStop ends a minigame, and says whether the player gave it up.
type ActivityStop struct {
	Exit, UserCancel bool
}

func (m *ActivityStop) Wire(c *wire.Codec) {
	c.Bit("bExit", &m.Exit)
	c.Bit("bUserCancel", &m.UserCancel)
}

// ActivityPause pauses or resumes a minigame.
type ActivityPause struct {
	Pause bool
}

func (m *ActivityPause) Wire(c *wire.Codec) { c.Bit("bPause", &m.Pause) }

// StartActivityTime starts a minigame's clock.
type StartActivityTime struct {
	StartTime float32
}

func (m *StartActivityTime) Wire(c *wire.Codec) { c.F32("startTime", &m.StartTime) }

// RequestActivityEnter asks to let a player into a minigame.
type RequestActivityEnter struct {
	Start  bool
	UserID int64
}

func (m *RequestActivityEnter) Wire(c *wire.Codec) {
	c.Bit("bStart", &m.Start)
	c.CharacterID("userID", &m.UserID)
}

// RequestActivityExit asks to take a player out of a minigame.
type RequestActivityExit struct {
	UserCancel bool
	UserID     int64
}

func (m *RequestActivityExit) Wire(c *wire.Codec) {
	c.Bit("bUserCancel", &m.UserCancel)
	c.CharacterID("userID", &m.UserID)
}

// ShowActivityCountdown counts down to the start of a minigame.
type ShowActivityCountdown struct {
	PlayAdditionalSound, PlayCountdownSound bool
	SoundName                               wire.Text
	StateToPlaySoundOn                      int32
}

func (m *ShowActivityCountdown) Wire(c *wire.Codec) {
	c.Bit("bPlayAdditionalSound", &m.PlayAdditionalSound)
	c.Bit("bPlayCountdownSound", &m.PlayCountdownSound)
	c.Text("sndName", &m.SoundName, wide, wire.GameText)
	c.I32("stateToPlaySoundOn", &m.StateToPlaySoundOn)
}

// ActivityStateChangeRequest passes an event from a minigame's client script to its server script.
type ActivityStateChangeRequest struct {
	ObjectID       int64
	Value1, Value2 int32
	StringValue    wire.Text
}

func (m *ActivityStateChangeRequest) Wire(c *wire.Codec) {
	c.ObjectID("objectID", &m.ObjectID)
	c.I32("value1", &m.Value1)
	c.I32("value2", &m.Value2)
	c.Text("stringValue", &m.StringValue, wide, wire.GameText)
}

// MatchRequest joins the lobby of the activity in Value, or says in Value whether the player is ready.
type MatchRequest struct {
	Activator     int64
	PlayerChoices ldf.Lines
	Type, Value   int32
}

func (m *MatchRequest) Wire(c *wire.Codec) {
	c.ObjectID("activator", &m.Activator)
	m.PlayerChoices.Wire(c, "playerChoices")
	c.Labelled(matchRequests).I32("type", &m.Type)
	c.I32("value", &m.Value)
}

// MatchResponse answers a MatchRequest.
type MatchResponse struct {
	Response int32
}

func (m *MatchResponse) Wire(c *wire.Codec) { c.Labelled(matchResponses).I32("response", &m.Response) }

// MatchUpdate reports a change in a lobby's players or timer.
type MatchUpdate struct {
	Data ldf.Lines
	Type int32
}

func (m *MatchUpdate) Wire(c *wire.Codec) {
	m.Data.Wire(c, "data")
	c.Enum(matchUpdates).I32("type", &m.Type)
}

// RequestActivitySummaryLeaderboardData asks for a range of a leaderboard's rows.
type RequestActivitySummaryLeaderboardData struct {
	GameID, QueryType, ResultsEnd, ResultsStart wire.Opt[int32]
	TargetID                                    int64
	Weekly                                      bool
}

func (m *RequestActivitySummaryLeaderboardData) Wire(c *wire.Codec) {
	wire.Default(c, "gameID", &m.GameID, 0, c.I32)
	wire.Default(c.Labelled(leaderboardQueries), "queryType", &m.QueryType, 1, c.I32)
	wire.Default(c, "resultsEnd", &m.ResultsEnd, 10, c.I32)
	wire.Default(c, "resultsStart", &m.ResultsStart, 0, c.I32)
	c.ObjectID("targetID", &m.TargetID)
	c.Bit("weekly", &m.Weekly)
}

// SendActivitySummaryLeaderboardData holds a leaderboard's rows, one entry to a cell.
type SendActivitySummaryLeaderboardData struct {
	GameID, InfoType  int32
	LeaderboardData   ldf.Lines
	Throttled, Weekly bool
}

func (m *SendActivitySummaryLeaderboardData) Wire(c *wire.Codec) {
	c.I32("gameID", &m.GameID)
	c.Labelled(leaderboardQueries).I32("infoType", &m.InfoType)
	m.LeaderboardData.Wire(c, "leaderboardData")
	c.Bit("throttled", &m.Throttled)
	c.Bit("weekly", &m.Weekly)
}

// NotifyClientShootingGalleryScore awards points and time for a target that was hit.
type NotifyClientShootingGalleryScore struct {
	AddTime   float32
	Score     int32
	TargetID  int64
	TargetPos wire.Vec3
}

func (m *NotifyClientShootingGalleryScore) Wire(c *wire.Codec) {
	c.F32("addTime", &m.AddTime)
	c.I32("score", &m.Score)
	c.ObjectID("targetID", &m.TargetID)
	c.Vec3("targetPos", &m.TargetPos)
}

// UpdateShootingGalleryRotation says where the cannon points.
type UpdateShootingGalleryRotation struct {
	Angle             float32
	Facing, MuzzlePos wire.Vec3
}

func (m *UpdateShootingGalleryRotation) Wire(c *wire.Codec) {
	c.F32("angle", &m.Angle)
	c.Vec3("facing", &m.Facing)
	c.Vec3("muzzlePos", &m.MuzzlePos)
}

// ShootingGalleryFire fires the cannon at a point.
type ShootingGalleryFire struct {
	Target   wire.Vec3
	Rotation wire.Quat
}

func (m *ShootingGalleryFire) Wire(c *wire.Codec) {
	c.Vec3("target", &m.Target)
	c.QuatW("rotation", &m.Rotation)
}
