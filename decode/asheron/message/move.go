package message

import "brickshark/decode/wire"

// ClientSequences are the counters of its own character that a client has last seen.
type ClientSequences struct {
	InstanceSequence, ServerControlSequence, TeleportSequence, ForcePositionSequence uint16
}

func (m *ClientSequences) wireSequences(c *wire.Codec) {
	c.U16("objectInstanceSequence", &m.InstanceSequence)
	c.U16("objectServerControlSequence", &m.ServerControlSequence)
	c.U16("objectTeleportSequence", &m.TeleportSequence)
	c.U16("objectForcePositionSequence", &m.ForcePositionSequence)
}

// Move is the body of AUTONOMOUS_POSITION and MOVE_TO_STATE, in which a client says where its character is.
type Move struct {
	Position Position
	ClientSequences
	Contact uint8 // bit 0: on the ground

	hasMotion bool
	motion    record
	padding   padding
}

// SetRunning makes a MOVE_TO_STATE say that the character runs forward out of combat, or else that it stands.
func (m *Move) SetRunning(running bool) {
	const hasHoldKey, hasStyle, hasForwardCommand, hasForwardHoldKey = 0x1, 0x2, 0x4, 0x8
	const run, nonCombat, walkForward = 2, 0x8000003D, 0x45000005
	m.motion.words = []uint32{hasHoldKey | hasStyle, run, nonCombat}
	if running {
		m.motion.words = []uint32{hasHoldKey | hasStyle | hasForwardCommand | hasForwardHoldKey, run, nonCombat, walkForward, run}
	}
}

func (m *Move) Wire(c *wire.Codec) {
	if m.hasMotion {
		c.Begin("moveToState")
		m.motion.wire(c, "rawMotionState", "RawMotion")
	} else {
		c.Begin("position")
	}
	c.Nested("position", &m.Position)
	m.wireSequences(c)
	c.U8("contact", &m.Contact)
	m.padding.align(c)
	c.End()
}

// Jump comes in two forms. The game's client sends its position; ACE expects none, and two more words at the end.
type Jump struct {
	Extent      float32
	Velocity    wire.Vec3
	HasPosition bool
	Position    Position
	ClientSequences

	hasTail           bool
	objectID, spellID uint32
}

func (m *Jump) Wire(c *wire.Codec) {
	if c.Reading() {
		*m = Jump{}
	}
	c.Begin("jump")
	c.F32("extent", &m.Extent)
	c.Vec3("velocity", &m.Velocity)
	if c.More(&m.HasPosition, 8*(32+8)) || listing(c) {
		c.Nested("position", &m.Position)
	}
	m.wireSequences(c)
	c.End()
	if c.More(&m.hasTail, 8*8) || listing(c) {
		objectID(c, "objectId", &m.objectID)
		c.U32("spellId", &m.spellID)
	}
}
