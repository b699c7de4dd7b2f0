package gamemsg

import "brickshark/decode/wire"

func init() {
	register[GetLastCustomBuild](891, wire.ToClient)
	register[PropertyBuildModeUpdate](913, wire.ToClient)
	register[PropertyModerationAction](915, wire.ToServer)
	register[PropertyModerationStatusUpdate](917, wire.EitherWay)
	register[None](1004, wire.ToServer) // BBB_RESET_METADATA_SOURCE_ITEM
	register[BBBSaveResponse](1005, wire.ToClient)
	register[BuildExitConfirmation](1072, wire.ToServer)
	register[BuildModeNotificationReport](1075, wire.ToClient)
	register[ZonePropertyModelRemovedWhileEquipped](1371, wire.ToServer)
	register[ResetPropertyBehaviors](1406, wire.ToServer)
	register[NotifyPropertyOfEditMode](1546, wire.EitherWay)
	register[SetPropertyModerationStatus](1594, wire.ToClient)
	register[UpdatePropertyModelCount](1595, wire.ToClient)
}

// GetLastCustomBuild gives the parts of the rocket that the player built last.
type GetLastCustomBuild struct {
	TokenizedLOTList wire.Text
}

func (m *GetLastCustomBuild) Wire(c *wire.Codec) {
	c.Text("tokenizedLOTList", &m.TokenizedLOTList, wide, wire.GameText)
}

// PropertyBuildModeUpdate tells of a property's owner starting or ending a build, with a list of friends.
type PropertyBuildModeUpdate struct {
	Start   bool
	Friends []FlaggedPlayer
	NumSent int32
}

func (m *PropertyBuildModeUpdate) Wire(c *wire.Codec) {
	c.Bit("start", &m.Start)
	wire.List(c, "friends", &m.Friends, wire.Count32, wire.Struct[FlaggedPlayer](c))
	c.I32("numSent", &m.NumSent)
}

// PropertyModerationAction asks for a change to a property's moderation status.
type PropertyModerationAction struct {
	CharacterID         wire.Opt[int64]
	Info                wire.Text
	NewModerationStatus wire.Opt[int32]
}

func (m *PropertyModerationAction) Wire(c *wire.Codec) {
	wire.Default(c, "characterID", &m.CharacterID, 0, c.CharacterID)
	c.Text("info", &m.Info, wide, wire.Typed)
	wire.Default(c, "newModerationStatus", &m.NewModerationStatus, -1, c.I32)
}

// PropertyModerationStatusUpdate gives the moderators' verdict on a property.
type PropertyModerationStatusUpdate struct {
	NewModerationStatus wire.Opt[int32]
	RejectionReason     wire.Text
}

func (m *PropertyModerationStatusUpdate) Wire(c *wire.Codec) {
	wire.Default(c, "newModerationStatus", &m.NewModerationStatus, -1, c.I32)
	c.Text("rejectionReason", &m.RejectionReason, wide, wire.Typed)
}

// BBBSaveResponse returns a saved brick model as an sd0 file. Stock can write it but never does.
type BBBSaveResponse struct {
	LocalID int64
	Buffer  []byte
}

func (m *BBBSaveResponse) Wire(c *wire.Codec) {
	c.StoredID("localID", &m.LocalID)
	c.BytesToEnd("buffer", &m.Buffer, wire.Document)
}

// BuildExitConfirmation says that the player has left build mode.
type BuildExitConfirmation struct {
	PlayerID int64
}

func (m *BuildExitConfirmation) Wire(c *wire.Codec) { c.CharacterID("playerID", &m.PlayerID) }

// BuildModeNotificationReport says how many players were told that a build started or ended.
type BuildModeNotificationReport struct {
	Start   bool
	NumSent int32
}

func (m *BuildModeNotificationReport) Wire(c *wire.Codec) {
	c.Bit("start", &m.Start)
	c.I32("numSent", &m.NumSent)
}

// ZonePropertyModelRemovedWhileEquipped says that the model which the player was carrying has been put away.
type ZonePropertyModelRemovedWhileEquipped struct {
	PlayerID, PropertyID wire.Opt[int64]
}

func (m *ZonePropertyModelRemovedWhileEquipped) Wire(c *wire.Codec) {
	wire.Default(c, "playerID", &m.PlayerID, 0, c.CharacterID)
	wire.Default(c, "propertyID", &m.PropertyID, 0, c.StoredID)
}

// ResetPropertyBehaviors puts the behaviors of a property's models back to their start.
type ResetPropertyBehaviors struct {
	Force, Pause bool
}

func (m *ResetPropertyBehaviors) Wire(c *wire.Codec) {
	c.Bit("force", &m.Force)
	c.Bit("pause", &m.Pause)
}

// NotifyPropertyOfEditMode says whether a property is being edited.
type NotifyPropertyOfEditMode struct {
	EditingActive bool
}

func (m *NotifyPropertyOfEditMode) Wire(c *wire.Codec) { c.Bit("editingActive", &m.EditingActive) }

// SetPropertyModerationStatus gives a property's moderation status. DarkflameServer has another name for its ID.
type SetPropertyModerationStatus struct {
	ModerationStatus wire.Opt[int32]
}

func (m *SetPropertyModerationStatus) Wire(c *wire.Codec) {
	wire.Default(c, "moderationStatus", &m.ModerationStatus, -1, c.I32)
}

// UpdatePropertyModelCount says how many models stand on a property.
type UpdatePropertyModelCount struct {
	ModelCount wire.Opt[uint32]
}

func (m *UpdatePropertyModelCount) Wire(c *wire.Codec) {
	wire.Default(c, "modelCount", &m.ModelCount, 0, c.U32)
}
