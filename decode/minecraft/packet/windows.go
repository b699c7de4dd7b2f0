package packet

import "brickshark/decode/wire"

// OpenWindow opens a chest, a furnace or the like.
type OpenWindow struct {
	WindowID      uint8
	InventoryType wire.Text
	WindowTitle   wire.Text
	SlotCount     uint8
	EntityID      int32
}

func (p *OpenWindow) Wire(c *wire.Codec) {
	c.U8("windowId", &p.WindowID)
	text(c, "inventoryType", &p.InventoryType, wire.GameText)
	chatText(c, "windowTitle", &p.WindowTitle)
	c.U8("slotCount", &p.SlotCount)
	if sent(c, p.InventoryType.Value == "EntityHorse") {
		c.As(wire.ObjectID).BigI32("entityId", &p.EntityID)
	}
}

// CloseWindow closes a window.
type CloseWindow struct {
	WindowID uint8
}

func (p *CloseWindow) Wire(c *wire.Codec) {
	c.U8("windowId", &p.WindowID)
}

// ClientCloseWindow says that the player closed a window.
type ClientCloseWindow struct {
	WindowID uint8
}

func (p *ClientCloseWindow) Wire(c *wire.Codec) {
	c.U8("windowId", &p.WindowID)
}

// SetSlot fills one slot.
type SetSlot struct {
	WindowID int8 // 0 is the player's inventory, and -1 the cursor
	Slot     int16
	Item     Slot
}

func (p *SetSlot) Wire(c *wire.Codec) {
	c.I8("windowId", &p.WindowID)
	c.BigI16("slot", &p.Slot)
	c.Nested("item", &p.Item)
}

// WindowItems fills every slot of a window.
type WindowItems struct {
	WindowID uint8
	Items    []Slot
}

func (p *WindowItems) Wire(c *wire.Codec) {
	c.U8("windowId", &p.WindowID)
	list(c, "items", &p.Items, wire.CountBig16, wire.Struct[Slot](c))
}

// CraftProgressBar sets a number of a window, such as a furnace's progress.
type CraftProgressBar struct {
	WindowID uint8
	Property int16
	Value    int16
}

func (p *CraftProgressBar) Wire(c *wire.Codec) {
	c.U8("windowId", &p.WindowID)
	c.BigI16("property", &p.Property)
	c.BigI16("value", &p.Value)
}

// ClientWindowClick is a click on a slot.
type ClientWindowClick struct {
	WindowID    uint8
	Slot        int16 // -999 is outside the window
	MouseButton int8
	Action      int16 // repeated by the Transaction that answers
	Mode        int8
	Item        Slot
}

func (p *ClientWindowClick) Wire(c *wire.Codec) {
	c.U8("windowId", &p.WindowID)
	c.BigI16("slot", &p.Slot)
	c.I8("mouseButton", &p.MouseButton)
	c.As(wire.Handle).BigI16("action", &p.Action)
	c.Enum(clickModes).I8("mode", &p.Mode)
	c.Nested("item", &p.Item)
}

// Transaction accepts or refuses a click.
type Transaction struct {
	WindowID int8
	Action   int16
	Accepted bool
}

func (p *Transaction) Wire(c *wire.Codec) {
	c.I8("windowId", &p.WindowID)
	c.As(wire.Handle).BigI16("action", &p.Action)
	c.ByteBool("accepted", &p.Accepted)
}

// ClientTransaction acknowledges a refused click.
type ClientTransaction struct {
	WindowID int8
	Action   int16
	Accepted bool
}

func (p *ClientTransaction) Wire(c *wire.Codec) {
	c.I8("windowId", &p.WindowID)
	c.As(wire.Handle).BigI16("action", &p.Action)
	c.ByteBool("accepted", &p.Accepted)
}

// ClientSetCreativeSlot takes an item from nowhere, in creative mode.
type ClientSetCreativeSlot struct {
	Slot int16 // -1 drops it
	Item Slot
}

func (p *ClientSetCreativeSlot) Wire(c *wire.Codec) {
	c.BigI16("slot", &p.Slot)
	c.Nested("item", &p.Item)
}

// ClientEnchantItem picks one of three enchantments.
type ClientEnchantItem struct {
	WindowID    int8
	Enchantment int8
}

func (p *ClientEnchantItem) Wire(c *wire.Codec) {
	c.I8("windowId", &p.WindowID)
	c.I8("enchantment", &p.Enchantment)
}

// HeldItemSlot selects a slot of the hotbar.
type HeldItemSlot struct {
	Slot int8
}

func (p *HeldItemSlot) Wire(c *wire.Codec) {
	c.I8("slot", &p.Slot)
}

// ClientHeldItemSlot says which slot of the hotbar the player selected.
type ClientHeldItemSlot struct {
	SlotID int16
}

func (p *ClientHeldItemSlot) Wire(c *wire.Codec) {
	c.BigI16("slotId", &p.SlotID)
}
