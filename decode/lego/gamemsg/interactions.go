package gamemsg

import (
	"brickshark/decode/lego/ldf"
	"brickshark/decode/wire"
)

func init() {
	register[PreloadAnimation](42, wire.ToClient)
	register[ToggleInteractionUpdates](356, wire.ToClient)
	register[ServerTerminateInteraction](358, wire.ToServer)
	register[SetShootingGalleryParams](400, wire.ToClient)
	register[CancelMission](418, wire.EitherWay)
	register[HasBeenCollectedByClient](487, wire.ToClient)
	register[PetTamingMinigameResult](667, wire.ToServer)
	register[StopNDAudioEmitter](822, wire.ToClient)
	register[ObjectActivatedClient](980, wire.ToClient)
	register[UsedInformationPlaque](1419, wire.ToServer)
	register[NotifyRewardMailed](1480, wire.ToClient)
	register[None](1632, wire.ToServer) // CELEBRATION_COMPLETED, as recorded from the original client
	register[CelebrationCompleted](1632, wire.ToServer)
}

var serverTerminateTypes = wire.Sequence("RANGE", "USER", "FROM_INTERACTION")

// PreloadAnimation has the client load an animation ahead of its use.
type PreloadAnimation struct {
	AnimationID  wire.Text
	Handled      bool
	RespondObjID int64
	UserData     ldf.Lines
}

func (m *PreloadAnimation) Wire(c *wire.Codec) {
	c.Text("animationID", &m.AnimationID, wide, wire.GameText)
	c.Bit("handled", &m.Handled)
	c.ObjectID("respondObjID", &m.RespondObjID)
	m.UserData.Wire(c, "userData")
}

// ToggleInteractionUpdates turns the updates of an ongoing interaction on or off.
type ToggleInteractionUpdates struct {
	Enable bool
}

func (m *ToggleInteractionUpdates) Wire(c *wire.Codec) { c.Bit("enable", &m.Enable) }

// ServerTerminateInteraction ends an interaction from the side of the client.
type ServerTerminateInteraction struct {
	ObjIDTerminator int64
	TerminateType   uint32
}

func (m *ServerTerminateInteraction) Wire(c *wire.Codec) {
	c.ObjectID("objIDTerminator", &m.ObjIDTerminator)
	c.Enum(serverTerminateTypes).U32("terminateType", &m.TerminateType)
}

// SetShootingGalleryParams sets up a gallery's cannon. The order is that of stock, which never sends it.
type SetShootingGalleryParams struct {
	PlayerPosOffset              wire.Vec3
	ProjectileVelocity, Cooldown float32
	MuzzlePosOffset              wire.Vec3
	MinDistance, CameraFOV       float32
	UseLeaderboards              bool
	TimeLimit                    float32
}

func (m *SetShootingGalleryParams) Wire(c *wire.Codec) {
	c.Vec3("playerPosOffset", &m.PlayerPosOffset)
	c.F32("projectileVelocity", &m.ProjectileVelocity)
	c.F32("cooldown", &m.Cooldown)
	c.Vec3("muzzlePosOffset", &m.MuzzlePosOffset)
	c.F32("minDistance", &m.MinDistance)
	c.F32("cameraFOV", &m.CameraFOV)
	c.Bit("bUseLeaderboards", &m.UseLeaderboards)
	c.F32("timeLimit", &m.TimeLimit)
}

// CancelMission takes a mission out of the player's journal.
type CancelMission struct {
	MissionID      int32
	ResetCompleted bool
}

func (m *CancelMission) Wire(c *wire.Codec) {
	c.I32("missionID", &m.MissionID)
	c.Bit("resetCompleted", &m.ResetCompleted)
}

// HasBeenCollectedByClient confirms that a player has picked up a collectible.
type HasBeenCollectedByClient struct {
	PlayerID int64
}

func (m *HasBeenCollectedByClient) Wire(c *wire.Codec) { c.CharacterID("playerID", &m.PlayerID) }

// PetTamingMinigameResult says whether the player tamed the pet.
type PetTamingMinigameResult struct {
	Success bool
}

func (m *PetTamingMinigameResult) Wire(c *wire.Codec) { c.Bit("success", &m.Success) }

// StopNDAudioEmitter stops a sound that an object is playing.
type StopNDAudioEmitter struct {
	AllowNativeFadeOut       bool
	EmitterID                wire.Opt[uint32]
	EventGUID, MetaEventName wire.Text
	Result                   bool
}

func (m *StopNDAudioEmitter) Wire(c *wire.Codec) {
	c.Bit("allowNativeFadeOut", &m.AllowNativeFadeOut)
	wire.Default(c, "NDAudioEmitterID", &m.EmitterID, 0, c.U32)
	c.Text("NDAudioEventGUID", &m.EventGUID, text, wire.GameText)
	c.Text("NDAudioMetaEventName", &m.MetaEventName, text, wire.GameText)
	c.Bit("result", &m.Result)
}

// ObjectActivatedClient says that one object has activated another.
type ObjectActivatedClient struct {
	ActivatorID, ObjectActivatedID int64
}

func (m *ObjectActivatedClient) Wire(c *wire.Codec) {
	c.ObjectID("activatorID", &m.ActivatorID)
	c.ObjectID("objectActivatedID", &m.ObjectActivatedID)
}

// UsedInformationPlaque says that the player has read a plaque.
type UsedInformationPlaque struct {
	Plaque int64
}

func (m *UsedInformationPlaque) Wire(c *wire.Codec) { c.ObjectID("plaque", &m.Plaque) }

// NotifyRewardMailed shows that a reward went to the mailbox instead of the backpack.
type NotifyRewardMailed struct {
	ObjectID   int64
	StartPoint wire.Vec3
	Subkey     int64
	TemplateID int32
}

func (m *NotifyRewardMailed) Wire(c *wire.Codec) {
	c.StoredID("objectID", &m.ObjectID)
	c.Vec3("startPoint", &m.StartPoint)
	c.StoredID("subkey", &m.Subkey)
	c.LOT("templateID", &m.TemplateID)
}

// CelebrationCompleted says which celebration has ended, in the longer form that the community's tables give.
type CelebrationCompleted struct {
	Animation     wire.Text
	CelebrationID wire.Opt[int32]
}

func (m *CelebrationCompleted) Wire(c *wire.Codec) {
	c.Text("animation", &m.Animation, wide, wire.GameText)
	wire.Default(c, "celebrationID", &m.CelebrationID, -1, c.I32)
}
