package packet

import (
	"brickshark/decode/wire"
)

// Metadata is the properties of an entity that have changed. What a key means depends on the kind of entity.
type Metadata []MetadataEntry

// MetadataType says which field of an entry holds its value.
type MetadataType uint8

// The types.
const (
	MetadataByte MetadataType = iota
	MetadataShort
	MetadataInt
	MetadataFloat
	MetadataString
	MetadataSlot
	MetadataPosition
	MetadataRotation
)

// MetadataEntry is one property. It is sent as a byte with three bits of type and five of key, and then the value.
type MetadataEntry struct {
	Type     MetadataType
	Key      uint8
	Int      int32 // also a byte or a short
	Float    float32
	Text     wire.Text
	Item     Slot
	Position Location
	Rotation wire.Vec3 // pitch, yaw and roll, in degrees
}

// metadataEnd stands in place of an entry's first byte.
const metadataEnd = 0x7F

const usualEntries = 16

// Get is the last entry with that key, or nil.
func (m Metadata) Get(key uint8) *MetadataEntry {
	for i := len(m) - 1; i >= 0; i-- {
		if m[i].Key == key {
			return &m[i]
		}
	}
	return nil
}

func metadata(c *wire.Codec, name string, m *Metadata) {
	if listing(c) {
		*m = Metadata{{Type: MetadataSlot}, {Type: MetadataPosition}, {Type: MetadataRotation}}
	}
	c.BeginArray(name)
	for i := 0; c.OK(); i++ {
		if c.NextIsNot(metadataEnd) && c.Reserve("", 1) {
			if *m == nil {
				// Entries take about three bytes, and end the packet.
				*m = wire.Grow(c, *m, min(c.Left()/8/3+1, usualEntries))
			}
			*m = append(*m, MetadataEntry{})
		}
		if i == len(*m) {
			end := uint8(metadataEnd)
			c.Framing().U8("(end)", &end)
			break
		}
		c.Begin("")
		(*m)[i].Wire(c)
		c.End()
	}
	c.End()
}

var metadataTypes = wire.Sequence("byte", "short", "int", "float", "string", "slot", "position", "rotation")

func (e *MetadataEntry) Wire(c *wire.Codec) {
	first := uint8(e.Type)<<5 | e.Key
	if first == metadataEnd || e.Key > 31 {
		c.Fail("key", "no entry can have this key")
	}
	c.U8("type", &first)
	e.Type, e.Key = MetadataType(first>>5), first&31
	if c.Describing() {
		typeField := c.Last()
		typeField.Value, typeField.Label, typeField.End = int64(e.Type), metadataTypes[int64(e.Type)], c.Pos()-5
		c.Show("key", int64(e.Key))
		c.Last().Start = c.Pos() - 5
	}
	e.wireValue(c)
}

func (e *MetadataEntry) wireValue(c *wire.Codec) {
	switch e.Type {
	case MetadataByte:
		narrow := int8(e.Int)
		c.I8("value", &narrow)
		e.Int = int32(narrow)
	case MetadataShort:
		narrow := int16(e.Int)
		c.BigI16("value", &narrow)
		e.Int = int32(narrow)
	case MetadataInt:
		c.BigI32("value", &e.Int)
	case MetadataFloat:
		c.BigF32("value", &e.Float)
	case MetadataString:
		// A name tag, a minecart's command, or the owner of a pet: which, only the kind of entity could tell.
		text(c, "value", &e.Text, wire.Typed)
	case MetadataSlot:
		c.Nested("value", &e.Item)
	case MetadataPosition:
		wideLocation(c, "value", &e.Position)
	case MetadataRotation:
		c.Begin("value")
		c.BigF32("pitch", &e.Rotation[0])
		c.BigF32("yaw", &e.Rotation[1])
		c.BigF32("roll", &e.Rotation[2])
		c.End()
	}
}
