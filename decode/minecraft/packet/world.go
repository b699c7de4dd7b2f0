package packet

import (
	"brickshark/decode/minecraft/registry"
	"brickshark/decode/wire"
)

// UpdateTime is sent once a second.
type UpdateTime struct {
	Age  int64 // of the world, in ticks
	Time int64 // of day, in ticks; negative if the sun stands still
}

func (p *UpdateTime) Wire(c *wire.Codec) {
	c.As(wire.Clock).BigI64("age", &p.Age)
	c.As(wire.Clock).BigI64("time", &p.Time)
}

// SpawnPosition is where a compass points.
type SpawnPosition struct {
	Location Location
}

func (p *SpawnPosition) Wire(c *wire.Codec) {
	location(c, "location", &p.Location)
}

// Difficulty is the server's difficulty.
type Difficulty struct {
	Difficulty uint8
}

func (p *Difficulty) Wire(c *wire.Codec) {
	c.Enum(difficulties).U8("difficulty", &p.Difficulty)
}

// GameStateChange changes the weather or the game mode, among others.
type GameStateChange struct {
	Reason   uint8
	GameMode float32 // the value, whatever the reason
}

func (p *GameStateChange) Wire(c *wire.Codec) {
	c.Enum(gameStates).U8("reason", &p.Reason)
	c.BigF32("gameMode", &p.GameMode)
}

// WorldEvent is a sound or particles that the client knows by number.
type WorldEvent struct {
	EffectID int32
	Location Location
	Data     int32
	Global   bool
}

func (p *WorldEvent) Wire(c *wire.Codec) {
	c.Enum(worldEvents).BigI32("effectId", &p.EffectID)
	location(c, "location", &p.Location)
	c.BigI32("data", &p.Data)
	c.ByteBool("global", &p.Global)
}

// NamedSoundEffect plays a sound.
type NamedSoundEffect struct {
	SoundName wire.Text
	X         int32 // in 1/8 block
	Y         int32
	Z         int32
	Volume    float32
	Pitch     uint8 // 63 is normal
}

func (p *NamedSoundEffect) Wire(c *wire.Codec) {
	text(c, "soundName", &p.SoundName, wire.GameText)
	c.BigI32("x", &p.X)
	c.BigI32("y", &p.Y)
	c.BigI32("z", &p.Z)
	c.BigF32("volume", &p.Volume)
	c.U8("pitch", &p.Pitch)
}

// WorldParticles shows particles.
type WorldParticles struct {
	ParticleID   int32
	LongDistance bool
	X            float32
	Y            float32
	Z            float32
	OffsetX      float32
	OffsetY      float32
	OffsetZ      float32
	ParticleData float32
	Particles    int32
	Data         [2]int32 // an item's ID and damage, or a block's state, for the particles that are made of one
}

func (p *WorldParticles) Wire(c *wire.Codec) {
	c.BigI32("particleId", &p.ParticleID)
	label(c, registry.Particle)
	c.ByteBool("longDistance", &p.LongDistance)
	c.BigF32("x", &p.X)
	c.BigF32("y", &p.Y)
	c.BigF32("z", &p.Z)
	c.BigF32("offsetX", &p.OffsetX)
	c.BigF32("offsetY", &p.OffsetY)
	c.BigF32("offsetZ", &p.OffsetZ)
	c.BigF32("particleData", &p.ParticleData)
	c.BigI32("particles", &p.Particles)
	switch id := p.ParticleID; {
	case sent(c, id == itemCrack):
		wire.Each(c, "data", p.Data[:], c.VarInt)
	case id == blockCrack, id == blockDust:
		wire.Each(c, "data", p.Data[:1], c.VarInt)
	}
}

const itemCrack, blockCrack, blockDust = 36, 37, 38

// The actions of a WorldBorder.
const (
	BorderSetSize = iota
	BorderLerpSize
	BorderSetCenter
	BorderInitialize
	BorderSetWarningTime
	BorderSetWarningBlocks
)

// WorldBorder moves the edge of the world.
type WorldBorder struct {
	Action         int32
	Radius         float64 // despite its name, the whole width
	X              float64
	Z              float64
	OldRadius      float64
	NewRadius      float64
	Speed          int64 // milliseconds until the new size is reached
	PortalBoundary int32
	WarningTime    int32 // in seconds
	WarningBlocks  int32
}

func (p *WorldBorder) Wire(c *wire.Codec) {
	c.Enum(borderActions).VarInt("action", &p.Action)
	all := sent(c, p.Action == BorderInitialize)
	if sent(c, p.Action == BorderSetSize) {
		c.BigF64("radius", &p.Radius)
	}
	if all || p.Action == BorderSetCenter {
		c.BigF64("x", &p.X)
		c.BigF64("z", &p.Z)
	}
	if all || p.Action == BorderLerpSize {
		c.BigF64("old_radius", &p.OldRadius)
		c.BigF64("new_radius", &p.NewRadius)
		c.VarLong("speed", &p.Speed)
	}
	if all {
		c.VarInt("portalBoundary", &p.PortalBoundary)
	}
	if all || p.Action == BorderSetWarningTime {
		c.VarInt("warning_time", &p.WarningTime)
	}
	if all || p.Action == BorderSetWarningBlocks {
		c.VarInt("warning_blocks", &p.WarningBlocks)
	}
}

// Map draws on a map item.
type Map struct {
	ItemDamage int32 // the map's number
	Scale      int8
	Icons      []MapIcon
	Columns    int8 // of pixels, unsigned: -128 is the full width
	Rows       int8
	X          int8
	Y          int8
	Data       []byte
}

func (p *Map) Wire(c *wire.Codec) {
	c.VarInt("itemDamage", &p.ItemDamage)
	c.I8("scale", &p.Scale)
	list(c, "icons", &p.Icons, wire.CountVar, wire.Struct[MapIcon](c))
	c.I8("columns", &p.Columns)
	if sent(c, p.Columns != 0) {
		c.I8("rows", &p.Rows)
		c.I8("x", &p.X)
		c.I8("y", &p.Y)
		countedBulkBytes(c, "data", &p.Data, wire.Junk) // a picture that players can draw
	}
}

// MapIcon is a marker on a map.
type MapIcon struct {
	DirectionAndType int8
	X                int8
	Z                int8
}

func (p *MapIcon) Wire(c *wire.Codec) {
	c.I8("directionAndType", &p.DirectionAndType)
	c.I8("x", &p.X)
	c.I8("z", &p.Z)
}
