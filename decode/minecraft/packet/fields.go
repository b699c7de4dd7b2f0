package packet

import (
	"encoding/hex"
	"strings"

	"brickshark/decode/minecraft/nbt"
	"brickshark/decode/minecraft/registry"
	"brickshark/decode/wire"
)

// UUID names a player or another entity for good.
type UUID [16]byte

// String is the usual form, with dashes.
func (u UUID) String() string {
	digits := hex.EncodeToString(u[:])
	return digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:]
}

// ParseUUID takes a UUID with or without its dashes, and gives zeros for any other text.
func ParseUUID(text string) (u UUID, ok bool) {
	raw, err := hex.DecodeString(strings.ReplaceAll(text, "-", ""))
	if err != nil || len(raw) != len(u) {
		return u, false
	}
	return UUID(raw), true
}

func uuid(c *wire.Codec, name string, u *UUID, kind wire.Kind) {
	c.FixedBytes(name, u[:], kind)
	if c.Describing() {
		c.Last().Value = u.String()
	}
}

// Location is the place of a block. It is sent as 26 bits of x, 12 of y and 26 of z.
type Location struct{ X, Y, Z int32 }

func location(c *wire.Codec, name string, l *Location) {
	start := c.Pos()
	packed := int64(l.X)<<38 | int64(l.Y)&0xFFF<<26 | int64(l.Z)&0x3FFFFFF
	c.BigI64(name, &packed)
	*l = Location{X: int32(packed >> 38), Y: int32(packed << 26 >> 52), Z: int32(packed << 38 >> 38)}
	if c.Describing() {
		field := c.Last()
		field.Shape, field.Value = wire.Object, nil
		field.Children = []*wire.Field{
			{Name: "x", Value: int64(l.X), Start: start, End: start + 26},
			{Name: "y", Value: int64(l.Y), Start: start + 26, End: start + 38},
			{Name: "z", Value: int64(l.Z), Start: start + 38, End: start + 64},
		}
	}
}

// wideLocation is a place in three whole integers.
func wideLocation(c *wire.Codec, name string, l *Location) {
	c.Begin(name)
	c.BigI32("x", &l.X)
	c.BigI32("y", &l.Y)
	c.BigI32("z", &l.Z)
	c.End()
}

// Velocity is in 1/8000 block a tick.
type Velocity struct{ X, Y, Z int16 }

func (v *Velocity) Wire(c *wire.Codec) {
	c.BigI16("x", &v.X)
	c.BigI16("y", &v.Y)
	c.BigI16("z", &v.Z)
}

// Slot is a stack of items.
type Slot struct {
	BlockID    int16 // of a block or an item, or NoItem
	ItemCount  int8
	ItemDamage int16
	NBTData    *nbt.Tag
}

// NoItem is the BlockID of an empty slot.
const NoItem = -1

func (s *Slot) Wire(c *wire.Codec) {
	c.BigI16("blockId", &s.BlockID)
	if !sent(c, s.BlockID != NoItem) {
		return
	}
	var id *wire.Field
	if c.Detailing() {
		id = c.Last()
	}
	c.I8("itemCount", &s.ItemCount)
	c.BigI16("itemDamage", &s.ItemDamage)
	if id != nil {
		id.Label = registry.Item(int(s.BlockID), int(s.ItemDamage))
	}
	nbt.Field(c, "nbtData", &s.NBTData)
}

func entityID(c *wire.Codec, name string, id *int32) { c.As(wire.ObjectID).VarInt(name, id) }

func text(c *wire.Codec, name string, t *wire.Text, kind wire.Kind) {
	c.Text(name, t, wire.VarStr, kind)
}

// chatText is a chat component, in JSON.
func chatText(c *wire.Codec, name string, t *wire.Text) { text(c, name, t, wire.Document) }

// list is a count and then that many entries.
func list[T any](c *wire.Codec, name string, entries *[]T, width wire.Width, entry func(string, *T)) {
	if listing(c) {
		*entries = make([]T, 1)
	}
	start := c.Pos()
	count := c.Count(name, len(*entries), width)
	if c.Reserve(name, count) && c.Reading() {
		*entries = wire.Grow(c, *entries, count)
	}
	wire.Counted(c, name, entries, count, entry)
	if c.Detailing() {
		c.Last().Start = start
	}
}

// optional is a boolean and then, if it is true, the field.
func optional[T any](c *wire.Codec, name string, o *wire.Opt[T], field func(string, *T)) {
	start := c.Pos()
	c.Framing().ByteBool(name, &o.Set)
	if !sent(c, o.Set) {
		return
	}
	field(name, &o.Value)
	if c.Detailing() {
		c.Last().Start = start
		c.Unlist(1)
	}
}

// sizeToEnd is the size of a run of bytes that takes the rest of the packet.
func sizeToEnd(c *wire.Codec, data []byte) int {
	if c.Reading() {
		return c.Left() / 8
	}
	return len(data)
}

// bulkBytes is a run of bytes that is too large to show. It is described by its size, and the hex view has the rest.
func bulkBytes(c *wire.Codec, name string, data *[]byte, size int, kind wire.Kind) {
	c.View(name, data, size, kind)
	if c.Describing() {
		field := c.Last()
		field.Shape, field.Value = wire.Object, nil
		field.Note("bytes", int64(size))
	}
}

// countedBulkBytes is bulkBytes after a count.
func countedBulkBytes(c *wire.Codec, name string, data *[]byte, kind wire.Kind) {
	start := c.Pos()
	bulkBytes(c, name, data, c.Count(name, len(*data), wire.CountVar), kind)
	if c.Detailing() {
		c.Last().Start = start
	}
}
