package gamemsg

import "brickshark/decode/wire"

func init() {
	register[OfferMission](248, wire.ToClient)
	register[RespondToMission](249, wire.ToServer)
	register[NotifyMission](254, wire.ToClient)
	register[NotifyMissionTask](255, wire.ToClient)
	register[ResetMissions](419, wire.ToClient)
	register[MissionDialogue](520, wire.ToServer)  // MISSION_DIALOGUE_OK
	register[MissionDialogue](1129, wire.ToServer) // MISSION_DIALOGUE_CANCELLED
	register[RequestLinkedMission](515, wire.ToServer)
	register[SetFlag](471, wire.ToServer)
	register[NotifyClientFlagChange](472, wire.ToClient)
	register[HasBeenCollected](486, wire.ToServer)
	register[SetMissionTypeState](851, wire.ToServer)
	register[SetMissionViewed](855, wire.ToServer)
	register[NotifyLevelRewards](1735, wire.ToClient)
}

var missionStates = wire.Names{
	-1: "UNKNOWN", 0: "REWARDING", 1: "AVAILABLE", 2: "ACTIVE", 4: "READY_TO_COMPLETE", 8: "COMPLETE",
	9: "COMPLETE_AVAILABLE", 10: "COMPLETE_ACTIVE", 12: "COMPLETE_READY_TO_COMPLETE", 16: "FAILED",
}

var missionLockStates = wire.Sequence("LOCKED", "NEW", "UNLOCKED")

// OfferMission opens a mission giver's dialogue.
type OfferMission struct {
	MissionID int32
	OffererID int64
}

func (m *OfferMission) Wire(c *wire.Codec) {
	c.I32("missionID", &m.MissionID)
	c.ObjectID("offerer", &m.OffererID)
}

// RespondToMission hands a mission in, with the reward that the player chose.
type RespondToMission struct {
	MissionID  int32
	PlayerID   int64
	ReceiverID int64
	Reward     wire.Opt[int32]
}

func (m *RespondToMission) Wire(c *wire.Codec) {
	c.I32("missionID", &m.MissionID)
	c.CharacterID("playerID", &m.PlayerID)
	c.ObjectID("receiver", &m.ReceiverID)
	wire.Default(c, "rewardItem", &m.Reward, -1, c.LOT)
}

// NotifyMission gives a mission's new state.
type NotifyMission struct {
	MissionID      int32
	State          int32
	SendingRewards bool
}

func (m *NotifyMission) Wire(c *wire.Codec) {
	c.I32("missionID", &m.MissionID)
	c.Labelled(missionStates).I32("missionState", &m.State)
	c.Bit("sendingRewards", &m.SendingRewards)
}

// ResetMissions makes the client forget its progress in a mission.
type ResetMissions struct {
	MissionID wire.Opt[int32]
}

func (m *ResetMissions) Wire(c *wire.Codec) {
	wire.Default(c, "missionID", &m.MissionID, -1, c.I32)
}

// MissionDialogue is the player confirming or dismissing a mission giver's dialogue.
type MissionDialogue struct {
	IsComplete  bool
	State       int32
	MissionID   int32
	ResponderID int64
}

func (m *MissionDialogue) Wire(c *wire.Codec) {
	c.Bit("bIsComplete", &m.IsComplete)
	c.Enum(missionStates).I32("iMissionState", &m.State)
	c.I32("missionID", &m.MissionID)
	c.CharacterID("responder", &m.ResponderID)
}

// RequestLinkedMission asks a mission giver for the mission that follows another.
type RequestLinkedMission struct {
	PlayerID       int64
	MissionID      int32
	MissionOffered bool
}

func (m *RequestLinkedMission) Wire(c *wire.Codec) {
	c.CharacterID("playerID", &m.PlayerID)
	c.I32("missionID", &m.MissionID)
	c.Bit("bMissionOffered", &m.MissionOffered)
}

// SetFlag sets or clears one of the player's flags.
type SetFlag struct {
	Value  bool
	FlagID int32
}

func (m *SetFlag) Wire(c *wire.Codec) {
	c.Bit("bFlag", &m.Value)
	c.I32("iFlagID", &m.FlagID)
}

// NotifyClientFlagChange gives the new value of one of the player's flags.
type NotifyClientFlagChange struct {
	Value  bool
	FlagID uint32
}

func (m *NotifyClientFlagChange) Wire(c *wire.Codec) {
	c.Bit("bFlag", &m.Value)
	c.U32("iFlagID", &m.FlagID)
}

// HasBeenCollected tells a collectible who touched it.
type HasBeenCollected struct {
	PlayerID int64
}

func (m *HasBeenCollected) Wire(c *wire.Codec) { c.CharacterID("playerID", &m.PlayerID) }

// SetMissionTypeState marks a section of the mission journal as locked, new or seen.
type SetMissionTypeState struct {
	State   wire.Opt[int32]
	Subtype wire.Text
	Type    wire.Text
}

func (m *SetMissionTypeState) Wire(c *wire.Codec) {
	wire.Default(c.Enum(missionLockStates), "state", &m.State, 1, c.I32)
	c.Text("subtype", &m.Subtype, text, wire.GameText)
	c.Text("type", &m.Type, text, wire.GameText)
}

// SetMissionViewed records whether the player has looked at a mission in the journal.
type SetMissionViewed struct {
	MissionID int32
	Viewed    bool
}

func (m *SetMissionViewed) Wire(c *wire.Codec) {
	c.I32("missionID", &m.MissionID)
	c.Bit("viewed", &m.Viewed)
}

// NotifyLevelRewards is sent before and after the rewards for a new level.
type NotifyLevelRewards struct {
	Level          int32
	SendingRewards bool
}

func (m *NotifyLevelRewards) Wire(c *wire.Codec) {
	c.I32("level", &m.Level)
	c.Bit("sendingRewards", &m.SendingRewards)
}

// NotifyMissionTask gives the progress of a mission's task.
type NotifyMissionTask struct {
	MissionID int32
	TaskMask  int32
	Updates   []float32
}

func (m *NotifyMissionTask) Wire(c *wire.Codec) {
	c.I32("missionID", &m.MissionID)
	c.I32("taskMask", &m.TaskMask)
	wire.List(c, "updates", &m.Updates, wire.Count8, c.F32)
}
