package gamemsg

import "brickshark/decode/wire"

func init() {
	register[None](369, wire.ToClient) // VENDOR_OPEN_WINDOW
	register[None](416, wire.ToServer) // REQUEST_VENDOR_STATUS_UPDATE
	register[VendorStatusUpdate](417, wire.ToClient)
	register[VendorTransactionResult](476, wire.ToClient)
	register[BuyFromVendor](373, wire.ToServer)
	register[SellToVendor](374, wire.ToServer)
	register[BuybackFromVendor](1350, wire.ToServer)
	register[AddDonationItem](375, wire.ToServer)
	register[RemoveDonationItem](376, wire.ToServer)
	register[ConfirmDonationOnPlayer](378, wire.ToServer)
	register[None](379, wire.ToServer) // CANCEL_DONATION_ON_PLAYER
}

var vendorTransactionResults = wire.Sequence(
	"SELL_SUCCESS", "SELL_FAIL", "PURCHASE_SUCCESS", "PURCHASE_FAIL", "DONATION_FAIL", "DONATION_FULL",
)

// VendorTransactionResult says how a sale, purchase or donation went.
type VendorTransactionResult struct {
	Result uint32
}

func (m *VendorTransactionResult) Wire(c *wire.Codec) {
	c.Enum(vendorTransactionResults).U32("iResult", &m.Result)
}

// BuyFromVendor buys items of one template.
type BuyFromVendor struct {
	Confirmed bool
	Count     wire.Opt[int32]
	LOT       int32
}

func (m *BuyFromVendor) Wire(c *wire.Codec) {
	c.Bit("confirmed", &m.Confirmed)
	wire.Default(c, "count", &m.Count, 1, c.I32)
	c.LOT("item", &m.LOT)
}

// SellToVendor sells items from one stack.
type SellToVendor struct {
	Count  wire.Opt[int32]
	ItemID int64
}

func (m *SellToVendor) Wire(c *wire.Codec) {
	wire.Default(c, "count", &m.Count, 1, c.I32)
	c.StoredID("itemObjID", &m.ItemID)
}

// BuybackFromVendor buys back items that the player sold.
type BuybackFromVendor struct {
	Confirmed bool
	Count     wire.Opt[int32]
	ItemID    int64
}

func (m *BuybackFromVendor) Wire(c *wire.Codec) {
	c.Bit("confirmed", &m.Confirmed)
	wire.Default(c, "count", &m.Count, 1, c.I32)
	c.StoredID("item", &m.ItemID)
}

// AddDonationItem adds items to a donation that is not yet confirmed.
type AddDonationItem struct {
	Count  wire.Opt[uint32]
	ItemID int64
}

func (m *AddDonationItem) Wire(c *wire.Codec) {
	wire.Default(c, "count", &m.Count, 1, c.U32)
	c.StoredID("itemObjID", &m.ItemID)
}

// RemoveDonationItem takes items back from a donation that is not yet confirmed.
type RemoveDonationItem struct {
	Confirmed bool
	Count     wire.Opt[uint32]
	ItemID    int64
}

func (m *RemoveDonationItem) Wire(c *wire.Codec) {
	c.Bit("confirmed", &m.Confirmed)
	wire.Default(c, "count", &m.Count, 1, c.U32)
	c.StoredID("itemObjID", &m.ItemID)
}

// VendorItem is one thing that a vendor sells.
type VendorItem struct {
	LOT          int32
	SortPriority int32
}

func (m *VendorItem) Wire(c *wire.Codec) {
	c.LOT("lot", &m.LOT)
	c.I32("sortPriority", &m.SortPriority)
}

// VendorStatusUpdate lists what a vendor sells.
type VendorStatusUpdate struct {
	UpdateOnly bool
	Items      []VendorItem
}

func (m *VendorStatusUpdate) Wire(c *wire.Codec) {
	c.Bit("bUpdateOnly", &m.UpdateOnly)
	wire.List(c.As(wire.Chance), "inventoryList", &m.Items, wire.Count32, wire.Struct[VendorItem](c))
}

// ConfirmDonationOnPlayer gives the chosen items away. DarkflameServer also takes it without the vendor's ID.
type ConfirmDonationOnPlayer struct {
	VendorID wire.Opt[int64]
}

func (m *ConfirmDonationOnPlayer) Wire(c *wire.Codec) {
	if c.More(&m.VendorID.Set, 64) {
		c.ObjectID("vendorID", &m.VendorID.Value)
		return
	}
	if c.Reading() {
		m.VendorID.Value = 0
	}
	c.Unsent(func() { c.ObjectID("vendorID", &m.VendorID.Value) })
}
