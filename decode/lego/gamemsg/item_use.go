package gamemsg

import "brickshark/decode/wire"

func init() {
	register[EquipInventory](231, wire.EitherWay)
	register[UnEquipInventory](233, wire.EitherWay)
	register[None](191, wire.ToServer)  // PUSH_EQUIPPED_ITEMS_STATE
	register[None](192, wire.ToServer)  // POP_EQUIPPED_ITEMS_STATE
	register[None](1238, wire.ToServer) // RESYNC_EQUIPMENT
	register[MarkInventoryItemAsActive](1767, wire.ToClient)
	register[ConsumeClientItem](427, wire.ToClient)
	register[ClientItemConsumed](428, wire.ToServer)
	register[UseNonEquipmentItem](603, wire.ToServer)
	register[UseItemResult](607, wire.ToClient)
	register[UseItemRequirementsResponse](703, wire.ToClient)
	register[SetConsumableItem](1409, wire.ToServer)
	register[UseItemOnClient](699, wire.ToClient)
	register[DropClientLoot](30, wire.ToClient)
	register[LootPickup](139, wire.ToServer) // PICKUP_ITEM
	register[LootPickup](140, wire.ToClient) // TEAM_PICKUP_ITEM
}

var activeItemTypes = wire.Names{-1: "INVALID", 0: "PET", 1: "MOUNT"}

var useItemResponses = wire.Sequence("", "NoImaginationForPet", "FailedPrecondition", "MountsNotAllowed")

// EquipInventory puts an item on.
type EquipInventory struct {
	IgnoreCooldown bool
	OutSuccess     bool
	ItemID         int64
}

func (m *EquipInventory) Wire(c *wire.Codec) {
	c.Bit("bIgnoreCooldown", &m.IgnoreCooldown)
	c.Bit("bOutSuccess", &m.OutSuccess)
	c.StoredID("itemToEquip", &m.ItemID)
}

// UnEquipInventory takes an item off.
type UnEquipInventory struct {
	EvenIfDead     bool
	IgnoreCooldown bool
	OutSuccess     bool
	ItemID         int64
	ReplacementID  wire.Opt[int64]
}

func (m *UnEquipInventory) Wire(c *wire.Codec) {
	c.Bit("bEvenIfDead", &m.EvenIfDead)
	c.Bit("bIgnoreCooldown", &m.IgnoreCooldown)
	c.Bit("bOutSuccess", &m.OutSuccess)
	c.StoredID("itemToUnequip", &m.ItemID)
	wire.Default(c, "replacementObjectID", &m.ReplacementID, 0, c.StoredID)
}

// MarkInventoryItemAsActive shows whether the pet or mount of an item is out.
type MarkInventoryItemAsActive struct {
	Active bool
	Type   wire.Opt[int32]
	ItemID wire.Opt[int64]
}

func (m *MarkInventoryItemAsActive) Wire(c *wire.Codec) {
	c.Bit("bActive", &m.Active)
	wire.Default(c.Enum(activeItemTypes), "iType", &m.Type, -1, c.I32)
	wire.Default(c, "itemID", &m.ItemID, 0, c.StoredID)
}

// ConsumeClientItem tells the client whether an item was used up.
type ConsumeClientItem struct {
	Success bool
	ItemID  int64
}

func (m *ConsumeClientItem) Wire(c *wire.Codec) {
	c.Bit("bSuccess", &m.Success)
	c.StoredID("item", &m.ItemID)
}

// ClientItemConsumed reports that the player used an item up.
type ClientItemConsumed struct {
	ItemID int64
}

func (m *ClientItemConsumed) Wire(c *wire.Codec) { c.StoredID("item", &m.ItemID) }

// UseNonEquipmentItem uses an item that is not worn, such as a package or a pet.
type UseNonEquipmentItem struct {
	ItemID int64
}

func (m *UseNonEquipmentItem) Wire(c *wire.Codec) { c.StoredID("itemToUse", &m.ItemID) }

// UseItemResult says whether using an item worked.
type UseItemResult struct {
	LOT     int32
	Success bool
}

func (m *UseItemResult) Wire(c *wire.Codec) {
	c.LOT("itemTemplateID", &m.LOT)
	c.Bit("useItemResult", &m.Success)
}

// UseItemRequirementsResponse says why an item cannot be used.
type UseItemRequirementsResponse struct {
	Response uint32
}

func (m *UseItemRequirementsResponse) Wire(c *wire.Codec) {
	c.Enum(useItemResponses).U32("eUseResponse", &m.Response)
}

// SetConsumableItem chooses what the consumable slot of the action bar holds.
type SetConsumableItem struct {
	LOT int32
}

func (m *SetConsumableItem) Wire(c *wire.Codec) { c.LOT("itemTemplateID", &m.LOT) }

// UseItemOnClient has the client run its side of using an item.
type UseItemOnClient struct {
	LOT            int32
	ItemID         int64
	ItemType       uint32
	PlayerID       int64
	TargetPosition wire.Vec3
}

func (m *UseItemOnClient) Wire(c *wire.Codec) {
	c.LOT("itemLOT", &m.LOT)
	c.StoredID("itemToUse", &m.ItemID)
	c.U32("itemType", &m.ItemType)
	c.CharacterID("playerId", &m.PlayerID)
	c.Vec3("targetPosition", &m.TargetPosition)
}

// LootPickup is a player collecting a drop, and the notice of that to their team.
type LootPickup struct {
	LootID  int64
	OwnerID int64
}

func (m *LootPickup) Wire(c *wire.Codec) {
	c.ObjectID("lootID", &m.LootID)
	c.CharacterID("lootOwnerID", &m.OwnerID)
}

// DropClientLoot drops an item or coins that only this client sees.
type DropClientLoot struct {
	UsePosition   bool
	FinalPosition wire.Opt[wire.Vec3]
	Currency      int32
	LOT           int32
	LootID        int64
	OwnerID       int64
	SourceID      int64
	SpawnPosition wire.Opt[wire.Vec3]
}

func (m *DropClientLoot) Wire(c *wire.Codec) {
	c.Bit("bUsePosition", &m.UsePosition)
	wire.Default(c.As(wire.Chance), "finalPosition", &m.FinalPosition, wire.Vec3{}, c.Vec3)
	c.I32("currency", &m.Currency)
	c.LOT("item", &m.LOT)
	c.ObjectID("lootID", &m.LootID)
	c.ObjectID("ownerID", &m.OwnerID)
	c.ObjectID("sourceID", &m.SourceID)
	wire.Default(c, "spawnPos", &m.SpawnPosition, wire.Vec3{}, c.Vec3)
	c.Unsent(func() { c.Show("count", int64(0)) }) // DarkflameServer's JSON has this key, but it is never sent
}
