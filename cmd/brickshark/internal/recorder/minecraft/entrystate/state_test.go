package entrystate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

func note(s *State, bodies ...wire.Layout) {
	var decoder packet.Decoder
	for _, body := range bodies {
		data := fixtures.Must(packet.Records(body))[0]
		p, _ := decoder.Decode(data)
		s.Note(p, data)
	}
}

func describe(records [][]byte) (lines []string) {
	for _, data := range records {
		p, status := new(packet.Decoder).Decode(data)
		lines = append(lines, fmt.Sprintf("%v %s %+v", status, p.Name(), p.Body))
	}
	return lines
}

func text(value string) wire.Text { return wire.NewText(value) }

func listed(action int32, ids ...byte) wire.Layout {
	info := &packet.PlayerInfo{Action: action}
	for _, id := range ids {
		info.Data = append(info.Data, packet.PlayerInfoEntry{UUID: packet.UUID{id}, Name: text(fmt.Sprint("Player", id))})
	}
	return info
}

func metadata(entity int32, value int32, keys ...uint8) wire.Layout {
	p := &packet.EntityMetadata{EntityID: entity}
	for _, key := range keys {
		p.Metadata = append(p.Metadata, packet.MetadataEntry{Key: key, Int: value})
	}
	return p
}

func whole(x int32) wire.Layout {
	return &packet.MapChunk{X: x, GroundUp: true, BitMap: 3, ChunkData: []byte{1}}
}

func sections(bitMap uint16) wire.Layout {
	return &packet.MapChunk{X: -1, BitMap: bitMap, ChunkData: []byte{2}}
}

func TestEntryStateIsWhatIsStillInForce(t *testing.T) {
	type all = []wire.Layout
	login := &packet.PlayLogin{EntityID: 1}
	for name, c := range map[string]struct{ given, want all }{
		"the player's place": {
			all{login, &packet.Position{X: 1}, &packet.ClientPosition{X: 5, Y: 6, OnGround: true}, &packet.Position{X: 2, Y: 9, Flags: 1}},
			all{login, &packet.Position{X: 7, Y: 9}, &packet.ClientPositionLook{X: 7, Y: 9, OnGround: true}},
		},
		"entities where they are": {
			all{
				login, &packet.SpawnEntityLiving{EntityID: 2, X: 10}, &packet.SpawnEntity{EntityID: 3}, &packet.SpawnEntity{EntityID: 4},
				&packet.RelEntityMove{EntityID: 2, DX: -3}, &packet.EntityMoveLook{EntityID: 2, DY: 4, Yaw: 9},
				&packet.EntityTeleport{EntityID: 3, Z: 50}, &packet.EntityDestroy{EntityIDs: []int32{4}},
				&packet.AttachEntity{EntityID: 2, VehicleID: 3}, metadata(2, 1, 0, 6), metadata(2, 2, 0), metadata(2, 3, 0), metadata(4, 1, 0),
				&packet.EntityEffect{EntityID: 2, EffectID: 1}, &packet.RemoveEntityEffect{EntityID: 2, EffectID: 1},
			},
			all{
				login, &packet.SpawnEntityLiving{EntityID: 2, X: 7, Y: 4, Yaw: 9}, metadata(2, 1, 0, 6), metadata(2, 3, 0),
				&packet.SpawnEntity{EntityID: 3, Z: 50}, &packet.AttachEntity{EntityID: 2, VehicleID: 3},
			},
		},
		"a figure that left the list keeps its name": {
			all{login, listed(packet.AddPlayer, 5, 6, 7), &packet.NamedEntitySpawn{PlayerUUID: packet.UUID{6}}, listed(packet.RemovePlayer, 6, 7), listed(packet.UpdateLatency, 7)},
			all{login, listed(packet.AddPlayer, 5), listed(packet.AddPlayer, 6), &packet.NamedEntitySpawn{PlayerUUID: packet.UUID{6}}, listed(packet.RemovePlayer, 6)},
		},
		"columns with their changes": {
			all{
				login, whole(-1), whole(4), &packet.MapChunk{X: 4, GroundUp: true}, sections(1),
				&packet.BlockChange{Location: packet.Location{X: -1, Y: 3}, Type: 16}, &packet.BlockChange{Location: packet.Location{X: -2, Y: 20, Z: 1}, Type: 32},
				sections(1), &packet.UpdateSign{Location: packet.Location{X: -3, Y: 21}}, &packet.UpdateSign{Location: packet.Location{X: -4, Y: 21}},
				&packet.Explosion{X: -2.5, Y: 20, AffectedBlockOffsets: []packet.BlockOffset{{X: -1, Y: 1}}},
			},
			all{
				login, whole(-1), sections(1),
				&packet.MultiBlockChange{ChunkX: -1, Records: []packet.BlockRecord{{HorizontalPos: 0xE1, Y: 20, BlockID: 32}, {HorizontalPos: 0xD0, Y: 21}}},
				&packet.UpdateSign{Location: packet.Location{X: -4, Y: 21}},
			},
		},
		"one column of a bulk": {
			all{login, &packet.MapChunkBulk{Meta: []packet.ColumnMeta{{X: 1}, {X: 2}}, Data: append(make([]byte, 511), 7)}, &packet.MapChunk{X: 1, GroundUp: true}},
			all{login, &packet.MapChunkBulk{Meta: []packet.ColumnMeta{{X: 2}}, Data: append(make([]byte, 255), 7)}},
		},
		"a death keeps the world": {
			all{login, whole(0), &packet.UpdateHealth{}, &packet.Respawn{}},
			all{login, whole(0)},
		},
		"another dimension does not": {
			all{login, whole(0), &packet.SpawnEntity{EntityID: 3}, listed(packet.AddPlayer, 5), &packet.Respawn{Dimension: -1, Gamemode: 2}},
			all{&packet.PlayLogin{EntityID: 1, Dimension: -1, GameMode: 2}, listed(packet.AddPlayer, 5)},
		},
		"an inventory is not known after a click": {
			all{login, &packet.WindowItems{}, &packet.ClientWindowClick{}, &packet.SetSlot{Slot: 36}, &packet.SetSlot{WindowID: 1}},
			all{login, &packet.SetSlot{Slot: 36}},
		},
		"teams and scores": {
			all{
				login, &packet.ScoreboardTeam{Team: text("red"), Players: []wire.Text{text("a"), text("b")}},
				&packet.ScoreboardTeam{Team: text("red"), Mode: packet.ScoreboardRemovePlayers, Players: []wire.Text{text("a")}},
				&packet.ScoreboardObjective{Name: text("red")}, &packet.ScoreboardScore{ItemName: text("b"), ScoreName: text("red")},
				&packet.ScoreboardObjective{Name: text("red"), Action: packet.ScoreboardRemove},
			},
			all{login, &packet.ScoreboardTeam{Team: text("red")}, &packet.ScoreboardTeam{Team: text("red"), Mode: packet.ScoreboardAddPlayers, Players: []wire.Text{text("b")}}},
		},
	} {
		var s State
		note(&s, c.given...)
		var want [][]byte
		for _, body := range c.want {
			want = append(want, fixtures.Must(packet.Records(body))...)
		}
		if difference := cmp.Diff(describe(want), describe(s.Records())); difference != "" || s.IsIncomplete() {
			t.Errorf("%s: %s", name, difference)
		}
		note(&s, login, listed(packet.RemovePlayer, 5))
		if s.budget.used != 0 {
			t.Errorf("%s: %d bytes are counted after all has gone", name, s.budget.used)
		}
	}
}

func TestEntryStateIsBoundedAndSaysSo(t *testing.T) {
	var s State
	note(&s, &packet.PlayLogin{})
	noise := make([]byte, 190_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for x := range int32(100) {
		note(&s, &packet.MapChunk{X: x, GroundUp: true, BitMap: 1, ChunkData: noise})
	}
	if size := len(slices.Concat(s.Records()...)); size > MaxSize || size < MaxSize*9/10 || !s.IsIncomplete() {
		t.Errorf("%d bytes are kept; incomplete: %v", size, s.IsIncomplete())
	}
}

func TestAClientCannotFillTheEntryState(t *testing.T) {
	var s State
	note(&s, &packet.PlayLogin{})
	for i := range 1000 {
		note(&s, &packet.ClientSetCreativeSlot{Slot: int16(i - 500)}, &packet.ClientEntityAction{ActionID: int32(i)}, &packet.ClientSettings{Locale: text(strings.Repeat("x", i))})
	}
	if s.budget.used > 16<<10 {
		t.Errorf("%d bytes are kept", s.budget.used)
	}
}

func FuzzState(f *testing.F) {
	for _, body := range []wire.Layout{whole(0), sections(1), listed(packet.AddPlayer, 1), metadata(2, 1, 0), &packet.Respawn{}, &packet.NamedEntitySpawn{}} {
		f.Add(fixtures.Must(packet.Records(body))[0])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var s State
		note(&s, &packet.PlayLogin{EntityID: 1}, whole(0), &packet.SpawnEntity{EntityID: 2})
		var decoder packet.Decoder
		if p, status := decoder.Decode(data); status == wire.Exact {
			s.Note(p, data)
		}
		for _, record := range s.Records() {
			if p, status := decoder.Decode(record); status != wire.Exact {
				t.Errorf("%s is %v", p.Type, status)
			}
		}
	})
}
