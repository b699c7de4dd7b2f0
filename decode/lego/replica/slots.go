package replica

import (
	"math/bits"

	"brickshark/decode/wire"
)

// Slot is a component's place on the wire. The destroyable and the item each have three, of which an object uses one.
type Slot uint8

// The slots, in wire order.
const (
	Possessable Slot = iota
	ModuleAssembly
	ControllablePhysics
	SimplePhysics
	RigidBodyPhantomPhysics
	VehiclePhysics
	PhantomPhysics
	SoundTrigger
	RacingSoundTrigger
	Buff
	Destroyable
	Collectible
	Pet
	Possessor
	LevelProgression
	PlayerForcedMovement
	Character
	stockItem
	Inventory
	Script
	Skill
	CombatAI
	Item
	quickBuildDestroyable
	QuickBuild
	MovingPlatform
	Switch
	Vendor
	DonationVendor
	AchievementVendor
	Bouncer
	ScriptedActivity
	ShootingGallery
	RacingControl
	Exhibit
	stockModelItem
	Model
	MutableModel
	Render
	lateDestroyable
	MiniGameControl
	BBB
	Trigger
	closingBit
	slotCount
)

// slots gives each its name in JSON and its type in ComponentsRegistry, or 0 if rules place it.
var slots = [slotCount]struct {
	name         string
	registryType int32
}{
	Possessable:             {"POSSESSABLE", 108},
	ModuleAssembly:          {"MODULE_ASSEMBLY", 61},
	ControllablePhysics:     {"CONTROLLABLE_PHYSICS", 1},
	SimplePhysics:           {"SIMPLE_PHYSICS", 3},
	RigidBodyPhantomPhysics: {"RIGID_BODY_PHANTOM_PHYSICS", 20},
	VehiclePhysics:          {"HAVOK_VEHICLE_PHYSICS", 30},
	PhantomPhysics:          {"PHANTOM_PHYSICS", 40},
	SoundTrigger:            {"SOUND_TRIGGER", 77},
	RacingSoundTrigger:      {"RACING_SOUND_TRIGGER", 79},
	Buff:                    {"BUFF", 98},
	Destroyable:             {"DESTROYABLE", 7},
	Collectible:             {"COLLECTIBLE", 23},
	Pet:                     {"PET", 26},
	Possessor:               {"POSSESSOR", 110},
	LevelProgression:        {"LEVEL_PROGRESSION", 109},
	PlayerForcedMovement:    {"PLAYER_FORCED_MOVEMENT", 106},
	Character:               {"CHARACTER", 4},
	stockItem:               {"ITEM", 0},
	Inventory:               {"INVENTORY", 17},
	Script:                  {"SCRIPT", 5},
	Skill:                   {"SKILL", 9},
	CombatAI:                {"BASE_COMBAT_AI", 60},
	Item:                    {"ITEM", 11},
	quickBuildDestroyable:   {"DESTROYABLE", 0},
	QuickBuild:              {"QUICK_BUILD", 48},
	MovingPlatform:          {"MOVING_PLATFORM", 25},
	Switch:                  {"SWITCH", 49},
	Vendor:                  {"VENDOR", 16},
	DonationVendor:          {"DONATION_VENDOR", 100},
	AchievementVendor:       {"ACHIEVEMENT_VENDOR", 102},
	Bouncer:                 {"BOUNCER", 6},
	ScriptedActivity:        {"SCRIPTED_ACTIVITY", 39},
	ShootingGallery:         {"SHOOTING_GALLERY", 19},
	RacingControl:           {"RACING_CONTROL", 71},
	Exhibit:                 {"LUP_EXHIBIT", 75},
	stockModelItem:          {"ITEM", 0},
	Model:                   {"MODEL", 42},
	MutableModel:            {"MUTABLE_MODEL_BEHAVIORS", 85},
	Render:                  {"RENDER", 2},
	lateDestroyable:         {"DESTROYABLE", 0},
	MiniGameControl:         {"MINI_GAME_CONTROL", 50},
	BBB:                     {"BBB", 76},
	Trigger:                 {"TRIGGER", 0},
	closingBit:              {"closing bit", 0},
}

func (s Slot) String() string { return slots[s].name }

// Layout is the set of slots that an object uses.
type Layout uint64

const (
	// stockQuirks marks a layout in which pets and moving platforms lack the bits that stock leaves out.
	stockQuirks Layout = 1 << 63

	anyDestroyable   Layout = 1<<Destroyable | 1<<quickBuildDestroyable | 1<<lateDestroyable
	anyModel         Layout = 1<<Model | 1<<MutableModel
	constructionOnly Layout = 1<<Buff | 1<<Script | 1<<Skill | 1<<ModuleAssembly | 1<<Render
)

// LayoutOf is the set of the given slots.
func LayoutOf(slots ...Slot) (layout Layout) {
	for _, slot := range slots {
		layout |= 1 << slot
	}
	return layout
}

// Has reports whether the slot is used.
func (l Layout) Has(slot Slot) bool { return l&(1<<slot) != 0 }

// HasDestroyable reports whether there is a destroyable, in any of its places.
func (l Layout) HasDestroyable() bool { return l&anyDestroyable != 0 }

func (l Layout) first() Slot { return Slot(bits.TrailingZeros64(uint64(l))) }

// Components has room for every component; a packet's Layout says which hold its values.
type Components struct {
	Possessable               PossessableData
	ModuleAssembly            ModuleAssemblyData
	Controllable              ControllableData
	Simple                    SimpleData
	RigidBody                 Place
	Vehicle                   VehicleData
	Phantom                   PhantomData
	Sound, RacingSound        SoundData
	Buff                      BuffData
	Destroyable               DestroyableData
	CollectibleID             int16
	Pet                       PetData
	Possessor                 PossessorData
	Level                     wire.Opt[uint32]
	ForcedMovement            ForcedMovementData
	Character                 CharacterData
	Inventory                 InventoryData
	Script                    ScriptData
	Skill                     SkillData
	CombatAI                  CombatAIData
	Item                      ItemData
	QuickBuild                QuickBuildData
	Platform                  PlatformData
	SwitchActive              bool
	Vendor, AchievementVendor ShopData
	Donations                 DonationData
	Bouncer                   BouncerData
	Activity                  ActivityPlayers
	Gallery                   GalleryData
	Race                      RaceData
	ExhibitLOT                wire.Opt[int32]
	Model                     ModelData
	Effects                   []Effect
	MiniGameValue             uint32
	BBBSourceItem             wire.Opt[int64]
	TriggerID                 wire.Opt[int32]
	closingBitSet             bool
}

func (p *Packet) wireComponent(c *wire.Codec, slot Slot) {
	constructing, stock := p.Op == Construction, p.Layout&stockQuirks != 0
	if !constructing && constructionOnly.Has(slot) {
		return
	}
	switch slot {
	case Possessable:
		p.Possessable.wire(c)
	case ModuleAssembly:
		p.ModuleAssembly.wire(c)
	case ControllablePhysics:
		p.Controllable.wire(c, constructing)
	case SimplePhysics:
		p.Simple.wire(c, constructing)
	case RigidBodyPhantomPhysics:
		p.RigidBody.wire(c)
	case VehiclePhysics:
		p.Vehicle.wire(c, constructing)
	case PhantomPhysics:
		p.Phantom.wire(c)
	case SoundTrigger:
		p.Sound.wire(c)
	case RacingSoundTrigger:
		p.RacingSound.wire(c)
	case Buff:
		p.Buff.wire(c)
	case Destroyable, quickBuildDestroyable, lateDestroyable:
		p.Destroyable.wire(c, constructing)
	case Collectible:
		c.I16("collectibleID", &p.CollectibleID)
	case Pet:
		p.Pet.wire(c, constructing || !stock)
	case Possessor:
		p.Possessor.wire(c)
	case LevelProgression:
		wire.Optional(c, "level", &p.Level, c.U32)
	case PlayerForcedMovement:
		p.ForcedMovement.wire(c)
	case Character:
		p.Character.wire(c, constructing)
	case Inventory:
		p.Inventory.wire(c)
	case Script:
		p.Script.wire(c)
	case Skill:
		p.Skill.wire(c)
	case CombatAI:
		p.CombatAI.wire(c)
	case Item, stockItem, stockModelItem:
		p.Item.wire(c)
	case QuickBuild:
		p.QuickBuild.wire(c, constructing)
	case MovingPlatform:
		p.Platform.wire(c, stock)
	case Switch:
		c.Bit("active", &p.SwitchActive)
	case Vendor:
		p.Vendor.wire(c)
	case DonationVendor:
		p.Donations.wire(c)
	case AchievementVendor:
		p.AchievementVendor.wire(c)
	case Bouncer:
		p.Bouncer.wire(c)
	case ScriptedActivity:
		p.Activity.wire(c)
	case ShootingGallery:
		p.Gallery.wire(c, constructing)
	case RacingControl:
		p.Race.wire(c)
	case Exhibit:
		wire.Optional(c, "exhibitLOT", &p.ExhibitLOT, c.LOT)
	case Model:
		p.Model.wireBase(c)
	case MutableModel:
		p.Model.wireMutable(c, constructing)
	case Render:
		wire.List(c, "effects", &p.Effects, wire.Count32, wire.Struct[Effect](c))
	case MiniGameControl:
		c.U32("value", &p.MiniGameValue)
	case BBB:
		wire.Optional(c, "metadataSourceItem", &p.BBBSourceItem, c.StoredID)
	case Trigger:
		wire.Optional(c, "triggerID", &p.TriggerID, c.I32)
	default:
		if c.Flag("value", &p.closingBitSet) {
			c.Fail("value", "the closing bit is set")
		}
	}
}
