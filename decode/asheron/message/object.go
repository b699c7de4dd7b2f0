package message

import "brickshark/decode/wire"

// Object is the body of CREATE_OBJECT and UPDATE_OBJECT.
type Object struct {
	ObjectID uint32
	Physics  Physics
	Weenie   Weenie

	appearance record
	isUpdate   bool
}

func (m *Object) Wire(c *wire.Codec) {
	appearance, physics, weenie := "objectDescription", "physicsDescription", "weenieDescription"
	if m.isUpdate {
		appearance, physics, weenie = "objectDesc", "physicsDesc", "weenieDesc"
	}
	objectID(c, "objectId", &m.ObjectID)
	m.appearance.wire(c, appearance, "Appearance")
	c.Nested(physics, &m.Physics)
	c.Nested(weenie, &m.Weenie)
}

// DeleteObject removes an object.
type DeleteObject struct {
	ObjectID         uint32
	InstanceSequence uint16

	padding padding
}

func (m *DeleteObject) Wire(c *wire.Codec) {
	objectID(c, "objectId", &m.ObjectID)
	c.U16("objectInstanceSequence", &m.InstanceSequence)
	m.padding.align(c)
}

// ParentEvent attaches one object to another, such as a weapon to a hand.
type ParentEvent struct {
	ParentID, ChildID, Location, Placement  uint32
	InstanceSequence, ChildPositionSequence uint16
}

func (m *ParentEvent) Wire(c *wire.Codec) {
	objectID(c, "parentId", &m.ParentID)
	objectID(c, "childId", &m.ChildID)
	c.U32("location", &m.Location)
	c.U32("placement", &m.Placement)
	c.U16("objectInstanceSequence", &m.InstanceSequence)
	c.U16("childPositionSequence", &m.ChildPositionSequence)
}

// PickupEvent takes an object out of the scene.
type PickupEvent struct {
	ObjectID                           uint32
	InstanceSequence, PositionSequence uint16
}

func (m *PickupEvent) Wire(c *wire.Codec) {
	objectID(c, "objectId", &m.ObjectID)
	c.U16("objectInstanceSequence", &m.InstanceSequence)
	c.U16("objectPositionSequence", &m.PositionSequence)
}
