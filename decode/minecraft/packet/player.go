package packet

import "brickshark/decode/wire"

// PlayLogin is the first packet of play. Its plain name is taken by the state.
type PlayLogin struct {
	EntityID         int32
	GameMode         uint8 // plus 8 for hardcore
	Dimension        int8
	Difficulty       uint8
	MaxPlayers       uint8
	LevelType        wire.Text
	ReducedDebugInfo bool
}

func (p *PlayLogin) Wire(c *wire.Codec) {
	c.As(wire.CharacterID).BigI32("entityId", &p.EntityID)
	c.Enum(gameModes).U8("gameMode", &p.GameMode)
	c.Enum(dimensions).I8("dimension", &p.Dimension)
	c.Enum(difficulties).U8("difficulty", &p.Difficulty)
	c.U8("maxPlayers", &p.MaxPlayers)
	text(c, "levelType", &p.LevelType, wire.GameText)
	c.ByteBool("reducedDebugInfo", &p.ReducedDebugInfo)
}

// Respawn follows a death or a change of dimension.
type Respawn struct {
	Dimension  int32
	Difficulty uint8
	Gamemode   uint8
	LevelType  wire.Text
}

func (p *Respawn) Wire(c *wire.Codec) {
	c.Enum(dimensions).BigI32("dimension", &p.Dimension)
	c.Enum(difficulties).U8("difficulty", &p.Difficulty)
	c.Enum(gameModes).U8("gamemode", &p.Gamemode)
	text(c, "levelType", &p.LevelType, wire.GameText)
}

// Position puts the player somewhere.
type Position struct {
	X     float64
	Y     float64 // of the feet
	Z     float64
	Yaw   float32 // in degrees
	Pitch float32
	Flags int8 // from bit 0: x, y, z, yaw and pitch are relative
}

func (p *Position) Wire(c *wire.Codec) {
	c.BigF64("x", &p.X)
	c.BigF64("y", &p.Y)
	c.BigF64("z", &p.Z)
	c.BigF32("yaw", &p.Yaw)
	c.BigF32("pitch", &p.Pitch)
	c.I8("flags", &p.Flags)
}

// UpdateHealth is the player's own health and hunger.
type UpdateHealth struct {
	Health         float32 // 20 is full
	Food           int32
	FoodSaturation float32
}

func (p *UpdateHealth) Wire(c *wire.Codec) {
	c.BigF32("health", &p.Health)
	c.VarInt("food", &p.Food)
	c.BigF32("foodSaturation", &p.FoodSaturation)
}

// Experience is the player's own experience.
type Experience struct {
	ExperienceBar   float32 // from 0 to 1
	Level           int32
	TotalExperience int32
}

func (p *Experience) Wire(c *wire.Codec) {
	c.BigF32("experienceBar", &p.ExperienceBar)
	c.VarInt("level", &p.Level)
	c.VarInt("totalExperience", &p.TotalExperience)
}

// Abilities says what the player may do.
type Abilities struct {
	Flags        int8 // from bit 0: invulnerable, flying, may fly, creative
	FlyingSpeed  float32
	WalkingSpeed float32
}

func (p *Abilities) Wire(c *wire.Codec) {
	c.I8("flags", &p.Flags)
	c.BigF32("flyingSpeed", &p.FlyingSpeed)
	c.BigF32("walkingSpeed", &p.WalkingSpeed)
}

// ClientAbilities is sent when the player starts or stops flying.
type ClientAbilities struct {
	Flags        int8 // as in Abilities
	FlyingSpeed  float32
	WalkingSpeed float32
}

func (p *ClientAbilities) Wire(c *wire.Codec) {
	c.I8("flags", &p.Flags)
	c.BigF32("flyingSpeed", &p.FlyingSpeed)
	c.BigF32("walkingSpeed", &p.WalkingSpeed)
}

// Camera has the player look through an entity's eyes.
type Camera struct {
	CameraID int32
}

func (p *Camera) Wire(c *wire.Codec) {
	entityID(c, "cameraId", &p.CameraID)
}

// The events of a CombatEvent.
const (
	EnterCombat = iota
	EndCombat
	EntityDead
)

// CombatEvent tells of the player's own fights.
type CombatEvent struct {
	Event    int32
	Duration int32 // in ticks
	EntityID int32 // the opponent, or -1
	PlayerID int32
	Message  wire.Text
}

func (p *CombatEvent) Wire(c *wire.Codec) {
	c.Enum(combatEvents).VarInt("event", &p.Event)
	if sent(c, p.Event == EndCombat) {
		c.VarInt("duration", &p.Duration)
		c.As(wire.ObjectID).BigI32("entityId", &p.EntityID)
	}
	if sent(c, p.Event == EntityDead) {
		c.As(wire.CharacterID).VarInt("playerId", &p.PlayerID)
		c.As(wire.ObjectID).BigI32("entityId", &p.EntityID)
		text(c, "message", &p.Message, wire.Typed)
	}
}

// Statistics has the player's counters and achievements.
type Statistics struct {
	Entries []Statistic
}

func (p *Statistics) Wire(c *wire.Codec) {
	list(c, "entries", &p.Entries, wire.CountVar, wire.Struct[Statistic](c))
}

// Statistic is one counter.
type Statistic struct {
	Name  wire.Text
	Value int32
}

func (p *Statistic) Wire(c *wire.Codec) {
	text(c, "name", &p.Name, wire.GameText)
	c.VarInt("value", &p.Value)
}

// ClientFlying is sent in a tick in which the player neither moved nor turned.
type ClientFlying struct {
	OnGround bool
}

func (p *ClientFlying) Wire(c *wire.Codec) {
	c.ByteBool("onGround", &p.OnGround)
}

// ClientPosition is sent in a tick in which the player moved.
type ClientPosition struct {
	X        float64
	Y        float64 // of the feet
	Z        float64
	OnGround bool
}

func (p *ClientPosition) Wire(c *wire.Codec) {
	c.BigF64("x", &p.X)
	c.BigF64("y", &p.Y)
	c.BigF64("z", &p.Z)
	c.ByteBool("onGround", &p.OnGround)
}

// ClientLook is sent in a tick in which the player turned.
type ClientLook struct {
	Yaw      float32 // in degrees: 0 faces +z, and 90 faces -x
	Pitch    float32 // 90 is straight down
	OnGround bool
}

func (p *ClientLook) Wire(c *wire.Codec) {
	c.BigF32("yaw", &p.Yaw)
	c.BigF32("pitch", &p.Pitch)
	c.ByteBool("onGround", &p.OnGround)
}

// ClientPositionLook is ClientPosition and ClientLook in one. It also confirms a Position.
type ClientPositionLook struct {
	X        float64
	Y        float64
	Z        float64
	Yaw      float32
	Pitch    float32
	OnGround bool
}

func (p *ClientPositionLook) Wire(c *wire.Codec) {
	c.BigF64("x", &p.X)
	c.BigF64("y", &p.Y)
	c.BigF64("z", &p.Z)
	c.BigF32("yaw", &p.Yaw)
	c.BigF32("pitch", &p.Pitch)
	c.ByteBool("onGround", &p.OnGround)
}

// The values of a ClientUseEntity's Mouse.
const (
	Interact = iota
	Attack
	InteractAt
)

// ClientUseEntity is a click on an entity.
type ClientUseEntity struct {
	Target int32
	Mouse  int32
	X      float32 // from the entity's position
	Y      float32
	Z      float32
}

func (p *ClientUseEntity) Wire(c *wire.Codec) {
	entityID(c, "target", &p.Target)
	c.Enum(mouseActions).VarInt("mouse", &p.Mouse)
	if sent(c, p.Mouse == InteractAt) {
		c.BigF32("x", &p.X)
		c.BigF32("y", &p.Y)
		c.BigF32("z", &p.Z)
	}
}

// ClientBlockDig is a step of digging, or dropping or releasing the held item.
type ClientBlockDig struct {
	Status   int32
	Location Location
	Face     int8
}

func (p *ClientBlockDig) Wire(c *wire.Codec) {
	c.Enum(digStatuses).VarInt("status", &p.Status)
	location(c, "location", &p.Location)
	c.Enum(faces).I8("face", &p.Face)
}

// ClientBlockPlace is a right click, on a block or in the air.
type ClientBlockPlace struct {
	Location  Location // of the block that was clicked
	Direction int8     // -1 in the air
	HeldItem  Slot
	CursorX   int8 // in 1/16 block
	CursorY   int8
	CursorZ   int8
}

func (p *ClientBlockPlace) Wire(c *wire.Codec) {
	location(c, "location", &p.Location)
	c.Enum(faces).I8("direction", &p.Direction)
	c.Nested("heldItem", &p.HeldItem)
	c.I8("cursorX", &p.CursorX)
	c.I8("cursorY", &p.CursorY)
	c.I8("cursorZ", &p.CursorZ)
}

// ClientArmAnimation is a swing of the arm.
type ClientArmAnimation struct{}

func (*ClientArmAnimation) Wire(*wire.Codec) {}

// ClientEntityAction starts or stops sneaking, sprinting and the like.
type ClientEntityAction struct {
	EntityID  int32
	ActionID  int32
	JumpBoost int32 // of a horse, from 0 to 100
}

func (p *ClientEntityAction) Wire(c *wire.Codec) {
	c.As(wire.CharacterID).VarInt("entityId", &p.EntityID)
	c.Enum(entityActions).VarInt("actionId", &p.ActionID)
	c.VarInt("jumpBoost", &p.JumpBoost)
}

// ClientSteerVehicle is sent in each tick of riding.
type ClientSteerVehicle struct {
	Sideways float32
	Forward  float32
	Jump     uint8 // bit 0 jumps, and bit 1 dismounts
}

func (p *ClientSteerVehicle) Wire(c *wire.Codec) {
	c.BigF32("sideways", &p.Sideways)
	c.BigF32("forward", &p.Forward)
	c.U8("jump", &p.Jump)
}

// ClientClientCommand asks to respawn, or for the statistics.
type ClientClientCommand struct {
	Payload int32
}

func (p *ClientClientCommand) Wire(c *wire.Codec) {
	c.Enum(clientCommands).VarInt("payload", &p.Payload)
}

// ClientSpectate takes a spectator to an entity.
type ClientSpectate struct {
	Target UUID
}

func (p *ClientSpectate) Wire(c *wire.Codec) {
	uuid(c, "target", &p.Target, wire.UUID)
}
