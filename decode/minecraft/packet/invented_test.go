package packet_test

import (
	"encoding/binary"
	"encoding/hex"

	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/minecraft/nbt"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

func typeOf(body wire.Layout) packet.Type {
	packetType, _ := packet.TypeOf(body)
	return packetType
}

func recordOf(body wire.Layout) []byte { return fixtures.Must(packet.Records(body))[0] }

func toClient(payload ...byte) []byte {
	return fixtures.Must(packet.Store(packet.Play, wire.ToClient, payload))[0]
}

func vectorOf(packetType packet.Type, payload []byte) vector {
	v := vector{State: packetType.State.String(), Direction: "toServer", Name: packetType.Name(), Hex: hex.EncodeToString(payload)}
	if packetType.Direction == wire.ToClient {
		v.Direction = "toClient"
	}
	return v
}

func text(value string) wire.Text { return wire.NewText(value) }

func stringTag(name, value string) nbt.Tag {
	return nbt.Tag{Type: nbt.String, Name: text(name), Text: text(value)}
}

func compound(name string, items ...nbt.Tag) nbt.Tag {
	return nbt.Tag{Type: nbt.Compound, Name: text(name), Items: items}
}

func item(tags ...nbt.Tag) packet.Slot {
	return packet.Slot{BlockID: 387, ItemCount: 1, NBTData: new(compound("", tags...))}
}

func signedBook() *packet.ClientCustomPayload {
	pages := nbt.Tag{Type: nbt.List, ItemType: nbt.String, Name: text("pages"), Items: []nbt.Tag{stringTag("", `"Dear diary"`)}}
	data, _, _ := wire.Encode(new(item(stringTag("author", "Alder"), stringTag("title", "Mine"), pages)))
	return &packet.ClientCustomPayload{Channel: text("MC|BSign"), Data: data}
}

// stoneColumn has that many sections of stone, with one block of dirt at 1, 2, 3, in the plains.
func stoneColumn(sections int) *packet.MapChunk {
	column := chunk.Column{Biomes: make([]byte, chunk.BiomesSize)}
	for i := range column.Biomes {
		column.Biomes[i] = 1
	}
	for y := range sections {
		section := &column.Sections[y]
		for range chunk.BlocksSize / 2 {
			section.Blocks = binary.LittleEndian.AppendUint16(section.Blocks, 1<<4)
		}
		section.BlockLight, section.SkyLight = make([]byte, chunk.LightSize), make([]byte, chunk.LightSize)
	}
	column.Sections[0].Blocks[2*chunk.Index(1, 2, 3)] = 3 << 4
	data, contents := column.Append(nil)
	return &packet.MapChunk{GroundUp: true, BitMap: contents.BitMap, ChunkData: data}
}

// inventedVectors have what is described beyond minecraft-data's fields.
func inventedVectors() (all []vector) {
	column := stoneColumn(1)
	for _, body := range []wire.Layout{
		signedBook(), column, &packet.MapChunk{GroundUp: true},
		&packet.MapChunkBulk{SkyLightSent: true, Meta: []packet.ColumnMeta{{BitMap: 1}}, Data: column.ChunkData},
		&packet.ClientCustomPayload{Channel: text("MC|ItemName"), Data: []byte("\x03Axe")},
		&packet.ClientCustomPayload{Channel: text("MC|AdvCdm"), Data: []byte("\x01\x00\x00\x00\x07\x03say\x01")},
	} {
		all = append(all, vectorOf(typeOf(body), fixtures.Must(packet.Marshal(body))))
	}
	return all
}
