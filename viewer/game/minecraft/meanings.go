package minecraft

import (
	"cmp"
	"slices"
	"strings"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/page/display"
	"brickshark/viewer/summary"
)

// Meaning gives what a packet alone cannot say, and the protocol's fractions in blocks and degrees.
func (b *phrasebook) Meaning(p summary.Packet, field *wire.Field) string {
	f := phrase{p, b.x}
	if text, isText := field.Value.(string); isText && field.Kind == wire.UUID {
		uuid, _ := packet.ParseUUID(text)
		return game.Printable(f.listedAs(uuid))
	}
	number, isInteger := field.Value.(int64)
	switch {
	case !isInteger || p.Status != wire.Exact:
		return ""
	case field.Name == "key" || field.Name == "value":
		return b.metadataMeaning(f, field)
	case !slices.Contains(p.Root.Children, field):
		return ""
	}
	_, actor := b.x.Subject(p.Index)
	switch field.Name {
	case "yaw", "pitch", "headYaw", "headPitch":
		return when(actor != game.None, degreesText(float32(number)*degreesPerUnit))
	case "x", "y", "z", "dX", "dY", "dZ":
		return when(actor != game.None, display.Rounded(float64(number)/unitsPerBlock, 3)+" blocks")
	}
	return ""
}

func (b *phrasebook) metadataMeaning(f phrase, field *wire.Field) string {
	list := f.Root.Child("metadata")
	if list == nil {
		return ""
	}
	at := slices.IndexFunc(list.Children, func(entry *wire.Field) bool { return entry.Child(field.Name) == field })
	if at < 0 {
		return ""
	}
	kind, _ := list.Children[at].Child("type").Value.(int64)
	key, _ := list.Children[at].Child("key").Value.(int64)
	number, _ := field.Value.(int64)
	entry := packet.MetadataEntry{Type: packet.MetadataType(kind), Key: uint8(key), Int: int32(number)}
	known := meaningOf(f.template(), &entry)
	if field.Name == "key" {
		return known.name
	} else if known.bits == nil {
		return ""
	}
	var set []string
	eachMeaning(f.template(), &entry, func(name string, value any) {
		if value == true {
			set = append(set, name)
		}
	})
	return cmp.Or(strings.Join(set, ", "), "none")
}
