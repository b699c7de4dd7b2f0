package gamemsg

import "brickshark/decode/wire"

func init() {
	register[RebuildCancel](209, wire.ToServer)
	register[EnableRebuild](213, wire.ToClient)
	register[RebuildNotifyState](336, wire.ToClient)
}

var quickBuildStates = wire.Names{0: "OPEN", 2: "COMPLETED", 4: "RESETTING", 5: "BUILDING", 6: "INCOMPLETE"}

var quickBuildFailReasons = wire.Sequence("NOT_GIVEN", "OUT_OF_IMAGINATION", "CANCELED_EARLY", "BUILD_ENDED")

// RebuildNotifyState moves a quick build from one state to the next.
type RebuildNotifyState struct {
	PrevState, State uint32
	Player           int64
}

func (m *RebuildNotifyState) Wire(c *wire.Codec) {
	c.Enum(quickBuildStates).U32("prevState", &m.PrevState)
	c.Enum(quickBuildStates).U32("state", &m.State)
	c.ObjectID("player", &m.Player)
}

// EnableRebuild starts a player's work on a quick build, or says how it ended.
type EnableRebuild struct {
	Enable, Fail, Success bool
	FailReason            wire.Opt[uint32]
	Duration              float32
	User                  int64
}

func (m *EnableRebuild) Wire(c *wire.Codec) {
	c.Bit("bEnable", &m.Enable)
	c.Bit("bFail", &m.Fail)
	c.Bit("bSuccess", &m.Success)
	wire.Default(c.Enum(quickBuildFailReasons), "eFailReason", &m.FailReason, 0, c.U32)
	c.As(wire.Clock).F32("fDuration", &m.Duration)
	c.ObjectID("user", &m.User)
}

// RebuildCancel says that the player has stopped working on a quick build.
type RebuildCancel struct {
	EarlyRelease bool
	UserID       int64
}

func (m *RebuildCancel) Wire(c *wire.Codec) {
	c.Bit("bEarlyRelease", &m.EarlyRelease)
	c.ObjectID("userID", &m.UserID)
}
