package gamemsg

import (
	"math"

	"brickshark/decode/wire"
)

func init() {
	register[SetUserCtrlCompPause](466, wire.ToClient)
	register[TransferToLastNonInstance](527, wire.ToClient)
	register[None](734, wire.ToClient) // ACTIVATE_BUBBLE_BUFF_FROM_SERVER
	register[SetIgnoreProjectileCollision](903, wire.EitherWay)
	register[OrientToObject](905, wire.ToClient)
	register[OrientToPosition](906, wire.ToClient)
	register[ToggleSendingPositionUpdates](1166, wire.ToServer)
	register[VehicleLockInput](1230, wire.ToClient)
	register[None](1451, wire.ToClient) // CANCEL_SKILL_CAST
	register[SetEmotesEnabled](1577, wire.ToServer)
	register[None](1746, wire.ToServer) // SERVER_CANCEL_MOVE_SKILL
	register[None](1747, wire.ToClient) // CLIENT_CANCEL_MOVE_SKILL
}

// SetUserCtrlCompPause suspends or resumes the player's control of the character.
type SetUserCtrlCompPause struct {
	Paused bool
}

func (m *SetUserCtrlCompPause) Wire(c *wire.Codec) { c.Bit("paused", &m.Paused) }

// TransferToLastNonInstance returns a player from an instance to the world that they came from.
type TransferToLastNonInstance struct {
	UseLastPosition                          bool
	PlayerID                                 int64
	PosX, PosY, PosZ, RotW, RotX, RotY, RotZ wire.Opt[float32]
}

func (m *TransferToLastNonInstance) Wire(c *wire.Codec) {
	c.Bit("useLastPosition", &m.UseLastPosition)
	c.CharacterID("playerID", &m.PlayerID)
	wire.Default(c, "posX", &m.PosX, math.MaxFloat32, c.F32)
	wire.Default(c, "posY", &m.PosY, math.MaxFloat32, c.F32)
	wire.Default(c, "posZ", &m.PosZ, math.MaxFloat32, c.F32)
	wire.Default(c, "rotW", &m.RotW, 1, c.F32)
	wire.Default(c, "rotX", &m.RotX, 0, c.F32)
	wire.Default(c, "rotY", &m.RotY, 0, c.F32)
	wire.Default(c, "rotZ", &m.RotZ, 0, c.F32)
	c.Rotation("rotX to rotW", wire.Quat{m.RotX.Value, m.RotY.Value, m.RotZ.Value, m.RotW.Value})
}

// SetIgnoreProjectileCollision lets projectiles pass through an object, as during a forced move.
type SetIgnoreProjectileCollision struct {
	ShouldIgnore bool
}

func (m *SetIgnoreProjectileCollision) Wire(c *wire.Codec) { c.Bit("shouldIgnore", &m.ShouldIgnore) }

// OrientToObject turns an object to face another.
type OrientToObject struct {
	ObjID int64
}

func (m *OrientToObject) Wire(c *wire.Codec) { c.ObjectID("objID", &m.ObjID) }

// OrientToPosition turns an object to face a point.
type OrientToPosition struct {
	Position wire.Vec3
}

func (m *OrientToPosition) Wire(c *wire.Codec) { c.Vec3("position", &m.Position) }

// ToggleSendingPositionUpdates says that the client stops or resumes its position updates, around build mode.
type ToggleSendingPositionUpdates struct {
	SendUpdates bool
}

func (m *ToggleSendingPositionUpdates) Wire(c *wire.Codec) { c.Bit("sendUpdates", &m.SendUpdates) }

// VehicleLockInput holds a car's controls at the given values.
type VehicleLockInput struct {
	LockWheels, LockedPowerslide bool
	LockedX, LockedY             wire.Opt[float32]
}

func (m *VehicleLockInput) Wire(c *wire.Codec) {
	c.Bit("lockWheels", &m.LockWheels)
	c.Bit("lockedPowerslide", &m.LockedPowerslide)
	wire.Default(c, "lockedX", &m.LockedX, 0, c.F32)
	wire.Default(c, "lockedY", &m.LockedY, 0, c.F32)
}

// SetEmotesEnabled says whether the player can use emotes, which taming and racing prevent.
type SetEmotesEnabled struct {
	EnableEmotes bool
}

func (m *SetEmotesEnabled) Wire(c *wire.Codec) { c.Bit("enableEmotes", &m.EnableEmotes) }
