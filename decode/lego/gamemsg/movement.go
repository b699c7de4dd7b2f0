package gamemsg

import "brickshark/decode/wire"

func init() {
	register[Teleport](19, wire.ToClient)
	register[None](733, wire.ToClient) // START_PATHING
	register[PlatformResync](761, wire.ToClient)
	register[None](760, wire.ToServer) // REQUEST_PLATFORM_RESYNC
	register[OrientToAngle](907, wire.ToClient)
	register[LockNodeRotation](1260, wire.ToClient)
	register[SetGravityScale](541, wire.ToClient)
	register[SetJetPackMode](561, wire.ToClient)
	register[SetPlayerControlScheme](26, wire.ToClient)
	register[PlayerReachedRespawnCheckpoint](1296, wire.ToClient)
	register[SetMountInventoryID](1727, wire.ToClient)
	register[DismountComplete](1756, wire.ToServer)
	register[AcknowledgePossession](391, wire.ToServer)
	register[ModifyGhostingDistance](1485, wire.ToServer)
	register[ToggleGhostReferenceOverride](767, wire.ToServer)
	register[SetGhostReferencePosition](768, wire.ToServer)
	register[PlayerSetCameraCyclingMode](1676, wire.ToClient)
	register[ForceCameraTargetCycle](1678, wire.ToClient)
}

var platformMovementStates = wire.Names{2: "Moving", 12: "Stopped", 25: "Stationary"}

var playerControlSchemes = wire.Sequence(
	"SCHEME_A", "SCHEME_D", "SCHEME_GAMEPAD", "SCHEME_E", "SCHEME_FPS", "SCHEME_DRIVING", "SCHEME_TAMING",
	"SCHEME_MODULAR_BUILD", "SCHEME_WEAR_A_ROBOT",
)

var cameraCyclingModes = wire.Sequence("ALLOW_CYCLE_TEAMMATES", "DISALLOW_CYCLING")

// PlatformResync says where on its path a moving platform is.
type PlatformResync struct {
	Reverse               bool
	StopAtDesiredWaypoint bool
	Command               int32
	State                 uint32
	UnexpectedCommand     int32
	IdleTimeElapsed       float32
	MoveTimeElapsed       float32
	PercentBetweenPoints  float32
	DesiredWaypointIndex  int32
	Index                 int32
	NextIndex             int32
	UnexpectedLocation    wire.Vec3
	UnexpectedRotation    wire.Opt[wire.Quat]
}

func (m *PlatformResync) Wire(c *wire.Codec) {
	c.Bit("bReverse", &m.Reverse)
	c.Bit("bStopAtDesiredWaypoint", &m.StopAtDesiredWaypoint)
	c.I32("eCommand", &m.Command)
	c.Enum(platformMovementStates).U32("eState", &m.State)
	c.I32("eUnexpectedCommand", &m.UnexpectedCommand)
	c.F32("fIdleTimeElapsed", &m.IdleTimeElapsed)
	c.F32("fMoveTimeElapsed", &m.MoveTimeElapsed)
	c.F32("fPercentBetweenPoints", &m.PercentBetweenPoints)
	c.I32("iDesiredWaypointIndex", &m.DesiredWaypointIndex)
	c.I32("iIndex", &m.Index)
	c.I32("iNextIndex", &m.NextIndex)
	c.Vec3("ptUnexpectedLocation", &m.UnexpectedLocation)
	// DarkflameServer reads w last, which turns the original game's platforms upside down.
	wire.Default(c, "qUnexpectedRotation", &m.UnexpectedRotation, wire.Identity, c.QuatW)
}

// OrientToAngle turns an object about the vertical axis.
type OrientToAngle struct {
	RelativeToCurrent bool
	Angle             float32
}

func (m *OrientToAngle) Wire(c *wire.Codec) {
	c.Bit("bRelativeToCurrent", &m.RelativeToCurrent)
	c.F32("fAngle", &m.Angle)
}

// LockNodeRotation stops one node of an object's model from turning.
type LockNodeRotation struct {
	NodeName wire.Text
}

func (m *LockNodeRotation) Wire(c *wire.Codec) {
	c.Text("nodeName", &m.NodeName, text, wire.GameText)
}

// SetGravityScale scales the gravity that acts on an object.
type SetGravityScale struct {
	Scale float32
}

func (m *SetGravityScale) Wire(c *wire.Codec) { c.F32("scale", &m.Scale) }

// SetJetPackMode starts or ends jet pack flight.
type SetJetPackMode struct {
	BypassChecks     bool
	Hover            bool
	Use              bool
	EffectID         wire.Opt[int32]
	Airspeed         wire.Opt[float32]
	MaxAirspeed      wire.Opt[float32]
	VerticalVelocity wire.Opt[float32]
	WarningEffectID  wire.Opt[int32]
}

func (m *SetJetPackMode) Wire(c *wire.Codec) {
	c.Bit("bBypassChecks", &m.BypassChecks)
	c.Bit("bDoHover", &m.Hover)
	c.Bit("bUse", &m.Use)
	wire.Default(c, "effectID", &m.EffectID, -1, c.I32)
	wire.Default(c, "fAirspeed", &m.Airspeed, 10, c.F32)
	wire.Default(c, "fMaxAirspeed", &m.MaxAirspeed, 15, c.F32)
	wire.Default(c, "fVertVel", &m.VerticalVelocity, 1, c.F32)
	wire.Default(c, "iWarningEffectID", &m.WarningEffectID, -1, c.I32)
}

// SetPlayerControlScheme changes how input steers the player and the camera.
type SetPlayerControlScheme struct {
	DelayCamSwitchIfInCinematic bool
	SwitchCam                   bool
	Scheme                      wire.Opt[uint32]
}

func (m *SetPlayerControlScheme) Wire(c *wire.Codec) {
	c.Bit("bDelayCamSwitchIfInCinematic", &m.DelayCamSwitchIfInCinematic)
	c.Bit("bSwitchCam", &m.SwitchCam)
	wire.Default(c.Enum(playerControlSchemes), "iScheme", &m.Scheme, 0, c.U32)
}

// PlayerReachedRespawnCheckpoint sets where the player comes back after being smashed.
type PlayerReachedRespawnCheckpoint struct {
	Position wire.Vec3
	Rotation wire.Opt[wire.Quat]
}

func (m *PlayerReachedRespawnCheckpoint) Wire(c *wire.Codec) {
	c.Vec3("pos", &m.Position)
	wire.Default(c, "rot", &m.Rotation, wire.Identity, c.QuatW)
}

// SetMountInventoryID names the item of the mount that the player rides, or none.
type SetMountInventoryID struct {
	ItemID wire.Opt[int64]
}

func (m *SetMountInventoryID) Wire(c *wire.Codec) {
	wire.Default(c, "inventoryMountID", &m.ItemID, 0, c.StoredID)
}

// DismountComplete reports that the player has got off a mount.
type DismountComplete struct {
	MountID int64
}

func (m *DismountComplete) Wire(c *wire.Codec) { c.ObjectID("mountID", &m.MountID) }

// AcknowledgePossession confirms that the client now steers a vehicle or mount, or none.
type AcknowledgePossession struct {
	PossessedID wire.Opt[int64]
}

func (m *AcknowledgePossession) Wire(c *wire.Codec) {
	wire.Default(c, "possessedObjID", &m.PossessedID, 0, c.ObjectID)
}

// ModifyGhostingDistance scales the distance within which the client is sent objects.
type ModifyGhostingDistance struct {
	Scale wire.Opt[float32]
}

func (m *ModifyGhostingDistance) Wire(c *wire.Codec) {
	wire.Default(c, "fDistanceScalar", &m.Scale, 1, c.F32)
}

// ToggleGhostReferenceOverride says whether to send the objects near a set point instead of those near the player.
type ToggleGhostReferenceOverride struct {
	Override bool
}

func (m *ToggleGhostReferenceOverride) Wire(c *wire.Codec) { c.Bit("bOverride", &m.Override) }

// SetGhostReferencePosition sets the point for ToggleGhostReferenceOverride.
type SetGhostReferencePosition struct {
	Position wire.Vec3
}

func (m *SetGhostReferencePosition) Wire(c *wire.Codec) { c.Vec3("pos", &m.Position) }

// PlayerSetCameraCyclingMode says whether the player may watch teammates.
type PlayerSetCameraCyclingMode struct {
	AllowCyclingWhileDeadOnly bool
	Mode                      wire.Opt[uint32]
}

func (m *PlayerSetCameraCyclingMode) Wire(c *wire.Codec) {
	c.Bit("bAllowCyclingWhileDeadOnly", &m.AllowCyclingWhileDeadOnly)
	wire.Default(c.Enum(cameraCyclingModes), "cyclingMode", &m.Mode, 0, c.U32)
}

// ForceCameraTargetCycle moves the camera on to another player.
type ForceCameraTargetCycle struct {
	ForceCycling bool
	Mode         wire.Opt[int32]
	TargetID     int64
}

func (m *ForceCameraTargetCycle) Wire(c *wire.Codec) {
	c.Bit("bForceCycling", &m.ForceCycling)
	wire.Default(c.Enum(cameraCyclingModes), "cyclingMode", &m.Mode, 0, c.I32)
	c.ObjectID("optionalTargetID", &m.TargetID)
}

// Teleport puts an object somewhere else.
type Teleport struct {
	IgnoreY       bool
	SetRotation   bool
	SkipAllChecks bool
	Position      wire.Vec3
	UseNavmesh    bool
	W             wire.Opt[float32] // the only part of the rotation that has a default
	X, Y, Z       float32
}

// Rotation is the way that the object faces afterwards, if SetRotation is true.
func (m *Teleport) Rotation() wire.Quat { return wire.Quat{m.X, m.Y, m.Z, m.W.Value} }

func (m *Teleport) Wire(c *wire.Codec) {
	c.Bit("bIgnoreY", &m.IgnoreY)
	c.Bit("bSetRotation", &m.SetRotation)
	c.Bit("bSkipAllChecks", &m.SkipAllChecks)
	c.Vec3("pos", &m.Position)
	c.Bit("bUseNavmesh", &m.UseNavmesh)
	c.Begin("rot")
	wire.Default(c, "w", &m.W, 1, c.F32)
	c.F32("x", &m.X)
	c.F32("y", &m.Y)
	c.F32("z", &m.Z)
	c.End()
	c.Rotation("rot", m.Rotation())
	if c.Describing() {
		c.Last().Value = m.Rotation()
	}
}
