package skill

import "strconv"

// Template is a kind of behavior.
type Template int32

// The templates that read from a stream or run a child.
const (
	BasicAttack      Template = 1
	TacArc           Template = 2
	And              Template = 3
	ProjectileAttack Template = 4
	MovementSwitch   Template = 6
	AreaOfEffect     Template = 7
	TargetCaster     Template = 14
	Stun             Template = 15
	Duration         Template = 16
	Knockback        Template = 17
	AttackDelay      Template = 18
	CarBoost         Template = 19
	DarkInspiration  Template = 24
	Switch           Template = 29
	ConsumeItem      Template = 33
	Chain            Template = 38
	ForceMovement    Template = 40
	Interrupt        Template = 41
	ChargeUp         Template = 43
	SwitchMultiple   Template = 44
	StartBehavior    Template = 45
	NPCCombatSkill   Template = 52
	Verify           Template = 54
	AirMovement      Template = 56
	ClearTarget      Template = 62
)

var templateNames = [...]string{
	"not in the database", "BasicAttack", "TacArc", "And", "ProjectileAttack", "Heal", "MovementSwitch", "AreaOfEffect",
	"PlayEffect", "Immunity", "DamageBuff", "DamageAbsorption", "OverTime", "Imagination", "TargetCaster", "Stun",
	"Duration", "Knockback", "AttackDelay", "CarBoost", "FallSpeed", "Shield", "RepairArmor", "Speed", "DarkInspiration",
	"LootBuff", "VentureVision", "SpawnObject", "LayBrick", "Switch", "Buff", "Jetpack", "SkillEvent", "ConsumeItem",
	"SkillCastFailed", "ImitationSkunkStink", "ChangeIdleFlags", "ApplyBuff", "Chain", "ChangeOrientation",
	"ForceMovement", "Interrupt", "AlterCooldown", "ChargeUp", "SwitchMultiple", "Start", "End", "AlterChainDelay",
	"Camera", "RemoveBuff", "Grab", "ModularBuild", "NPCCombatSkill", "Block", "Verify", "Taunt", "AirMovement",
	"SpawnQuickbuild", "PullToPoint", "PropertyRotate", "DamageReduction", "PropertyTeleport", "ClearTarget",
	"TakePicture", "Mount", "SkillSet",
}

func (t Template) String() string {
	if t < 0 || int(t) >= len(templateNames) {
		return "template " + strconv.Itoa(int(t))
	}
	return templateNames[t]
}
