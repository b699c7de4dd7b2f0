package minecraft_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/nbt"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/objects"
	"brickshark/viewer/onepacket"
	"brickshark/viewer/summary"
	"brickshark/viewer/viewlink"
	"brickshark/world3d"
)

func rowsOf(x *index.Index) (rows []string) {
	words := summary.New(x)
	fixtures.Must(0, x.Each(0, x.Len(), func(i int, record *bundle.Record) error {
		text := words.Summary(summary.Packet{Index: i, Record: record, Description: x.Describe(i, record)})
		rows = append(rows, fmt.Sprintf("%s [%s] %s", x.KindAt(i).Name, words.Subject(i, record), text))
		return nil
	}))
	return rows
}

func TestRowsAreInTheGamesWords(t *testing.T) {
	rows := rowsOf(indextest.Open(sessiontest.Bundle("meadow")))
	for _, want := range []string{
		"login [Wren_Hollow] overworld · creative · easy · entity 1", "player_info [] add player: Wren_Hollow, Pip_Flint",
		"position_look [Wren_Hollow] 4, 22, 13 · yaw 0°, pitch 0° · in the air", "entity_teleport [Pip_Flint] to 7.5, 26.5, 15.5 · yaw 0°, pitch 0°",
		"set_slot [Wren_Hollow] hotbar 1: 20 × Block of Gold", "block_change [] Block of Gold at -7, 25, 7", "use_entity [Pig] attack",
		"entity_action [Wren_Hollow] start sneaking", "chat [] “Pip_Flint joined the game.”", "custom_payload [] MC|Brand · flying-squid",
	} {
		if !slices.Contains(rows, want) {
			t.Errorf("no row is %q", want)
		}
	}
}

func stateOf(x *index.Index, actor *world3d.Actor, seconds float64) map[string]any {
	state := map[string]any{}
	for _, value := range fixtures.Must(objects.Read(x, actor)).Values {
		if change, has := value.At(objects.After(timeAt(seconds))); has {
			state[value.Group+"."+value.Name] = change.Value
		}
	}
	return state
}

func TestAMobsStateHasItsMetadataByMeaning(t *testing.T) {
	s := newScript()
	ann := s.join("Ann", 1, 0)
	ann.send(mob(9, sheep, 3, packet.MetadataEntry{Key: 16, Int: 14}, packet.MetadataEntry{Key: 6, Type: packet.MetadataFloat, Float: 7.5},
		packet.MetadataEntry{Key: 12, Type: packet.MetadataInt, Int: 1}))
	ann.at(1, stepEast(9), &packet.EntityEffect{EntityID: 9, EffectID: 19, Amplifier: 1, Duration: 100},
		&packet.EntityEquipment{EntityID: 9, Slot: 4, Item: stack(86, 0)},
		&packet.UpdateAttributes{EntityID: 9, Properties: []packet.Attribute{{
			Key: wire.NewText("generic.maxHealth"), Value: 8, Modifiers: []packet.AttributeModifier{{Amount: 0.5, Operation: 1}, {Amount: 2}},
		}}})
	ann.at(2, &packet.RemoveEntityEffect{EntityID: 9, EffectID: 19})
	x := s.open()
	actor := onlyActor(t, x, "Sheep")
	want := map[string]any{
		"Entity.position": wire.Vec3{4, 64, 0}, "Entity.headYaw": 0.0, "Entity.pitch": 0.0, "Metadata.wool": int64(14), "Metadata.health": 7.5,
		"Metadata.key12": int64(1), "Equipment.head": "Pumpkin", "Attributes.maxHealth": 15.0, "Effects.Poison": "level 2, for 5 s",
	}
	same(t, "state", stateOf(x, actor, 1), want)
	delete(want, "Effects.Poison")
	same(t, "later", stateOf(x, actor, 2), want)
	vitals, _ := actor.VitalsAt(timeAt(1))
	same(t, "vitals and wool", []int32{vitals.Health, vitals.MaxHealth, actor.FormAt(timeAt(1)).Variant}, []int32{8, 15, 14})
}

func TestAPacketOverSeveralRecordsCountsOnceItIsWhole(t *testing.T) {
	noise := make([]byte, 300<<10)
	fixtures.Must(rand.NewChaCha8([32]byte{}).Read(noise))
	s := newScript()
	s.join("Ann", 1, 0).send(mob(9, pig, 3, packet.MetadataEntry{Key: 20, Type: packet.MetadataSlot, Item: packet.Slot{
		BlockID: 1, NBTData: &nbt.Tag{Type: nbt.Compound, Items: []nbt.Tag{{Type: nbt.ByteArray, Bytes: noise}}},
	}}))
	x := s.open()
	same(t, "way", way(onlyActor(t, x, "Pig")), "3")
	same(t, "rows", rowsOf(x)[4:], []string{
		"spawn_entity_living [] part 1 of 2 of a packet too large for one record",
		"spawn_entity_living [Pig] part 2 of 2 of a packet too large for one record",
	})
}

func TestAPastedPacketReadsHoweverItIsFramed(t *testing.T) {
	open := func(file io.ReaderAt, size int64) (*index.Index, error) {
		return indextest.Open(fixtures.Must(io.ReadAll(io.NewSectionReader(file, 0, size)))), nil
	}
	record := fixtures.Must(packet.Records(&packet.RelEntityMove{EntityID: 5, DX: 1}))[0]
	for text, want := range map[string]string{
		fmt.Sprintf("%x", record): "rel_entity_move", "15 05 01 00 ff 01": "rel_entity_move", "06 15 05 01 00 ff 01": "rel_entity_move",
		"07 00 15 05 01 00 ff 01": "rel_entity_move", "01 02 68 69": "chat", "0f 00 2f 09 6c6f63616c686f7374 63dd 02": "set_protocol",
	} {
		p := fixtures.Must(onepacket.TakePasted(fixtures.Must(onepacket.Paste(all.Games, text, onepacket.Guess, open))))
		if p.Name != want || p.Status != wire.Exact || p.ToServer != (want != "rel_entity_move") {
			t.Errorf("%s reads as %s, %v, to the server %v", text, p.Name, p.Status, p.ToServer)
		}
	}
}

func TestFiltersFindPacketsByWordsNamesAndFields(t *testing.T) {
	x := indextest.Open(sessiontest.Bundle("meadow"))
	for text, want := range map[string]int{
		"spawn_entity_living": 4, "SPAWN_ENTITY_LIVING and about == Zombie": 2, "service == handshaking": 2, "fields.mouse == attack": 1,
		"fields.item.blockId == 267": 2, `toServer and player == "Pip_Flint" and name == arm_animation`: 1,
	} {
		found := 0
		fixtures.Must(0, fixtures.Must(filter.Parse(text, all.Games)).On(x).Select(0, x.Len(), func(int) { found++ }))
		same(t, text, found, want)
	}
	if !viewlink.IsPlainFilter("-map_chunk", nil, all.Games) {
		t.Error("a link would not carry a filter of a packet's name")
	}
}
