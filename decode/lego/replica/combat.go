package replica

import "brickshark/decode/wire"

// DestroyableData is health, armor and imagination.
type DestroyableData struct {
	Immunities wire.Opt[Immunities]

	HasStats                             bool
	Health, Armor, Imagination, Absorbed int32
	MaxHealth, MaxArmor, MaxImagination  float32
	Immune, GMImmune, Shielded           bool
	ActualMax                            [3]float32
	Factions                             []int32
	Smashable, Dead, Smashed, Modular    bool
	ExplodeFactor                        wire.Opt[float32]

	OnThreatList wire.Opt[bool]
}

func (d *DestroyableData) wire(c *wire.Codec, constructing bool) {
	if constructing {
		wire.Optional(c, "immuneToCounts", &d.Immunities, wire.Struct[Immunities](c))
	}
	if c.Flag("hasStats", &d.HasStats) {
		d.wireStats(c, constructing)
	}
	wire.Optional(c, "onThreatList", &d.OnThreatList, c.Boolean)
}

func (d *DestroyableData) wireStats(c *wire.Codec, constructing bool) {
	c.I32("health", &d.Health)
	c.F32("maxHealth", &d.MaxHealth)
	c.I32("armor", &d.Armor)
	c.F32("maxArmor", &d.MaxArmor)
	c.I32("imagination", &d.Imagination)
	c.F32("maxImagination", &d.MaxImagination)
	c.I32("damageAbsorptionPoints", &d.Absorbed)
	c.Bit("immune", &d.Immune)
	c.Bit("gmImmune", &d.GMImmune)
	c.Bit("shielded", &d.Shielded)
	c.F32("actualMaxHealth", &d.ActualMax[0])
	c.F32("actualMaxArmor", &d.ActualMax[1])
	c.F32("actualMaxImagination", &d.ActualMax[2])
	wire.List(c, "factions", &d.Factions, wire.Count32, c.I32)
	c.Bit("smashable", &d.Smashable)
	if !constructing {
		return
	}
	c.Bit("dead", &d.Dead)
	c.Bit("smashed", &d.Smashed)
	if d.Smashable {
		c.Bit("moduleAssembly", &d.Modular)
		wire.Optional(c, "explodeFactor", &d.ExplodeFactor, c.F32)
	}
}

// Immunities counts the sources of each immunity.
type Immunities [9]uint32

func (counts *Immunities) Wire(c *wire.Codec) {
	for i, name := range [...]string{
		"basicAttack", "damageOverTime", "knockback", "interrupt", "speed", "imaginationGain", "imaginationLoss",
		"quickbuildInterrupt", "pullToPoint",
	} {
		c.U32(name, &counts[i])
	}
}

// BuffData is the buffs on an object, and those it is immune to.
type BuffData struct {
	Buffs, Immunities wire.Opt[[]ActiveBuff]
}

func (d *BuffData) wire(c *wire.Codec) {
	wire.Optional(c, "buffs", &d.Buffs, wire.ListOf(c, wire.Count32, wire.Struct[ActiveBuff](c)))
	wire.Optional(c, "immunities", &d.Immunities, wire.ListOf(c, wire.Count32, wire.Struct[ActiveBuff](c)))
}

// ActiveBuff is one buff or immunity.
type ActiveBuff struct {
	ID, References          uint32
	TimeMs                  wire.Opt[uint32]
	CancelOn                [8]bool
	ByTeammate, OnTeammates bool
	Source                  int64
}

func (b *ActiveBuff) Wire(c *wire.Codec) {
	c.U32("id", &b.ID)
	wire.Optional(c.As(wire.Clock), "timeMs", &b.TimeMs, c.U32)
	for i, name := range [...]string{
		"cancelOnDeath", "cancelOnZone", "cancelOnDamaged", "cancelOnRemoveBuff", "cancelOnUi", "cancelOnLogout",
		"cancelOnUnequip", "cancelOnDamageAbsorbRanOut",
	} {
		c.Bit(name, &b.CancelOn[i])
	}
	c.Bit("addedByTeammate", &b.ByTeammate)
	c.Bit("applyOnTeammates", &b.OnTeammates)
	if b.ByTeammate {
		c.ObjectID("source", &b.Source)
	}
	c.U32("refCount", &b.References)
}

// SkillData is the skills that were under way when the object came into view.
type SkillData struct {
	InProgress wire.Opt[[]Cast]
}

func (d *SkillData) wire(c *wire.Codec) {
	wire.Optional(c, "skillsInProgress", &d.InProgress, wire.ListOf(c, wire.Count32, wire.Struct[Cast](c)))
}

// Cast is one skill under way.
type Cast struct {
	Handle, Skill, CastType, CancelType uint32
	Steps                               []CastStep
}

func (s *Cast) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("skillUID", &s.Handle)
	c.U32("skillID", &s.Skill)
	c.U32("castType", &s.CastType)
	c.U32("cancelType", &s.CancelType)
	wire.List(c, "behaviors", &s.Steps, wire.Count32, wire.Struct[CastStep](c))
}

// CastStep is a behavior that a Cast is waiting on.
type CastStep struct {
	Handle, Action, WaitMs, Template uint32
	Caster, Originator, Target       int64
	UsedMouse                        bool
	Cooldown, ChargeTime, Cost       float32
}

func (s *CastStep) Wire(c *wire.Codec) {
	c.As(wire.Handle).U32("behaviorHandle", &s.Handle)
	c.U32("action", &s.Action)
	c.As(wire.Clock).U32("waitTimeMs", &s.WaitMs)
	c.U32("templateID", &s.Template)
	c.ObjectID("caster", &s.Caster)
	c.ObjectID("originator", &s.Originator)
	c.ObjectID("target", &s.Target)
	c.Bit("usedMouse", &s.UsedMouse)
	c.F32("cooldown", &s.Cooldown)
	c.F32("chargeTime", &s.ChargeTime)
	c.F32("imaginationCost", &s.Cost)
}

// CombatAIData is what an enemy is doing, and to whom.
type CombatAIData struct {
	Changed bool
	State   uint32
	Target  int64
}

var combatStates = wire.Sequence("idle", "aggro", "returning to tether", "spawn", "dead")

func (d *CombatAIData) wire(c *wire.Codec) {
	if c.Flag("changed", &d.Changed) {
		c.Labelled(combatStates).U32("state", &d.State)
		c.ObjectID("target", &d.Target)
	}
}
