package gamemsg

import "brickshark/decode/wire"

func init() {
	register[AddSkill](127, wire.ToClient)
	register[SkillChoice](124, wire.ToServer)  // SELECT_SKILL
	register[SkillChoice](128, wire.EitherWay) // REMOVE_SKILL
	register[UseSkillSet](1762, wire.ToClient)
	register[StartSkill](119, wire.ToServer)
	register[EchoStartSkill](118, wire.ToClient)
	register[SyncSkill](1145, wire.ToServer)
	register[SyncSkill](1144, wire.ToClient) // ECHO_SYNC_SKILL
	register[VerifyAck](121, wire.ToServer)
	register[UncastSkill](1206, wire.ToClient)
	register[CasterDead](120, wire.ToServer)
	register[RequestServerProjectileImpact](1148, wire.ToServer)
	register[DoClientProjectileImpact](1151, wire.ToClient)
}

var skillSlots = wire.Names{-1: "Invalid", 0: "Primary", 1: "Offhand", 2: "Neck", 3: "Head", 4: "Consumable"}

// AddSkill gives the player a skill.
type AddSkill struct {
	AICombatWeight wire.Opt[int32]
	FromSkillSet   bool
	CastType       wire.Opt[int32]
	TimeSecs       wire.Opt[float32]
	TimesCanCast   wire.Opt[int32]
	SkillID        int32
	SlotID         wire.Opt[int32] // upstream's JSON leaves it out
	Temporary      bool
}

func (m *AddSkill) Wire(c *wire.Codec) {
	wire.Default(c, "AICombatWeight", &m.AICombatWeight, 0, c.I32)
	c.Bit("bFromSkillSet", &m.FromSkillSet)
	wire.Default(c, "castType", &m.CastType, 0, c.I32)
	wire.Default(c, "fTimeSecs", &m.TimeSecs, -1, c.F32)
	wire.Default(c, "iTimesCanCast", &m.TimesCanCast, -1, c.I32)
	c.I32("skillID", &m.SkillID)
	wire.Default(c.Enum(skillSlots), "slotID", &m.SlotID, -1, c.I32)
	c.Bit("temporary", &m.Temporary)
}

// SkillChoice names the skill that the player selects or loses.
type SkillChoice struct {
	FromSkillSet bool
	SkillID      int32
}

func (m *SkillChoice) Wire(c *wire.Codec) {
	c.Bit("bFromSkillSet", &m.FromSkillSet)
	c.I32("skillID", &m.SkillID)
}

// UseSkillSet swaps a set of skills in or out, such as those of a mount.
type UseSkillSet struct {
	Remove      bool
	PossessedID wire.Opt[int64]
	SetID       wire.Opt[int32]
}

func (m *UseSkillSet) Wire(c *wire.Codec) {
	c.Bit("bRemove", &m.Remove)
	wire.Default(c, "possessedId", &m.PossessedID, 0, c.ObjectID)
	wire.Default(c, "setId", &m.SetID, -1, c.I32)
}

// StartSkill says that the player has cast a skill.
type StartSkill struct {
	UsedMouse        bool
	ConsumableItemID wire.Opt[int64]
	SkillCast
}

func (m *StartSkill) Wire(c *wire.Codec) {
	c.Bit("bUsedMouse", &m.UsedMouse)
	wire.Default(c, "consumableItemID", &m.ConsumableItemID, 0, c.StoredID)
	m.SkillCast.Wire(c)
}

// EchoStartSkill has a client play a skill that someone else cast.
type EchoStartSkill struct {
	UsedMouse bool
	SkillCast
}

func (m *EchoStartSkill) Wire(c *wire.Codec) {
	c.Bit("bUsedMouse", &m.UsedMouse)
	m.SkillCast.Wire(c)
}

// SkillCast is how StartSkill and its echo end.
type SkillCast struct {
	CasterLatency      wire.Opt[float32]
	CastType           wire.Opt[int32]
	LastClicked        wire.Opt[wire.Vec3]
	OriginatorID       int64 // always sent, despite its key
	TargetID           wire.Opt[int64]
	OriginatorRotation wire.Opt[wire.Quat]
	Stream             []byte
	SkillID            int32
	SkillHandle        wire.Opt[uint32]
}

func (m *SkillCast) Wire(c *wire.Codec) {
	wire.Default(c, "fCasterLatency", &m.CasterLatency, 0, c.F32)
	wire.Default(c, "iCastType", &m.CastType, 0, c.I32)
	wire.Default(c, "lastClickedPosit", &m.LastClicked, wire.Vec3{}, c.Vec3)
	c.ObjectID("optionalOriginatorID", &m.OriginatorID)
	wire.Default(c, "optionalTargetID", &m.TargetID, 0, c.ObjectID)
	wire.Default(c, "originatorRot", &m.OriginatorRotation, wire.Identity, c.QuatW)
	c.Blob("sBitStream", &m.Stream, wire.Count32, wire.SkillStream)
	c.I32("skillID", &m.SkillID)
	wire.Default(c.As(wire.Handle), "uiSkillHandle", &m.SkillHandle, 0, c.U32)
}

// SyncSkill carries the outcome of a later step of a cast, to the server and from there to other clients.
type SyncSkill struct {
	Done           bool
	Stream         []byte
	BehaviorHandle uint32
	SkillHandle    uint32
}

func (m *SyncSkill) Wire(c *wire.Codec) {
	c.Bit("bDone", &m.Done)
	c.Blob("sBitStream", &m.Stream, wire.Count32, wire.SkillStream)
	c.As(wire.Handle).U32("uiBehaviorHandle", &m.BehaviorHandle)
	c.As(wire.Handle).U32("uiSkillHandle", &m.SkillHandle)
}

// VerifyAck answers a server's check of a skill's outcome.
type VerifyAck struct {
	Different bool
	Stream    []byte
	Handle    wire.Opt[uint32]
}

func (m *VerifyAck) Wire(c *wire.Codec) {
	c.Bit("bDifferent", &m.Different)
	c.Blob("sBitStream", &m.Stream, wire.Count32, wire.SkillStream)
	wire.Default(c.As(wire.Handle), "uiHandle", &m.Handle, 0, c.U32)
}

// UncastSkill ends a skill's lasting effects.
type UncastSkill struct {
	SkillID int32
}

func (m *UncastSkill) Wire(c *wire.Codec) { c.I32("skillID", &m.SkillID) }

// CasterDead says that a cast was dropped because its caster had been smashed.
type CasterDead struct {
	CasterID    wire.Opt[int64]
	SkillHandle wire.Opt[uint32]
}

func (m *CasterDead) Wire(c *wire.Codec) {
	wire.Default(c, "i64Caster", &m.CasterID, 0, c.ObjectID)
	wire.Default(c.As(wire.Handle), "uiSkillHandle", &m.SkillHandle, 0, c.U32)
}

// RequestServerProjectileImpact reports what the player's projectile hit.
type RequestServerProjectileImpact struct {
	LocalID  wire.Opt[int64]
	TargetID wire.Opt[int64]
	Stream   []byte
}

func (m *RequestServerProjectileImpact) Wire(c *wire.Codec) {
	wire.Default(c, "i64LocalID", &m.LocalID, 0, c.ObjectID)
	wire.Default(c, "i64TargetID", &m.TargetID, 0, c.ObjectID)
	c.Blob("sBitStream", &m.Stream, wire.Count32, wire.SkillStream)
}

// DoClientProjectileImpact has a client play a projectile's hit.
type DoClientProjectileImpact struct {
	ProjectileID wire.Opt[int64]
	OwnerID      wire.Opt[int64]
	TargetID     wire.Opt[int64]
	Stream       []byte
}

func (m *DoClientProjectileImpact) Wire(c *wire.Codec) {
	wire.Default(c, "i64OrgID", &m.ProjectileID, 0, c.ObjectID)
	wire.Default(c, "i64OwnerID", &m.OwnerID, 0, c.ObjectID)
	wire.Default(c, "i64TargetID", &m.TargetID, 0, c.ObjectID)
	c.Blob("sBitStream", &m.Stream, wire.Count32, wire.SkillStream)
}
