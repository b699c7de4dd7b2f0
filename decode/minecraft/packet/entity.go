package packet

import (
	"brickshark/decode/minecraft/nbt"
	"brickshark/decode/minecraft/registry"
	"brickshark/decode/wire"
)

// Entity says that an entity did not move.
type Entity struct {
	EntityID int32
}

func (p *Entity) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
}

// RelEntityMove moves an entity by less than four blocks.
type RelEntityMove struct {
	EntityID int32
	DX       int8 // in 1/32 block
	DY       int8
	DZ       int8
	OnGround bool
}

func (p *RelEntityMove) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.I8("dX", &p.DX)
	c.I8("dY", &p.DY)
	c.I8("dZ", &p.DZ)
	c.ByteBool("onGround", &p.OnGround)
}

// EntityLook turns an entity.
type EntityLook struct {
	EntityID int32
	Yaw      int8 // in 1/256 turn
	Pitch    int8
	OnGround bool
}

func (p *EntityLook) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.I8("yaw", &p.Yaw)
	c.I8("pitch", &p.Pitch)
	c.ByteBool("onGround", &p.OnGround)
}

// EntityMoveLook is RelEntityMove and EntityLook in one.
type EntityMoveLook struct {
	EntityID int32
	DX       int8
	DY       int8
	DZ       int8
	Yaw      int8
	Pitch    int8
	OnGround bool
}

func (p *EntityMoveLook) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.I8("dX", &p.DX)
	c.I8("dY", &p.DY)
	c.I8("dZ", &p.DZ)
	c.I8("yaw", &p.Yaw)
	c.I8("pitch", &p.Pitch)
	c.ByteBool("onGround", &p.OnGround)
}

// EntityTeleport gives an entity's whole position.
type EntityTeleport struct {
	EntityID int32
	X        int32 // in 1/32 block
	Y        int32
	Z        int32
	Yaw      int8
	Pitch    int8
	OnGround bool
}

func (p *EntityTeleport) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.BigI32("x", &p.X)
	c.BigI32("y", &p.Y)
	c.BigI32("z", &p.Z)
	c.I8("yaw", &p.Yaw)
	c.I8("pitch", &p.Pitch)
	c.ByteBool("onGround", &p.OnGround)
}

// EntityHeadRotation turns an entity's head.
type EntityHeadRotation struct {
	EntityID int32
	HeadYaw  int8
}

func (p *EntityHeadRotation) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.I8("headYaw", &p.HeadYaw)
}

// EntityVelocity pushes an entity.
type EntityVelocity struct {
	EntityID int32
	Velocity Velocity
}

func (p *EntityVelocity) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.Nested("velocity", &p.Velocity)
}

// EntityEquipment is what an entity holds or wears in one place.
type EntityEquipment struct {
	EntityID int32
	Slot     int16
	Item     Slot
}

func (p *EntityEquipment) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.Enum(equipmentSlots).BigI16("slot", &p.Slot)
	c.Nested("item", &p.Item)
}

// Bed lays a player in a bed.
type Bed struct {
	EntityID int32
	Location Location
}

func (p *Bed) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	location(c, "location", &p.Location)
}

// Animation shows a swing, a hit or the like.
type Animation struct {
	EntityID  int32
	Animation uint8
}

func (p *Animation) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.Enum(animations).U8("animation", &p.Animation)
}

// EntityStatus shows something that happens to an entity, such as being hurt.
type EntityStatus struct {
	EntityID     int32
	EntityStatus int8
}

func (p *EntityStatus) Wire(c *wire.Codec) {
	c.As(wire.ObjectID).BigI32("entityId", &p.EntityID)
	c.Enum(entityStatuses).I8("entityStatus", &p.EntityStatus)
}

// AttachEntity puts an entity in a vehicle or on a lead.
type AttachEntity struct {
	EntityID  int32
	VehicleID int32 // -1 lets it go
	Leash     bool
}

func (p *AttachEntity) Wire(c *wire.Codec) {
	c.As(wire.ObjectID).BigI32("entityId", &p.EntityID)
	c.As(wire.ObjectID).BigI32("vehicleId", &p.VehicleID)
	c.ByteBool("leash", &p.Leash)
}

// EntityMetadata changes properties of an entity.
type EntityMetadata struct {
	EntityID int32
	Metadata Metadata
}

func (p *EntityMetadata) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	metadata(c, "metadata", &p.Metadata)
}

// EntityEffect gives an entity the effect of a potion.
type EntityEffect struct {
	EntityID      int32
	EffectID      int8
	Amplifier     int8
	Duration      int32 // in ticks
	HideParticles bool
}

func (p *EntityEffect) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.I8("effectId", &p.EffectID)
	label(c, registry.Effect)
	c.I8("amplifier", &p.Amplifier)
	c.VarInt("duration", &p.Duration)
	c.ByteBool("hideParticles", &p.HideParticles)
}

// RemoveEntityEffect ends an EntityEffect.
type RemoveEntityEffect struct {
	EntityID int32
	EffectID int8
}

func (p *RemoveEntityEffect) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	c.I8("effectId", &p.EffectID)
	label(c, registry.Effect)
}

// UpdateAttributes sets an entity's speed, greatest health and the like.
type UpdateAttributes struct {
	EntityID   int32
	Properties []Attribute
}

func (p *UpdateAttributes) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	list(c, "properties", &p.Properties, wire.CountBig32, wire.Struct[Attribute](c))
}

// Attribute is a base value and what changes it.
type Attribute struct {
	Key       wire.Text
	Value     float64
	Modifiers []AttributeModifier
}

func (p *Attribute) Wire(c *wire.Codec) {
	text(c, "key", &p.Key, wire.GameText)
	c.BigF64("value", &p.Value)
	list(c, "modifiers", &p.Modifiers, wire.CountVar, wire.Struct[AttributeModifier](c))
}

// AttributeModifier changes an attribute.
type AttributeModifier struct {
	UUID      UUID // names the cause, such as sprinting, and never a player
	Amount    float64
	Operation int8
}

func (p *AttributeModifier) Wire(c *wire.Codec) {
	uuid(c, "uuid", &p.UUID, wire.Plain)
	c.BigF64("amount", &p.Amount)
	c.Enum(modifierOperations).I8("operation", &p.Operation)
}

// UpdateEntityNBT gives the client an entity's tags.
type UpdateEntityNBT struct {
	EntityID int32
	Tag      *nbt.Tag
}

func (p *UpdateEntityNBT) Wire(c *wire.Codec) {
	entityID(c, "entityId", &p.EntityID)
	nbt.Field(c, "tag", &p.Tag)
}
