package objects_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/demo"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/filter"
	"brickshark/viewer/game"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/objects"
	"brickshark/world3d"
)

// value finds what the server said by its name, or with claimed what the client did.
func value(h *objects.History, name string, claimed bool) *objects.Value {
	for _, v := range h.Values {
		if v.Name == name && (v.Group == game.Claimed) == claimed {
			return v
		}
	}
	return &objects.Value{}
}

// serverState is an object in the server's memory as it sent a record.
type serverState struct {
	Record                     int
	Kind                       string
	ObjectID                   int64 `json:",string"`
	Position                   *wire.Vec3
	RotationXYZW               *wire.Quat
	Health, Armor, Imagination *int64
}

func (s *serverState) values() map[string]any {
	values := map[string]any{}
	if s.Position != nil {
		values["position"], values["rotation"] = *s.Position, *s.RotationXYZW
	}
	if s.Health != nil {
		values["health"], values["armor"], values["imagination"] = *s.Health, *s.Armor, *s.Imagination
	}
	return values
}

func TestMergedStateIsWhatTheServerHadInMemory(t *testing.T) {
	for _, run := range fixtures.Runs {
		expected := fixtures.Parse[struct{ ServerObjectState []serverState }](
			fixtures.Must(os.ReadFile(fixtures.Outside(t, "dlu/"+run+".expected.json"))))
		x := indextest.Run(run)
		histories := map[*world3d.Actor]*objects.History{}
		compared, persisted := 0, 0
		for _, state := range expected.ServerObjectState {
			record := fixtures.Must(x.At(state.Record))
			actor := x.FindActor(game.WorldOf(&record), state.ObjectID)
			if histories[actor] == nil {
				histories[actor] = fixtures.Must(objects.Read(x, actor))
			}
			for name, want := range state.values() {
				v := value(histories[actor], name, false)
				at := objects.Moment{Time: record.Time, Record: state.Record}
				got, has := v.At(at)
				switch {
				case len(v.Changes) == 0 && !sends(x, state.Record, &record, name): // it has no such component
				case has && got.Value == want:
					compared++
					if !sends(x, state.Record, &record, name) {
						persisted++
					}
				default:
					t.Errorf("%s record %d (%s, %s): %s is %v from record %d, but the server had %v",
						run, state.Record, state.Kind, x.ActorName(actor), name, got.Value, got.Record, want)
				}
			}
		}
		t.Logf("%s: %d values agree, %d of them from earlier packets", run, compared, persisted)
		if persisted == 0 {
			t.Errorf("%s: no value persisted", run)
		}
	}
}

func sends(x *index.Index, i int, record *bundle.Record, name string) (sent bool) {
	x.Describe(i, record).Root.Walk(func(f *wire.Field) { sent = sent || f.Name == name })
	return sent
}

func TestClaimsAreWhatTheClientSentAndNeverTheServersWord(t *testing.T) {
	x := indextest.Run("two-players")
	histories := map[*world3d.Actor]*objects.History{}
	for _, sent := range fixtures.Expect("two-players").PositionsSent {
		record := fixtures.Must(x.At(sent.Record))
		actor := x.FindActor(game.WorldOf(&record), sent.CharacterID)
		if histories[actor] == nil {
			histories[actor] = fixtures.Must(objects.Read(x, actor))
		}
		at := objects.Moment{Time: record.Time, Record: sent.Record}
		if claim, _ := value(histories[actor], "position", true).At(at); claim.Value != wire.Vec3(sent.Position) {
			t.Fatalf("record %d claims %v, not %v", sent.Record, sent.Position, claim.Value)
		}
		if word, _ := value(histories[actor], "position", false).At(at); int(word.Record) == sent.Record {
			t.Fatalf("record %d, a claim, became the server's word", sent.Record)
		}
	}
	if len(histories) != 4 {
		t.Errorf("two players in two worlds are %d objects", len(histories))
	}
}

func TestSpeedComesFromPositionsAndFallsToZeroAtRest(t *testing.T) {
	var records []bundle.Record
	for step := range 21 { // 1 unit each 100 ms, while claiming to stand still
		claim := &packet.PositionUpdate{Position: wire.Vec3{float32(step), 0, 0}, Velocity: wire.Some(wire.Vec3{})}
		data, _, err := wire.Encode(&packet.Packet{ID: packet.IDPositionUpdate, Body: claim})
		records = append(records, bundle.Record{
			Time: int64(step) * 100_000, Source: bundle.SourceWorld, Zone: 1000, Peer: 1, Character: 7, Data: fixtures.Must(data, err),
		})
	}
	x := indextest.Open(bundletest.File(bundle.Metadata{}, records))
	speed := value(fixtures.Must(objects.Read(x, x.Scene().Actors[0])), objects.Speed, true)
	for time, want := range map[int64]any{0: nil, 500_000: 10.0, 2_000_000: 10.0, 4_000_000: 0.0} {
		if got, _ := speed.At(objects.After(time)); got.Value != want {
			t.Errorf("at %d µs the speed is %v, not %v", time, got.Value, want)
		}
	}
}

func TestAnObjectIsListedOnceForEachWorld(t *testing.T) {
	x := indextest.Run("two-players")
	constructions := map[[2]int64]int{}
	for i := range x.Len() {
		if record := fixtures.Must(x.At(i)); record.Data[0] == byte(replica.Construction) {
			id := fixtures.Must(strconv.ParseInt(x.Describe(i, &record).Root.Child("objectID").Value.(string), 10, 64))
			constructions[[2]int64{int64(record.Zone), id}]++
		}
	}
	listed := objects.Search(x, "")
	if len(listed) != len(constructions) || len(listed) >= 98 {
		t.Errorf("%d objects are listed for %d that were constructed, 98 times in all", len(listed), len(constructions))
	}
	for _, actor := range listed {
		if found := objects.Find(x, actor.ID, actor.Spans[0].From); found != actor {
			t.Errorf("%s in %v is found in %v as it appears", x.ActorName(actor), actor.World.ID, found.World.ID)
		}
		h, selected := fixtures.Must(objects.Read(x, actor)), []int32{}
		fixtures.Must(0, fixtures.Must(filter.Parse(h.Filter(), all.Games)).On(x).Select(0, x.Len(), func(i int) { selected = append(selected, int32(i)) }))
		if !slices.Equal(selected, h.Packets) {
			t.Errorf("%s selects %d records, not the object's %d", h.Filter(), len(selected), len(h.Packets))
		}
		if !slices.Contains(objects.Search(x, fmt.Sprintf(" LOT %d  %s", actor.Template, strings.ToUpper(x.ActorName(actor)))), actor) {
			t.Errorf("%s is not found by its LOT and name", x.ActorName(actor))
		}
	}
}

func BenchmarkTheLongestHistoryOfAMillionRecords(b *testing.B) {
	var file bytes.Buffer
	fixtures.Must(demo.Write(&file, demo.Options{Records: 1_000_000}))
	x := indextest.With(nil, file.Bytes())
	actor := slices.MaxFunc(x.Scene().Actors, func(a, b *world3d.Actor) int { return len(a.Track) - len(b.Track) })
	h := fixtures.Must(objects.Read(x, actor))
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			fixtures.Must(objects.Read(x, actor))
		}
		b.ReportMetric(float64(len(h.Packets)), "packets")
	})
	b.Run("state", func(b *testing.B) {
		for b.Loop() {
			for _, v := range h.Values {
				v.At(objects.After((x.Start() + x.End()) / 2))
			}
		}
	})
}
