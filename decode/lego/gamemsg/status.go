package gamemsg

import (
	"strings"

	"brickshark/decode/wire"
)

func init() {
	register[SetStunned](198, wire.ToClient)
	register[SetStunImmunity](200, wire.ToClient)
	register[Knockback](202, wire.ToClient)
	register[ActivateBubbleBuff](678, wire.ToServer)
	register[None](679, wire.ToServer) // DECTIVATE_BUBBLE_BUFF
	register[None](735, wire.ToClient) // DEACTIVATE_BUBBLE_BUFF_FROM_SERVER
	register[SetStatusImmunity](1435, wire.ToClient)
	register[AddRunSpeedModifier](1505, wire.ToClient)
	register[RemoveRunSpeedModifier](1506, wire.ToClient)
	register[AddBuff](1647, wire.ToClient)
	register[RemoveBuff](1648, wire.ToClient)
	register[RemoveBuffsAppliedByObject](1726, wire.ToClient)
}

var statusChangeTypes = wire.Sequence("PUSH", "POP")

// Knockback throws an object along a vector.
type Knockback struct {
	Caster, Originator wire.Opt[int64]
	TimeMS             wire.Opt[int32]
	Vector             wire.Vec3
}

func (m *Knockback) Wire(c *wire.Codec) {
	wire.Default(c, "Caster", &m.Caster, 0, c.ObjectID)
	wire.Default(c, "Originator", &m.Originator, 0, c.ObjectID)
	wire.Default(c, "iKnockBackTimeMS", &m.TimeMS, 0, c.I32)
	c.Vec3("vector", &m.Vector)
}

// SetStunned takes abilities away from an object, or gives them back.
type SetStunned struct {
	Originator                                                wire.Opt[int64]
	Change                                                    uint32
	CantAttack, AttackApplied, CantEquip, EquipApplied        bool
	CantInteract, InteractApplied, CantJump, JumpApplied      bool
	CantMove, MoveApplied, CantTurn, TurnApplied, CantUseItem bool
	UseItemApplied, DontTerminateInteract, IgnoreImmunity     bool
}

func (m *SetStunned) Wire(c *wire.Codec) {
	wire.Default(c, "Originator", &m.Originator, 0, c.ObjectID)
	c.Enum(statusChangeTypes).U32("StateChangeType", &m.Change)
	c.Bit("bCantAttack", &m.CantAttack)
	c.Bit("bCantAttackOutChangeWasApplied", &m.AttackApplied)
	c.Bit("bCantEquip", &m.CantEquip)
	c.Bit("bCantEquipOutChangeWasApplied", &m.EquipApplied)
	c.Bit("bCantInteract", &m.CantInteract)
	c.Bit("bCantInteractOutChangeWasApplied", &m.InteractApplied)
	c.Bit("bCantJump", &m.CantJump)
	c.Bit("bCantJumpOutChangeWasApplied", &m.JumpApplied)
	c.Bit("bCantMove", &m.CantMove)
	c.Bit("bCantMoveOutChangeWasApplied", &m.MoveApplied)
	c.Bit("bCantTurn", &m.CantTurn)
	c.Bit("bCantTurnOutChangeWasApplied", &m.TurnApplied)
	c.Bit("bCantUseItem", &m.CantUseItem)
	c.Bit("bCantUseItemOutChangeWasApplied", &m.UseItemApplied)
	c.Bit("bDontTerminateInteract", &m.DontTerminateInteract)
	c.Bit("bIgnoreImmunity", &m.IgnoreImmunity)
}

// SetStunImmunity starts or ends the protection of abilities against SetStunned.
type SetStunImmunity struct {
	Caster                                             wire.Opt[int64]
	Change                                             uint32
	Attack, Equip, Interact, Jump, Move, Turn, UseItem bool
}

func (m *SetStunImmunity) Wire(c *wire.Codec) {
	wire.Default(c, "Caster", &m.Caster, 0, c.ObjectID)
	c.Enum(statusChangeTypes).U32("StateChangeType", &m.Change)
	c.Bit("bImmuneToStunAttack", &m.Attack)
	c.Bit("bImmuneToStunEquip", &m.Equip)
	c.Bit("bImmuneToStunInteract", &m.Interact)
	c.Bit("bImmuneToStunJump", &m.Jump)
	c.Bit("bImmuneToStunMove", &m.Move)
	c.Bit("bImmuneToStunTurn", &m.Turn)
	c.Bit("bImmuneToStunUseItem", &m.UseItem)
}

// SetStatusImmunity starts or ends immunity to the effects of skills. The flags are in the order that the client
// reads them in. Stock writes the last seven in another order, which the bytes do not reveal.
type SetStatusImmunity struct {
	Change                                             uint32
	BasicAttack, DamageOverTime, ImaginationGain       bool
	ImaginationLoss, Interrupt, Knockback, PullToPoint bool
	QuickBuildInterrupt, Speed                         bool
}

func (m *SetStatusImmunity) Wire(c *wire.Codec) {
	c.Enum(statusChangeTypes).U32("StateChangeType", &m.Change)
	c.Bit("bImmuneToBasicAttack", &m.BasicAttack)
	c.Bit("bImmuneToDOT", &m.DamageOverTime)
	c.Bit("bImmuneToImaginationGain", &m.ImaginationGain)
	c.Bit("bImmuneToImaginationLoss", &m.ImaginationLoss)
	c.Bit("bImmuneToInterrupt", &m.Interrupt)
	c.Bit("bImmuneToKnockback", &m.Knockback)
	c.Bit("bImmuneToPullToPoint", &m.PullToPoint)
	c.Bit("bImmuneToQuickbuildInterrupt", &m.QuickBuildInterrupt)
	c.Bit("bImmuneToSpeed", &m.Speed)
	if c.Describing() {
		m.showStocksMeaning(c)
	}
}

// showStocksMeaning notes what stock DarkflameServer means by the bits, where its order of them makes a difference.
func (m *SetStatusImmunity) showStocksMeaning(c *wire.Codec) {
	var meant []string
	differs := false
	for _, immunity := range [...]struct {
		name              string
		toStock, toClient bool
	}{
		{"bImmuneToBasicAttack", m.BasicAttack, m.BasicAttack},
		{"bImmuneToDOT", m.DamageOverTime, m.DamageOverTime},
		{"bImmuneToKnockback", m.ImaginationGain, m.Knockback},
		{"bImmuneToInterrupt", m.ImaginationLoss, m.Interrupt},
		{"bImmuneToSpeed", m.Interrupt, m.Speed},
		{"bImmuneToImaginationGain", m.Knockback, m.ImaginationGain},
		{"bImmuneToImaginationLoss", m.PullToPoint, m.ImaginationLoss},
		{"bImmuneToQuickbuildInterrupt", m.QuickBuildInterrupt, m.QuickBuildInterrupt},
		{"bImmuneToPullToPoint", m.Speed, m.PullToPoint},
	} {
		differs = differs || immunity.toStock != immunity.toClient
		if immunity.toStock {
			meant = append(meant, immunity.name)
		}
	}
	if differs {
		c.Show("(what stock DarkflameServer would mean by it)", strings.Join(meant, ", "))
	}
}

// AddBuff gives an object a buff, or immunity to one, and says what will end it.
type AddBuff struct {
	AddedByTeammate, ApplyOnTeammates, CancelOnDamaged      bool
	CancelOnDeath, CancelOnLogOut, CancelOnMove             bool
	CancelOnRemoveBuff, CancelOnUI, CancelOnUnEquip         bool
	CancelOnZone, IgnoreImmunities, IsImmunity, UseRefCount bool
	AddedBy                                                 wire.Opt[int64]
	BuffID                                                  uint32
	DurationMS                                              wire.Opt[uint32]
}

func (m *AddBuff) Wire(c *wire.Codec) {
	c.Bit("bAddedByTeammate", &m.AddedByTeammate)
	c.Bit("bApplyOnTeammates", &m.ApplyOnTeammates)
	c.Bit("bCancelOnDamaged", &m.CancelOnDamaged)
	c.Bit("bCancelOnDeath", &m.CancelOnDeath)
	c.Bit("bCancelOnLogOut", &m.CancelOnLogOut)
	c.Bit("bCancelOnMove", &m.CancelOnMove)
	c.Bit("bCancelOnRemoveBuff", &m.CancelOnRemoveBuff)
	c.Bit("bCancelOnUI", &m.CancelOnUI)
	c.Bit("bCancelOnUnEquip", &m.CancelOnUnEquip)
	c.Bit("bCancelOnZone", &m.CancelOnZone)
	c.Bit("bIgnoreImmunities", &m.IgnoreImmunities)
	c.Bit("bIsImmunity", &m.IsImmunity)
	c.Bit("bUseRefCount", &m.UseRefCount)
	wire.Default(c, "i64AddedBy", &m.AddedBy, 0, c.ObjectID)
	c.U32("uiBuffID", &m.BuffID)
	wire.Default(c, "uiDurationMS", &m.DurationMS, 0, c.U32)
}

// RemoveBuff ends a buff, or immunity to one.
type RemoveBuff struct {
	FromRemoveBehavior, FromUnEquip, RemoveImmunity bool
	BuffID                                          uint32
}

func (m *RemoveBuff) Wire(c *wire.Codec) {
	c.Bit("bFromRemoveBehavior", &m.FromRemoveBehavior)
	c.Bit("bFromUnEquip", &m.FromUnEquip)
	c.Bit("bRemoveImmunity", &m.RemoveImmunity)
	c.U32("uiBuffID", &m.BuffID)
}

// RemoveBuffsAppliedByObject ends the buffs that came from one object, usually a player who has left.
type RemoveBuffsAppliedByObject struct {
	ObjectID wire.Opt[int64]
}

func (m *RemoveBuffsAppliedByObject) Wire(c *wire.Codec) {
	wire.Default(c, "objectID", &m.ObjectID, 0, c.ObjectID)
}

// AddRunSpeedModifier changes how fast a player runs. The normal speed is 500.
type AddRunSpeedModifier struct {
	Caster   wire.Opt[int64]
	Modifier wire.Opt[uint32]
}

func (m *AddRunSpeedModifier) Wire(c *wire.Codec) {
	wire.Default(c, "i64Caster", &m.Caster, 0, c.ObjectID)
	wire.Default(c, "uiModifier", &m.Modifier, 500, c.U32)
}

// RemoveRunSpeedModifier undoes an AddRunSpeedModifier.
type RemoveRunSpeedModifier struct {
	Modifier wire.Opt[uint32]
}

func (m *RemoveRunSpeedModifier) Wire(c *wire.Codec) {
	wire.Default(c, "uiModifier", &m.Modifier, 500, c.U32)
}

// ActivateBubbleBuff asks to put the player into a bubble.
type ActivateBubbleBuff struct {
	SpecialAnims bool
	Type         wire.Text
}

func (m *ActivateBubbleBuff) Wire(c *wire.Codec) {
	c.Bit("bSpecialAnims", &m.SpecialAnims)
	c.Text("wszType", &m.Type, wide, wire.GameText)
}
