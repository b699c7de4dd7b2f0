package message

import "brickshark/decode/wire"

// Position is a place and a rotation. Z is up, and Origin is in metres from the corner of the cell's landblock.
type Position struct {
	Cell     uint32
	Origin   wire.Vec3
	Rotation wire.Quat
}

func (m *Position) Wire(c *wire.Codec) {
	inHex(c, "landcell", &m.Cell)
	c.Begin("frame")
	c.Vec3("origin", &m.Origin)
	c.QuatW("orientation", &m.Rotation)
	c.End()
}

// Bits of UpdatePosition.Flags. The four from PositionOmitsW up leave out w, x, y and z of the rotation, as zero.
const (
	PositionHasVelocity  = 0x1
	PositionHasPlacement = 0x2
	PositionIsGrounded   = 0x4
	PositionOmitsW       = 0x8
)

// UpdatePosition is the body of UPDATE_POSITION and POSITION_AND_MOVEMENT.
type UpdatePosition struct {
	ObjectID, Flags uint32
	Position        Position
	Velocity        wire.Vec3
	PlacementID     uint32

	InstanceSequence, PositionSequence, TeleportSequence, ForcePositionSequence uint16

	hasMovement bool
	movement    record
}

var rotationParts = [...]string{"wQuat", "xQuat", "yQuat", "zQuat"}

func (m *UpdatePosition) Wire(c *wire.Codec) {
	if c.Reading() {
		m.Position, m.Velocity, m.PlacementID = Position{}, wire.Vec3{}, 0
	}
	objectID(c, "objectId", &m.ObjectID)
	c.Begin("position")
	c.U32("flags", &m.Flags)
	c.Begin("origin")
	inHex(c, "landcell", &m.Position.Cell)
	c.Vec3("location", &m.Position.Origin)
	c.End()
	for i, name := range &rotationParts {
		if m.Flags&(PositionOmitsW<<i) == 0 {
			c.F32(name, &m.Position.Rotation[(i+3)%4])
		}
	}
	c.Rotation("wQuat to zQuat", m.Position.Rotation)
	if has(c, m.Flags, PositionHasVelocity) {
		c.Vec3("velocity", &m.Velocity)
	}
	if has(c, m.Flags, PositionHasPlacement) {
		c.U32("placementId", &m.PlacementID)
	}
	c.U16("objectInstanceSequence", &m.InstanceSequence)
	c.U16("objectPositionSequence", &m.PositionSequence)
	c.U16("objectTeleportSequence", &m.TeleportSequence)
	c.U16("objectForcePositionSequence", &m.ForcePositionSequence)
	c.End()
	if m.hasMovement {
		m.movement.wire(c, "movementData", "MovementData")
	}
}

// Motion gives an object an animation or a destination. It does not say where the object is.
type Motion struct {
	ObjectID         uint32
	InstanceSequence uint16

	movement record
}

func (m *Motion) Wire(c *wire.Codec) {
	objectID(c, "objectId", &m.ObjectID)
	c.U16("objectInstanceSequence", &m.InstanceSequence)
	m.movement.wire(c, "movementData", "MovementData")
}

// VectorUpdate sets an object's velocity and spin.
type VectorUpdate struct {
	ObjectID                         uint32
	Velocity, Omega                  wire.Vec3
	InstanceSequence, VectorSequence uint16
}

func (m *VectorUpdate) Wire(c *wire.Codec) {
	objectID(c, "objectId", &m.ObjectID)
	c.Vec3("velocity", &m.Velocity)
	c.Vec3("omega", &m.Omega)
	c.U16("objectInstanceSequence", &m.InstanceSequence)
	c.U16("objectVectorSequence", &m.VectorSequence)
}

// PlayerTeleport tells a client that its character has entered portal space.
type PlayerTeleport struct {
	TeleportSequence uint16

	padding padding
}

func (m *PlayerTeleport) Wire(c *wire.Codec) {
	c.U16("objectTeleportSequence", &m.TeleportSequence)
	m.padding.align(c)
}
