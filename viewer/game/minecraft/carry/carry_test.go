package carry_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/minecraft/demo"
	"brickshark/bundle/minecraft/erpl"
	"brickshark/bundle/minecraft/session"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/chunk"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/rules"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

const second = 1_000_000

func open(file []byte) *index.Index { return indextest.With(nil, file) }

func export(x *index.Index, choice excerpt.Choice, anonymise bool) []byte {
	var out bytes.Buffer
	fixtures.Must(excerpt.Export(&out, x, choice, excerpt.Options{Anonymise: anonymise}))
	return out.Bytes()
}

// figures is all that stands somewhere at a time, without saying who it is.
func figures(x *index.Index, time int64) (all []string) {
	for _, a := range x.Scene().Actors {
		if pose, there := a.PoseAt(time); there {
			vitals, _ := a.VitalsAt(time)
			all = append(all, fmt.Sprintf("%s in %d at %.2f, %v, stance %d, health %d",
				x.TemplateName(a.Template), a.World.ID.Zone, pose.Position, a.FormAt(time), a.StanceAt(time), vitals.Health))
		}
	}
	slices.Sort(all)
	return all
}

// requireSameBlocks compares each column of the part, which must have those that the players stand in.
func requireSameBlocks(t *testing.T, whole, part *index.Index, time int64) {
	t.Helper()
	for _, world := range part.Scene().Worlds {
		original := whole.Scene().Worlds[slices.IndexFunc(whole.Scene().Worlds, func(w *world3d.World) bool { return w.ID == world.ID })]
		for _, column := range world.Blocks.Columns() {
			for level := range voxel.Levels {
				var got, want voxel.Cells
				column.Read(time, level, &got)
				original.Blocks.Column(column.ID).Read(time, level, &want)
				if got != want && column.IsLoaded(time) {
					t.Fatalf("at %.1f s, section %d of column %v differs", whole.Seconds(time), level, column.ID)
				}
			}
		}
		for _, a := range world.Actors {
			pose, there := a.PoseAt(time)
			under := voxel.Position{X: int(pose.Position.X()), Z: int(pose.Position.Z())}.Column()
			if there && a.Player != nil && world.Blocks.Column(under).IsLoaded(time) != original.Blocks.Column(under).IsLoaded(time) {
				t.Errorf("at %.1f s, a player lacks column %v", whole.Seconds(time), under)
			}
		}
	}
}

func faults(x *index.Index) (all []string) {
	for _, finding := range fixtures.Must(rules.Check(x, false, nil)).Shown(false) {
		all = append(all, fmt.Sprint(finding.Severity, " ", finding.Rule))
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

func TestAPartShowsWhatTheWholeDid(t *testing.T) {
	var village bytes.Buffer
	if err := demo.Write(&village); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{"meadow": sessiontest.Bundle("meadow"), "seabed": sessiontest.Bundle("seabed"), "demo": village.Bytes()} {
		x := open(file)
		allowed := faults(x)
		for i, from := range []int64{0, 22_700_000, 38_100_000} {
			choice := excerpt.Choice{From: x.Start() + from, To: x.Start() + from + 6*second}
			if from == 0 {
				choice.To = x.End()
			}
			part := open(export(x, choice, i%2 == 0))
			for time := choice.From; time < choice.To-second; time += second / 4 {
				if got, want := figures(part, time), figures(x, time); !slices.Equal(got, want) || len(want) == 0 && from > 0 {
					t.Fatalf("%s from %d, at %.2f s:\n%q, want\n%q", name, from, x.Seconds(time), got, want)
				}
			}
			requireSameBlocks(t, x, part, choice.From)
			requireSameBlocks(t, x, part, choice.To)
			if got := slices.DeleteFunc(faults(part), func(f string) bool { return slices.Contains(allowed, f) }); len(got) > 0 {
				t.Errorf("%s from %d: %q", name, from, got)
			}
		}
	}
}

func TestAnEchoReplayFileLosesItsNamesAndKeepsItsScene(t *testing.T) {
	var imported bytes.Buffer
	file := sessiontest.Erpl()
	if err := erpl.Import(&imported, io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))); err != nil {
		t.Fatal(err)
	}
	x := open(imported.Bytes())
	for _, choice := range []excerpt.Choice{{}, {From: x.End()}} {
		anonymous := export(x, choice, true)
		for _, private := range []string{"Moss_Lantern", "FernKettle", "opaque", "aW52ZW50ZWQ=", "c2lnbmVk"} {
			if !bytes.Contains(file, []byte(private)) || bytes.Contains(anonymous, []byte(private)) {
				t.Errorf("%q is left, or never was there", private)
			}
		}
		if got, want := figures(open(anonymous), x.End()), figures(x, x.End()); !slices.Equal(got, want) || len(want) != 2 {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

func TestOnePlayersPartHasTheOtherAsABystander(t *testing.T) {
	x := open(sessiontest.Bundle("meadow"))
	player, from := x.Scene().Players[0], x.Start()+25*second
	part := open(export(x, excerpt.Choice{From: from, Character: player.Character}, false))
	for _, p := range part.Scene().Players {
		if p.Name == "" || p.Captured != (p.Name == player.Name) {
			t.Errorf("%+v", p)
		}
	}
	if got, want := figures(part, from), figures(x, from); len(got) != len(want) || len(part.Scene().Players) != 2 {
		t.Errorf("%q, want %q", got, want)
	}
	requireSameBlocks(t, x, part, from)
}

// script is one client's connection, with a second from each packet to the next.
func script(t *testing.T, layouts ...wire.Layout) *index.Index {
	var records []bundle.Record
	connection := session.NewLabeller(func(r bundle.Record) {
		r.Data = slices.Clone(r.Data)
		records = append(records, r)
	}).Open(netip.AddrPort{}, netip.AddrPort{})
	start := []wire.Layout{&packet.LoginSuccess{Username: wire.NewText("Marlow")}, &packet.PlayLogin{EntityID: 1}}
	for i, layout := range slices.Concat(start, layouts, []wire.Layout{&packet.ClientFlying{}}) {
		if err := connection.Layout(layout, int64(1000+i)*second); err != nil {
			t.Fatal(err)
		}
	}
	return open(bundletest.File(session.Metadata(), records))
}

func lastOf(x *index.Index) []byte { return export(x, excerpt.Choice{From: x.End()}, false) }

func names(x *index.Index) (all []string) {
	for i := 2; i < x.Len(); i++ {
		all = append(all, x.KindAt(i).Name)
	}
	return all
}

func bulk(sections uint16, columns ...int32) *packet.MapChunkBulk {
	p := &packet.MapChunkBulk{}
	for _, x := range columns {
		p.Meta = append(p.Meta, packet.ColumnMeta{X: x, BitMap: sections})
		p.Data = append(p.Data, make([]byte, chunk.Contents{BitMap: sections, Biomes: true}.Size())...)
	}
	return p
}

func TestAColumnThatCameInCompanyIsNotLeftOutOfDate(t *testing.T) {
	change := func(x, block int32) wire.Layout {
		return &packet.BlockChange{Location: packet.Location{X: x}, Type: block}
	}
	x := script(t,
		bulk(1, 0, 1), change(16, 16), change(16, 32), &packet.MapChunk{X: 1, GroundUp: true},
		bulk(1, 5), change(80, 16), &packet.MapChunk{X: 5, GroundUp: true},
	)
	part := open(lastOf(x))
	requireSameBlocks(t, x, part, x.End())
	if got := names(part); !slices.Equal(got, []string{"map_chunk_bulk", "block_change", "map_chunk", "flying"}) {
		t.Error(got)
	}
}

func TestAPartHasNothingThatIsOver(t *testing.T) {
	text := wire.NewText("private")
	x := script(t,
		bulk(1, 0), &packet.UpdateSign{Text1: text}, &packet.SpawnEntityLiving{EntityID: 7, Type: 90}, &packet.Respawn{Dimension: -1},
		bulk(1, 0), &packet.UpdateSign{Text1: text}, &packet.BlockChange{}, &packet.Chat{Message: text}, &packet.ClientChat{Message: text},
		&packet.PlayerInfo{Data: []packet.PlayerInfoEntry{{Name: text}}}, &packet.PlayerInfo{Action: packet.RemovePlayer, Data: []packet.PlayerInfoEntry{{}}},
		&packet.ScoreboardTeam{Team: text}, &packet.ScoreboardTeam{Team: text, Mode: packet.ScoreboardRemove},
		&packet.SpawnEntityLiving{EntityID: 8, Type: 90}, &packet.EntityDestroy{EntityIDs: []int32{8}},
	)
	file := lastOf(x)
	if got := names(open(file)); !slices.Equal(got, []string{"respawn", "map_chunk_bulk", "block_change", "flying"}) || bytes.Contains(file, []byte("private")) {
		t.Error(got)
	}
}

func TestAPartLacksTheSignsAndSkullsThatAreGone(t *testing.T) {
	for _, removal := range []wire.Layout{
		&packet.BlockChange{},
		&packet.MultiBlockChange{Records: []packet.BlockRecord{{}}},
		&packet.Explosion{AffectedBlockOffsets: []packet.BlockOffset{{}}},
	} {
		x := script(t, bulk(1, 0), &packet.UpdateSign{}, &packet.TileEntityData{}, removal)
		if got := names(open(lastOf(x))); len(got) != 3 || slices.Contains(got, "update_sign") || slices.Contains(got, "tile_entity_data") {
			t.Errorf("after %T: %v", removal, got)
		}
	}
}

func TestAPickBringsWhatItMentionsUpToDate(t *testing.T) {
	step := &packet.RelEntityMove{EntityID: 7, DX: 32}
	x := script(t,
		&packet.SpawnEntityLiving{EntityID: 7, Type: 90}, step, &packet.EntityTeleport{EntityID: 7, X: 320}, step, &packet.Animation{EntityID: 7},
		&packet.SpawnEntityLiving{EntityID: 8, Type: 90}, step, step, &packet.Animation{EntityID: 7},
	)
	part := open(export(x, excerpt.Choice{Records: []int{6, 10}}, false))
	want := []string{"spawn_entity_living", "entity_teleport", "rel_entity_move", "animation", "rel_entity_move", "rel_entity_move", "animation"}
	if pose, _ := part.Scene().Actors[1].PoseAt(part.End()); pose.Position.X() != 13 || !slices.Equal(names(part), want) {
		t.Errorf("the pig is at %v after %q", pose.Position, names(part))
	}
}

func TestAPacketOfSeveralRecordsComesWhole(t *testing.T) {
	large := bulk(0xFFFF, 0, 1, 2)
	_, _ = rand.NewChaCha8([32]byte{}).Read(large.Data)
	x := script(t, large)
	for _, choice := range []excerpt.Choice{{From: x.End()}, {Records: []int{2}}, {Records: []int{3}}} {
		part := open(export(x, choice, true))
		if columns := part.Scene().Worlds[0].Blocks.Columns(); len(columns) != 3 || x.Len() != 5 {
			t.Errorf("%+v gives %d columns", choice, len(columns))
		}
		requireSameBlocks(t, x, part, x.End())
	}
}
