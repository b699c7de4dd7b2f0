package gamemsg

import "brickshark/decode/wire"

func init() {
	register[Die](37, wire.ToClient)
	register[RequestDie](38, wire.ToServer)
	register[Die](38, wire.ToServer)   // REQUEST_DIE as DarkflameServer reads it
	register[None](159, wire.ToServer) // REQUEST_RESURRECT
	register[Resurrect](160, wire.EitherWay)
	register[Smash](537, wire.ToClient)
	register[UnSmash](538, wire.ToClient)
	register[SetPlayerAllowedRespawn](1165, wire.ToClient)
	register[None](1202, wire.ToServer) // REQUEST_SMASH_PLAYER
	register[SetResurrectRestoreValues](1591, wire.ToClient)
}

var killTypes = wire.Sequence("VIOLENT", "SILENT")

// DeathBlow is how an object dies, and at whose hands.
type DeathBlow struct {
	DeathType              wire.Text
	AngleXZ, AngleY, Force float32
	KillType               wire.Opt[uint32]
	KillerID               int64
}

func (m *DeathBlow) Wire(c *wire.Codec) {
	c.Text("deathType", &m.DeathType, wide, wire.GameText)
	c.F32("directionRelative_AngleXZ", &m.AngleXZ)
	c.F32("directionRelative_AngleY", &m.AngleY)
	c.F32("directionRelative_Force", &m.Force)
	wire.Default(c.Enum(killTypes), "killType", &m.KillType, 0, c.U32)
	c.ObjectID("killerID", &m.KillerID)
}

// Die says that an object has been smashed.
type Die struct {
	ClientDeath, SpawnLoot bool
	DeathBlow
	LootOwnerID wire.Opt[int64]
}

func (m *Die) Wire(c *wire.Codec) {
	c.Bit("bClientDeath", &m.ClientDeath)
	c.Bit("bSpawnLoot", &m.SpawnLoot)
	m.DeathBlow.Wire(c)
	wire.Default(c, "lootOwnerID", &m.LootOwnerID, 0, c.ObjectID)
}

// RequestDie asks to smash an object that the client controls, such as a car that has crashed.
type RequestDie struct {
	Unknown bool
	DeathBlow
	LootOwnerID int64
}

func (m *RequestDie) Wire(c *wire.Codec) {
	c.Bit("unknown", &m.Unknown)
	m.DeathBlow.Wire(c)
	c.ObjectID("lootOwnerID", &m.LootOwnerID)
}

// Resurrect brings a smashed player back.
type Resurrect struct {
	Immediately bool
}

func (m *Resurrect) Wire(c *wire.Codec) { c.Bit("bRezImmediately", &m.Immediately) }

// SetResurrectRestoreValues sets the stats that a player comes back with.
type SetResurrectRestoreValues struct {
	Armor, Health, Imagination wire.Opt[int32]
}

func (m *SetResurrectRestoreValues) Wire(c *wire.Codec) {
	wire.Default(c, "iArmorRestore", &m.Armor, -1, c.I32)
	wire.Default(c, "iHealthRestore", &m.Health, -1, c.I32)
	wire.Default(c, "iImaginationRestore", &m.Imagination, -1, c.I32)
}

// SetPlayerAllowedRespawn says whether a smashed player is asked before coming back.
type SetPlayerAllowedRespawn struct {
	DontPromptForRespawn bool
}

func (m *SetPlayerAllowedRespawn) Wire(c *wire.Codec) {
	c.Bit("dontPromptForRespawn", &m.DontPromptForRespawn)
}

// Smash shows an object bursting into bricks, although it stays in the world.
type Smash struct {
	IgnoreObjectVisibility bool
	Force, GhostOpacity    float32
	KillerID               int64
}

func (m *Smash) Wire(c *wire.Codec) {
	c.Bit("bIgnoreObjectVisibility", &m.IgnoreObjectVisibility)
	c.F32("force", &m.Force)
	c.F32("ghostOpacity", &m.GhostOpacity)
	c.ObjectID("killerID", &m.KillerID)
}

// UnSmash puts an object together again after a Smash.
type UnSmash struct {
	BuilderID         wire.Opt[int64]
	Duration, Surplus wire.Opt[float32]
}

func (m *UnSmash) Wire(c *wire.Codec) {
	wire.Default(c, "builderID", &m.BuilderID, 0, c.ObjectID)
	wire.Default(c, "duration", &m.Duration, 3, c.F32)
	// Stock sends the default duration too, after a presence bit of 0.
	if c.Reading() {
		m.Surplus = wire.Opt[float32]{}
	}
	if !m.Duration.Set && c.More(&m.Surplus.Set, 32) {
		c.Framing().F32("surplusDuration", &m.Surplus.Value)
	}
}
