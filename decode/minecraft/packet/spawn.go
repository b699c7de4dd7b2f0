package packet

import (
	"brickshark/decode/minecraft/registry"
	"brickshark/decode/wire"
)

// NamedEntitySpawn brings another player into view. A PlayerInfo has given the name before.
type NamedEntitySpawn struct {
	EntityID    int32
	PlayerUUID  UUID
	X           int32 // in 1/32 block, as every entity's position is
	Y           int32
	Z           int32
	Yaw         int8 // in 1/256 turn, as every entity's angles are
	Pitch       int8
	CurrentItem int16 // 0 for none
	Metadata    Metadata
}

func (p *NamedEntitySpawn) Wire(c *wire.Codec) {
	c.As(wire.CharacterID).VarInt("entityId", &p.EntityID)
	uuid(c, "playerUUID", &p.PlayerUUID, wire.UUID)
	c.BigI32("x", &p.X)
	c.BigI32("y", &p.Y)
	c.BigI32("z", &p.Z)
	c.I8("yaw", &p.Yaw)
	c.I8("pitch", &p.Pitch)
	c.BigI16("currentItem", &p.CurrentItem)
	if p.CurrentItem != 0 {
		label(c, itemNameOf)
	}
	metadata(c, "metadata", &p.Metadata)
}

// SpawnEntity brings an object into view, such as a dropped item, an arrow or a boat.
type SpawnEntity struct {
	EntityID   int32
	Type       int8
	X          int32
	Y          int32
	Z          int32
	Pitch      int8
	Yaw        int8
	ObjectData int32 // depends on the type: a falling block's state, or who shot an arrow
	Velocity   Velocity
}

func (p *SpawnEntity) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.I8("type", &p.Type)
	label(c, registry.Object)
	c.BigI32("x", &p.X)
	c.BigI32("y", &p.Y)
	c.BigI32("z", &p.Z)
	c.I8("pitch", &p.Pitch)
	c.I8("yaw", &p.Yaw)
	c.BigI32("objectData", &p.ObjectData)
	if sent(c, p.ObjectData != 0) {
		c.Nested("velocity", &p.Velocity)
	}
}

// SpawnEntityLiving brings a mob into view.
type SpawnEntityLiving struct {
	EntityID  int32
	Type      uint8
	X         int32
	Y         int32
	Z         int32
	Yaw       int8
	Pitch     int8
	HeadPitch int8 // despite its name, the yaw of the head
	Velocity  Velocity
	Metadata  Metadata
}

func (p *SpawnEntityLiving) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.U8("type", &p.Type)
	label(c, registry.Mob)
	c.BigI32("x", &p.X)
	c.BigI32("y", &p.Y)
	c.BigI32("z", &p.Z)
	c.I8("yaw", &p.Yaw)
	c.I8("pitch", &p.Pitch)
	c.I8("headPitch", &p.HeadPitch)
	c.Nested("velocity", &p.Velocity)
	metadata(c, "metadata", &p.Metadata)
}

// SpawnEntityPainting brings a painting into view.
type SpawnEntityPainting struct {
	EntityID  int32
	Title     wire.Text
	Location  Location
	Direction uint8
}

func (p *SpawnEntityPainting) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	text(c, "title", &p.Title, wire.GameText)
	location(c, "location", &p.Location)
	c.Enum(paintingDirections).U8("direction", &p.Direction)
}

// SpawnEntityExperienceOrb brings an orb into view.
type SpawnEntityExperienceOrb struct {
	EntityID int32
	X        int32
	Y        int32
	Z        int32
	Count    int16
}

func (p *SpawnEntityExperienceOrb) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.BigI32("x", &p.X)
	c.BigI32("y", &p.Y)
	c.BigI32("z", &p.Z)
	c.BigI16("count", &p.Count)
}

// SpawnEntityWeather is a bolt of lightning.
type SpawnEntityWeather struct {
	EntityID int32
	Type     int8
	X        int32
	Y        int32
	Z        int32
}

func (p *SpawnEntityWeather) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.I8("type", &p.Type)
	c.BigI32("x", &p.X)
	c.BigI32("y", &p.Y)
	c.BigI32("z", &p.Z)
}

// EntityDestroy takes entities out of view.
type EntityDestroy struct {
	EntityIDs []int32
}

func (p *EntityDestroy) Wire(c *wire.Codec) {
	list(c, "entityIds", &p.EntityIDs, wire.CountVar, func(name string, id *int32) { entityID(c, name, id) })
}

// Collect shows an item or an orb being picked up.
type Collect struct {
	CollectedEntityID int32
	CollectorEntityID int32
}

func (p *Collect) Wire(c *wire.Codec) {
	entityID(c, "collectedEntityId", &p.CollectedEntityID)
	entityID(c, "collectorEntityId", &p.CollectorEntityID)
}
