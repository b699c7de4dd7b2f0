package message

import "brickshark/decode/wire"

// ItemTypeCreature is a bit of Weenie.ItemType.
const ItemTypeCreature = 0x10

// Bits of Weenie.Traits.
const (
	TraitStuck      = 0x4
	TraitPlayer     = 0x8
	TraitAttackable = 0x10
	TraitVendor     = 0x200
	TraitDoor       = 0x1000
	TraitCorpse     = 0x2000
	TraitLifestone  = 0x4000
	TraitPortal     = 0x40000

	traitSecondHeader = 0x4000000
)

// The bits of Weenie.Header for its exported fields.
const (
	WeenieHasContainer = 0x4000
	WeenieHasWielder   = 0x8000

	weenieHasMaterial = 0x80000000
)

// Weenie is the game's word for what an object is to a player. A field that Header leaves out is zero.
type Weenie struct {
	Header                 uint32
	Name                   String
	ClassID, Icon          Packed
	ItemType, Traits       uint32
	ContainerID, WielderID uint32

	header2, material              uint32
	use, details, underlay, extras record
	headerPadding, trailingPadding padding
}

func (m *Weenie) Wire(c *wire.Codec) {
	if c.Reading() {
		m.header2, m.ContainerID, m.WielderID = 0, 0, 0
	}
	c.U32("header", &m.Header)
	m.Name.wire(c, "name", wire.PlayerName)
	m.ClassID.wire(c, "weenieClassId", wire.LOT)
	m.Icon.wire(c, "icon", wire.Plain)
	c.U32("type", &m.ItemType)
	c.U32("behavior", &m.Traits)
	m.headerPadding.align(c)
	if has(c, m.Traits, traitSecondHeader) {
		c.U32("header2", &m.header2)
	}
	m.use.wireFlagged(c, "WeenieUse", m.Header)
	if has(c, m.Header, WeenieHasContainer) {
		objectID(c, "containerId", &m.ContainerID)
	}
	if has(c, m.Header, WeenieHasWielder) {
		objectID(c, "wielderId", &m.WielderID)
	}
	m.details.wireFlagged(c, "WeenieDetails", m.Header)
	m.underlay.wireFlagged(c, "WeenieUnderlay", m.header2)
	if has(c, m.Header, weenieHasMaterial) {
		c.U32("material", &m.material)
	}
	m.extras.wireFlagged(c, "WeenieExtras", m.header2)
	m.trailingPadding.align(c)
}
