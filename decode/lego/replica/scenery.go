package replica

import (
	"brickshark/decode/lego/ldf"
	"brickshark/decode/wire"
)

// ScriptData is the variables that a script shares with its client half.
type ScriptData struct {
	Settings wire.Opt[ldf.Sized]
}

func (d *ScriptData) wire(c *wire.Codec) {
	wire.Optional(c, "networkSettings", &d.Settings, ldf.SizedField(c))
}

// ShopData says what kinds of price a vendor asks.
type ShopData struct {
	Changed, StandardCost, MultiCost bool
}

func (d *ShopData) wire(c *wire.Codec) {
	if c.Flag("changed", &d.Changed) {
		c.Bit("hasStandardCostItems", &d.StandardCost)
		c.Bit("hasMultiCostItems", &d.MultiCost)
	}
}

// DonationData is a donation drive's progress.
type DonationData struct {
	Shop               ShopData
	Changed            bool
	Percent            float32
	Donated, Remaining int32
}

func (d *DonationData) wire(c *wire.Codec) {
	d.Shop.wire(c)
	if c.Flag("hasProgress", &d.Changed) {
		c.F32("percentComplete", &d.Percent)
		c.I32("totalDonated", &d.Donated)
		c.I32("totalRemaining", &d.Remaining)
	}
}

// BouncerData says whether a pet has switched a bouncer on.
type BouncerData struct {
	NeedsPet, Enabled bool
}

func (d *BouncerData) wire(c *wire.Codec) {
	if c.Bit("petEnabled", &d.NeedsPet) {
		c.Bit("petBouncerEnabled", &d.Enabled)
	}
}

var shortName = wire.Str8.OrLatin1()

// Effect is a visual effect that is playing on an object.
type Effect struct {
	Name, Type wire.Text
	ID         int32
	Priority   float32
	Secondary  int64
}

// Wire ends after the name if that is empty, as DarkflameServer writes it.
func (e *Effect) Wire(c *wire.Codec) {
	c.Text("name", &e.Name, shortName, wire.GameText)
	if e.Name.Value == "" {
		c.Hide()
		return
	}
	c.I32("effectID", &e.ID)
	c.Text("type", &e.Type, wire.WStr8, wire.GameText)
	c.F32("priority", &e.Priority)
	c.ObjectID("secondary", &e.Secondary)
}
