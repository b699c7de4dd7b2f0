package gamemsg

import "brickshark/decode/wire"

func init() {
	register[AddItemToInventoryClientSync](227, wire.ToClient)
	register[SetInventorySize](389, wire.ToClient)
	register[RemoveItemFromInventory](230, wire.EitherWay)
	register[MoveItemInInventory](224, wire.EitherWay)
	register[MoveItemBetweenInventoryTypes](1093, wire.ToServer)
	register[RequestMoveItemBetweenInventoryTypes](1666, wire.ToServer)
	register[ResponseMoveItemBetweenInventoryTypes](1667, wire.ToClient)
	register[MoveInventoryBatch](957, wire.EitherWay)
	register[NotifyNotEnoughInvSpace](1516, wire.ToClient)
	register[None](1356, wire.ToClient) // UPDATE_INVENTORY_UI
	register[UpdateInventoryGroup](1355, wire.ToServer)
	register[UpdateInventoryGroupContents](1357, wire.ToServer)
}

var inventoryTypes = wire.Sequence(
	"ITEMS", "VAULT_ITEMS", "BRICKS", "MODELS_IN_BBB", "TEMP_ITEMS", "MODELS", "TEMP_MODELS", "BEHAVIORS",
	"PROPERTY_DEEDS", "BRICKS_IN_BBB", "VENDOR", "VENDOR_BUYBACK", "QUEST", "DONATION", "VAULT_MODELS", "ITEM_SETS",
	"INVALID", "ALL",
)

var lootSources = wire.Sequence(
	"NONE", "CHEST", "MISSION", "MAIL", "CURRENCY", "ACHIEVEMENT", "TRADE", "QUICKBUILD", "DELETION", "VENDOR",
	"ACTIVITY", "PICKUP", "BRICK", "PROPERTY", "MODERATION", "EXHIBIT", "INVENTORY", "CLAIMCODE", "CONSUMPTION",
	"CRAFTING", "LEVEL_REWARD", "RELOCATE",
)

var moveItemResponses = wire.Sequence(
	"SUCCESS", "FAIL_GENERIC", "FAIL_INV_FULL", "FAIL_ITEM_NOT_FOUND", "FAIL_CANT_MOVE_TO_THAT_INV_TYPE",
	"FAIL_NOT_NEAR_BANK", "FAIL_CANT_SWAP_ITEMS", "FAIL_SOURCE_TYPE", "FAIL_WRONG_DEST_TYPE", "FAIL_SWAP_DEST_TYPE",
	"FAIL_CANT_MOVE_THINKING_HAT", "FAIL_DISMOUNT_BEFORE_MOVING",
)

// What DarkflameServer shows where a removal or a move names no inventory.
const (
	removalAnyInventory = 9999999
	moveSameInventory   = 16
)

// AddItemToInventoryClientSync gives the player an item, or adds to a stack.
type AddItemToInventoryClientSync struct {
	Bound          bool
	BindsOnEquip   bool
	BindsOnPickup  bool
	Source         wire.Opt[uint32]
	ExtraInfo      NameValueText
	LOT            int32
	Subkey         wire.Opt[int64]
	Inventory      wire.Opt[uint32]
	Count          wire.Opt[int32]
	Total          wire.Opt[uint32]
	ItemID         int64
	FlyingLootFrom wire.Vec3
	ShowFlyingLoot bool
	Slot           uint32
}

func (m *AddItemToInventoryClientSync) Wire(c *wire.Codec) {
	c.Bit("bBound", &m.Bound)
	c.Bit("bIsBOE", &m.BindsOnEquip)
	c.Bit("bIsBOP", &m.BindsOnPickup)
	wire.Default(c.Enum(lootSources), "eLootTypeSource", &m.Source, 0, c.U32)
	m.ExtraInfo.Wire(c, "extraInfo")
	c.LOT("iObjTemplate", &m.LOT)
	wire.Default(c, "iSubkey", &m.Subkey, 0, c.StoredID)
	wire.Default(c.Enum(inventoryTypes), "invType", &m.Inventory, 0, c.U32)
	wire.Default(c, "itemCount", &m.Count, 1, c.I32)
	wire.Default(c, "itemsTotal", &m.Total, 0, c.U32)
	c.StoredID("newObjID", &m.ItemID)
	c.Vec3("ni3FlyingLootPosit", &m.FlyingLootFrom)
	c.Bit("showFlyingLoot", &m.ShowFlyingLoot)
	c.U32("slotID", &m.Slot)
}

// SetInventorySize sets how many slots one inventory has.
type SetInventorySize struct {
	Inventory uint32
	Size      int32
}

func (m *SetInventorySize) Wire(c *wire.Codec) {
	c.Enum(inventoryTypes).U32("inventoryType", &m.Inventory)
	c.I32("size", &m.Size)
}

// RemoveItemFromInventory asks to delete items, or tells the client that they are gone.
type RemoveItemFromInventory struct {
	Confirmed      bool
	DeleteItem     bool
	OutSuccess     bool
	Inventory      wire.Opt[int32]
	Source         wire.Opt[int32]
	ExtraInfo      NameValueText
	ForceDeletion  bool
	SourceID       wire.Opt[int64]
	ItemID         wire.Opt[int64]
	LOT            wire.Opt[int32]
	RequesterID    wire.Opt[int64]
	StackCount     wire.Opt[uint32]
	StackRemaining wire.Opt[uint32]
	Subkey         wire.Opt[int64]
	TradeID        wire.Opt[int64]
}

func (m *RemoveItemFromInventory) Wire(c *wire.Codec) {
	c.Bit("bConfirmed", &m.Confirmed)
	c.Bit("bDeleteItem", &m.DeleteItem)
	c.Bit("bOutSuccess", &m.OutSuccess)
	wire.Default(c.Labelled(inventoryTypes), "eInvType", &m.Inventory, removalAnyInventory, c.I32)
	wire.Default(c.Labelled(lootSources), "eLootTypeSource", &m.Source, 0, c.I32)
	m.ExtraInfo.Wire(c, "extraInfo")
	c.Bit("forceDeletion", &m.ForceDeletion)
	wire.Default(c, "iLootTypeSource", &m.SourceID, 0, c.ObjectID)
	wire.Default(c, "iObjID", &m.ItemID, 0, c.StoredID)
	wire.Default(c, "iObjTemplate", &m.LOT, -1, c.LOT)
	wire.Default(c, "iRequestingObjID", &m.RequesterID, 0, c.ObjectID)
	wire.Default(c, "iStackCount", &m.StackCount, 1, c.U32)
	wire.Default(c, "iStackRemaining", &m.StackRemaining, 0, c.U32)
	wire.Default(c, "iSubkey", &m.Subkey, 0, c.StoredID)
	wire.Default(c, "iTradeID", &m.TradeID, 0, c.StoredID)
}

// MoveItemInInventory puts an item into another slot.
type MoveItemInInventory struct {
	Destination  wire.Opt[int32]
	ItemID       int64
	Inventory    int32
	ResponseCode int32
	Slot         int32
}

func (m *MoveItemInInventory) Wire(c *wire.Codec) {
	wire.Default(c.Labelled(inventoryTypes), "destInvType", &m.Destination, moveSameInventory, c.I32)
	c.StoredID("iObjID", &m.ItemID)
	c.Labelled(inventoryTypes).I32("inventoryType", &m.Inventory)
	c.I32("responseCode", &m.ResponseCode)
	c.I32("slot", &m.Slot)
}

// MoveItemBetweenInventoryTypes moves items to another of the player's inventories.
type MoveItemBetweenInventoryTypes struct {
	From           uint32
	To             uint32
	ItemID         int64
	ShowFlyingLoot bool
	StackCount     wire.Opt[uint32]
	LOT            wire.Opt[int32]
}

func (m *MoveItemBetweenInventoryTypes) Wire(c *wire.Codec) {
	c.Enum(inventoryTypes).U32("inventoryTypeA", &m.From)
	c.Enum(inventoryTypes).U32("inventoryTypeB", &m.To)
	c.StoredID("objectID", &m.ItemID)
	c.Bit("showFlyingLoot", &m.ShowFlyingLoot)
	wire.Default(c, "stackCount", &m.StackCount, 1, c.U32)
	wire.Default(c, "templateID", &m.LOT, -1, c.LOT)
}

// RequestMoveItemBetweenInventoryTypes asks to move items into or out of the vault.
type RequestMoveItemBetweenInventoryTypes struct {
	AllowPartial   bool
	Slot           wire.Opt[int32]
	StackCount     wire.Opt[int32]
	To             wire.Opt[uint32]
	From           wire.Opt[uint32]
	ItemID         wire.Opt[int64]
	ShowFlyingLoot bool
	Subkey         wire.Opt[int64]
	LOT            wire.Opt[int32]
}

func (m *RequestMoveItemBetweenInventoryTypes) Wire(c *wire.Codec) {
	c.Bit("bAllowPartial", &m.AllowPartial)
	wire.Default(c, "destSlot", &m.Slot, -1, c.I32)
	wire.Default(c, "iStackCount", &m.StackCount, 1, c.I32)
	wire.Default(c.Enum(inventoryTypes), "invTypeDst", &m.To, 0, c.U32)
	wire.Default(c.Enum(inventoryTypes), "invTypeSrc", &m.From, 0, c.U32)
	wire.Default(c, "itemID", &m.ItemID, 0, c.StoredID)
	c.Bit("showFlyingLoot", &m.ShowFlyingLoot)
	wire.Default(c, "subkey", &m.Subkey, 0, c.StoredID)
	wire.Default(c, "itemLOT", &m.LOT, -1, c.LOT)
}

// ResponseMoveItemBetweenInventoryTypes says whether a requested move worked.
type ResponseMoveItemBetweenInventoryTypes struct {
	To       wire.Opt[uint32]
	From     wire.Opt[uint32]
	Response wire.Opt[int32]
}

func (m *ResponseMoveItemBetweenInventoryTypes) Wire(c *wire.Codec) {
	wire.Default(c.Enum(inventoryTypes), "inventoryTypeDestination", &m.To, 0, c.U32)
	wire.Default(c.Enum(inventoryTypes), "inventoryTypeSource", &m.From, 0, c.U32)
	wire.Default(c.Enum(moveItemResponses), "response", &m.Response, 1, c.I32)
}

// MoveInventoryBatch moves many items of one template between inventories, such as the bricks for a build.
type MoveInventoryBatch struct {
	AllowPartial   bool
	OutSuccess     bool
	Count          wire.Opt[uint32]
	To             wire.Opt[uint32]
	LOT            wire.Opt[int32]
	Subkey         wire.Opt[int64]
	ShowFlyingLoot bool
	From           wire.Opt[uint32]
	StartObjectID  wire.Opt[int64]
}

func (m *MoveInventoryBatch) Wire(c *wire.Codec) {
	c.Bit("bAllowPartial", &m.AllowPartial)
	c.Bit("bOutSuccess", &m.OutSuccess)
	wire.Default(c, "count", &m.Count, 1, c.U32)
	wire.Default(c.Enum(inventoryTypes), "dstBag", &m.To, 0, c.U32)
	wire.Default(c, "moveLOT", &m.LOT, -1, c.LOT)
	wire.Default(c, "moveSubkey", &m.Subkey, 0, c.StoredID)
	c.Bit("showFlyingLoot", &m.ShowFlyingLoot)
	wire.Default(c.Enum(inventoryTypes), "srcBag", &m.From, 0, c.U32)
	wire.Default(c, "startObjectID", &m.StartObjectID, 0, c.StoredID)
}

// NotifyNotEnoughInvSpace tells the player how many slots to free.
type NotifyNotEnoughInvSpace struct {
	FreeSlotsNeeded uint32
	Inventory       wire.Opt[uint32]
}

func (m *NotifyNotEnoughInvSpace) Wire(c *wire.Codec) {
	c.U32("freeSlotsNeeded", &m.FreeSlotsNeeded)
	wire.Default(c.Enum(inventoryTypes), "inventoryType", &m.Inventory, 0, c.U32)
}

// UpdateInventoryGroup makes, changes or deletes one of the player's own groups of items.
type UpdateInventoryGroup struct {
	Action    wire.Text
	GroupID   wire.Text
	GroupName wire.Text
	Inventory uint32
	Locked    bool
}

func (m *UpdateInventoryGroup) Wire(c *wire.Codec) {
	c.Text("action", &m.Action, text, wire.GameText)
	c.Text("groupID", &m.GroupID, text, wire.GameText)
	c.Text("groupName", &m.GroupName, wide, wire.Typed)
	c.Enum(inventoryTypes).U32("inventoryType", &m.Inventory)
	c.Bit("locked", &m.Locked)
}

// UpdateInventoryGroupContents puts a template into a group of items, or takes it out.
type UpdateInventoryGroupContents struct {
	Action    wire.Text
	GroupID   wire.Text
	Inventory uint32
	LOT       int32
}

func (m *UpdateInventoryGroupContents) Wire(c *wire.Codec) {
	c.Text("action", &m.Action, text, wire.GameText)
	c.Text("groupID", &m.GroupID, text, wire.GameText)
	c.Enum(inventoryTypes).U32("inventoryType", &m.Inventory)
	c.LOT("lot", &m.LOT)
}
