package scene_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/replica"
	"brickshark/viewer/game"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

func open(t *testing.T, records []bundle.Record) *index.Index {
	t.Helper()
	database := fixtures.Must(os.Open(fixtures.Path("CDServer.sqlite")))
	defer database.Close()
	tables := fixtures.Must(load.File(database, fixtures.Must(database.Stat()).Size()))
	file := bundletest.File(bundle.Metadata{}, records)
	x := fixtures.Must(index.Open(bytes.NewReader(file), int64(len(file)), all.Games, tables))
	for !x.Done() {
		fixtures.Must(0, x.Step())
	}
	return x
}

const orrin, bexley, grumbleBot = 1152921504606846978, 1152921504606846981, 288300748454049508

var meadow = world3d.WorldID{Zone: 1100, Instance: 2}

func TestOnlyPublicChatGetsABubble(t *testing.T) {
	records := bundletest.Run("two-players")
	x := open(t, records)
	for _, line := range fixtures.Expect("two-players").Chat {
		for _, i := range line.ServerRecordsContainingText {
			speaker := x.FindActor(game.WorldOf(&records[line.Record]), records[line.Record].Character)
			if speaker == nil {
				t.Fatalf("nobody said %q", line.Text)
			}
			if text, _ := speaker.SpeechAt(records[i].Time); (text == line.Text) != (line.Kind == "chat") {
				t.Errorf("after the %s %q the bubble says %q", line.Kind, line.Text, text)
			}
			for _, time := range []int64{records[line.Record].Time, records[i].Time + 15_000_000} {
				if text, _ := speaker.SpeechAt(time); text == line.Text {
					t.Errorf("%q shows at %.1f s", text, x.Seconds(time))
				}
			}
		}
	}
}

func TestEmotesFightAndClothes(t *testing.T) {
	records := bundletest.Run("two-players")
	x := open(t, records)
	first, second, enemy := x.FindActor(meadow, orrin), x.FindActor(meadow, bexley), x.FindActor(meadow, grumbleBot)
	emotes := []world3d.Deed{{Time: records[991].Time, Emote: 902, Other: first}, {Time: records[2448].Time, Emote: 903}}
	if got := second.DeedsUntil(x.End()); !slices.Equal(got, emotes) || len(second.DeedsUntil(emotes[1].Time-1)) != 1 {
		t.Errorf("emotes: %+v", got)
	}
	// The server's memory at these records.
	for record, want := range map[int][2]int32{206: {3, 1}, 4021: {2, 0}, 4033: {0, 0}} {
		time := records[record].Time
		if v, _ := enemy.VitalsAt(time); [2]int32{v.Health, v.Armor} != want || (v.Changed == 0) != (record == 206) || v.MaxHealth != 3 {
			t.Errorf("record %d: %+v", record, v)
		}
	}
	deaths := enemy.DeedsUntil(x.End())
	if len(deaths) != 1 || deaths[0].Other != first || !enemy.DeadAt(deaths[0].Time) || enemy.DeadAt(deaths[0].Time-1) {
		t.Errorf("deaths: %+v", deaths)
	}
	if *first.Dress != (world3d.Dress{Shirt: 1, Trousers: 1}) || enemy.Dress != nil {
		t.Errorf("dress: %v and %v", first.Dress, enemy.Dress)
	}
	before, after := first.EquipmentAt(first.Spans[0].From), first.EquipmentAt(x.End())
	if !slices.Contains(before, 30101) || slices.Contains(before, 30104) || !slices.Contains(after, 30101) || !slices.Contains(after, 30104) {
		t.Errorf("equipment: %v, then %v", before, after)
	}
}

func TestModelsStayWhileTheOwnerIsAway(t *testing.T) {
	var blueprints []int64
	for _, a := range open(t, bundletest.Run("property")).Scene().Actors {
		if a.Kind == world3d.KindModel && len(a.Spans) != 1 {
			t.Errorf("model %d is there for %v", a.ID, a.Spans)
		}
		if a.Blueprint != 0 {
			blueprints = append(blueprints, a.Blueprint)
		}
	}
	if !slices.Equal(blueprints, []int64{1152921504606847189}) {
		t.Errorf("blueprints: %v", blueprints)
	}
}

func TestConstructionsWithUnknownEndsStillPlace(t *testing.T) {
	records := bundletest.Run("two-players")
	whole := open(t, records).Scene().Actors
	for i := range records {
		if r := &records[i]; replica.Is(r.Data) && replica.Op(r.Data[0]) == replica.Construction {
			r.Data, r.Bits = append(r.Data, 0xFF, 0xFF, 0xFF), r.Bits+24
		}
	}
	for i, a := range open(t, records).Scene().Actors {
		got, placed := a.PoseAt(a.Spans[0].From)
		if len(whole[i].Track) > 0 && whole[i].Track[0].Rotation == [4]float32{} {
			if placed {
				t.Errorf("LOT %d is placed although its rotation proves nothing", a.Template)
			}
			continue
		}
		if want, _ := whole[i].PoseAt(a.Spans[0].From); got.Position != want.Position || a.Dress != nil {
			t.Errorf("LOT %d is at %v, want %v; dress %v", a.Template, got.Position, want.Position, a.Dress)
		}
	}
}
