package minecraft_test

import (
	"bytes"
	"encoding/hex"
	"net/netip"
	"slices"
	"testing"

	"brickshark/bundle/minecraft/session"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
	"brickshark/decode/wire"
	"brickshark/viewer/index/indextest"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

func placeAndBlock(b sessiontest.Block) (voxel.Position, voxel.Block) {
	return voxel.Position{X: int(b.At[0]), Y: int(b.At[1]), Z: int(b.At[2])}, voxel.Block(b.ID<<4 | b.Data)
}

// firstTold is when any client first got a block_change.
func firstTold(name string, at voxel.Position, block voxel.Block) int64 {
	var decoder packet.Decoder
	want := packet.BlockChange{Location: packet.Location{X: int32(at.X), Y: int32(at.Y), Z: int32(at.Z)}, Type: int32(block)}
	for _, record := range sessiontest.Records(name) {
		if p, _ := decoder.Decode(record.Data); p != nil {
			if change, is := p.Body.(*packet.BlockChange); is && *change == want {
				return record.Time
			}
		}
	}
	return 0
}

func TestTheSessionsGiveTheServersBlocks(t *testing.T) {
	for _, name := range sessiontest.Names {
		expected, history := sessiontest.Expect(name), indextest.With(nil, sessiontest.Bundle(name)).Scene().Worlds[0].Blocks
		for _, b := range slices.Concat(expected.BlocksAtEnd, expected.BlockEdits) {
			at, want := placeAndBlock(b)
			if got, known := history.At(world3d.Forever, at); !known || got != want {
				t.Errorf("%s ends with %d in place of %+v", name, got, b)
			}
		}
		var edited, wanted []voxel.Position
		for change := range history.Changes(0, world3d.Forever) {
			if !change.Whole {
				edited = append(edited, change.Position)
			}
		}
		for _, b := range expected.BlockEdits {
			at, want := placeAndBlock(b)
			time := firstTold(name, at, want)
			before, known := history.At(time-1, at)
			if after, _ := history.At(time, at); !known || before == want || after != want {
				t.Errorf("in %s, %+v goes from %d to %d at its time", name, b, before, after)
			}
			wanted = append(wanted, at)
		}
		if !slices.Equal(edited, wanted) {
			t.Errorf("%s has edits at %v, and not at %v", name, edited, wanted)
		}
	}
}

// worldsAfter indexes what one client got after logging in, a packet each microsecond from 1.
func worldsAfter(payloads ...[]byte) []*world3d.World {
	var file bytes.Buffer
	output := fixtures.Must(session.NewOutput(&file, session.Summary{}))
	connection := output.Open(netip.AddrPort{}, netip.AddrPort{})
	fixtures.Must(0, connection.Layout(&packet.PlayLogin{EntityID: 1}, terrainEpoch))
	for i, payload := range payloads {
		connection.Packet(stream.Packet{State: packet.Play, Direction: wire.ToClient, Time: terrainEpoch + int64(i) + 1, Data: payload})
	}
	fixtures.Must(0, output.Flush())
	return indextest.With(nil, file.Bytes()).Scene().Worlds
}

const terrainEpoch = 1_700_000_000_000_000

func TestAnUnloadedColumnStaysAndEachDimensionHasItsOwn(t *testing.T) {
	var payloads [][]byte
	for _, body := range []wire.Layout{
		&packet.MapChunk{X: -1, GroundUp: true, BitMap: 1, ChunkData: slices.Repeat([]byte{0x10, 0}, 6272)},
		&packet.MapChunk{X: -1, GroundUp: true},
		&packet.MapChunk{X: -1, GroundUp: true, BitMap: 1, ChunkData: make([]byte, 99)},
		&packet.Explosion{X: -2.5, Y: 3.5, Z: 4.5, AffectedBlockOffsets: []packet.BlockOffset{{X: -1, Y: 1}}},
		&packet.Respawn{Dimension: -1},
		&packet.MultiBlockChange{ChunkX: -1, Records: []packet.BlockRecord{{HorizontalPos: 0xD4, Y: 4, BlockID: 0x570}}},
	} {
		payloads = append(payloads, fixtures.Must(packet.Marshal(body)))
	}
	worlds := worldsAfter(payloads...)
	var got []voxel.Block
	for _, moment := range [][2]int{{0, 3}, {0, 4}, {0, 6}, {1, 6}} {
		block, _ := worlds[moment[0]].Blocks.At(terrainEpoch+int64(moment[1]), voxel.Position{X: -3, Y: 4, Z: 4})
		got = append(got, block)
	}
	if want := []voxel.Block{0x10, 0, 0, 0x570}; !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

// The other decoder gives no blocks for these. What is checked is how Mojang's generator lays out a world.
func TestMojangsChunksLoad(t *testing.T) {
	var payloads [][]byte
	for _, line := range fixtures.Lines[struct{ Name, Hex string }](fixtures.Outside(t, "minecraft/vanilla-packets.jsonl")) {
		if line.Name == "map_chunk" || line.Name == "map_chunk_bulk" {
			payloads = append(payloads, fixtures.Must(hex.DecodeString(line.Hex)))
		}
	}
	history := worldsAfter(payloads...)[0].Blocks
	if len(history.Columns()) != 10 {
		t.Fatalf("there are %d columns", len(history.Columns()))
	}
	const stone, grass, dirt, bedrock = 1, 2, 3, 7
	counts := map[voxel.Block]int{}
	for _, column := range history.Columns() {
		for cell := range voxel.Side * voxel.Side * voxel.Height {
			at := voxel.Position{X: int(column.ID.X)*16 + cell&15, Y: cell >> 8, Z: int(column.ID.Z)*16 + cell>>4&15}
			block, known := history.At(world3d.Forever, at)
			id := block >> 4
			if !known || id > 197 || at.Y == 0 && id != bedrock || at.Y > 4 && id == bedrock {
				t.Fatalf("at %v is %d", at, id)
			}
			counts[id]++
		}
	}
	if counts[grass] < 1000 || counts[dirt] < counts[grass] || counts[stone] < 100_000 {
		t.Errorf("the blocks by ID are %v", counts)
	}
}
