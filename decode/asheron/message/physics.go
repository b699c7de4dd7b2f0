package message

import "brickshark/decode/wire"

// The bits of Physics.Flags for its exported fields.
const (
	PhysicsHasParent   = 0x20
	PhysicsHasScale    = 0x80
	PhysicsHasPosition = 0x8000

	physicsHasMovement       = 0x10000
	physicsHasAnimationFrame = 0x20000
)

// Physics is where an object is and how it moves. A field that Flags leaves out is zero, but Scale is 1.
type Physics struct {
	Flags, State             uint32
	Position                 Position
	ParentID, ParentLocation uint32
	Scale                    float32

	PositionSequence, MovementSequence, StateSequence, VectorSequence, TeleportSequence uint16
	ServerControlSequence, ForcePositionSequence, VisualDescSequence, InstanceSequence  uint16

	movement                      movementBuffer
	animationFrame                uint32
	resources, children, dynamics record
	padding                       padding
}

func (m *Physics) Wire(c *wire.Codec) {
	if c.Reading() {
		m.Position, m.ParentID, m.ParentLocation, m.Scale = Position{}, 0, 0, 1
	}
	c.U32("flags", &m.Flags)
	c.U32("state", &m.State)
	if has(c, m.Flags, physicsHasMovement) {
		m.movement.wire(c)
	}
	if listing(c) || m.Flags&(physicsHasMovement|physicsHasAnimationFrame) == physicsHasAnimationFrame {
		c.U32("animationFrame", &m.animationFrame)
	}
	if has(c, m.Flags, PhysicsHasPosition) {
		c.Nested("position", &m.Position)
	}
	m.resources.wireFlagged(c, "PhysicsResources", m.Flags)
	if has(c, m.Flags, PhysicsHasParent) {
		objectID(c, "parentId", &m.ParentID)
		c.U32("parentLocation", &m.ParentLocation)
	}
	m.children.wireFlagged(c, "PhysicsChildren", m.Flags)
	if has(c, m.Flags, PhysicsHasScale) {
		c.F32("scale", &m.Scale)
	}
	m.dynamics.wireFlagged(c, "PhysicsDynamics", m.Flags)
	c.U16("objectPositionSequence", &m.PositionSequence)
	c.U16("objectMovementSequence", &m.MovementSequence)
	c.U16("objectStateSequence", &m.StateSequence)
	c.U16("objectVectorSequence", &m.VectorSequence)
	c.U16("objectTeleportSequence", &m.TeleportSequence)
	c.U16("objectServerControlSequence", &m.ServerControlSequence)
	c.U16("objectForcePositionSequence", &m.ForcePositionSequence)
	c.U16("objectVisualDescSequence", &m.VisualDescSequence)
	c.U16("objectInstanceSequence", &m.InstanceSequence)
	m.padding.align(c)
}

// movementBuffer is a movement behind its size in bytes. It is read as fields because it can name a target.
type movementBuffer struct {
	size, autonomous uint32
	movement         record
	surplus          []byte
}

func (m *movementBuffer) wire(c *wire.Codec) {
	const name = "movementBuffer"
	c.Framing().U32("movementSize", &m.size)
	if m.size == 0 && !listing(c) || !countFits(c, name, m.size) {
		return
	}
	start := c.Pos()
	m.movement.wire(c, name, "Movement")
	surplus := len(m.surplus)
	if c.Reading() {
		m.surplus, surplus = nil, int(m.size)-(c.Pos()-start)/8
	}
	if surplus < 0 {
		c.Fail(name, "the movement is longer than its size")
	} else if surplus > 0 || listing(c) {
		c.Bytes("movementSurplus", &m.surplus, surplus, wire.Junk)
	}
	boolean(c, "autonomous", &m.autonomous)
}
