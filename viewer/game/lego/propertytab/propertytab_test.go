package propertytab_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
	"brickshark/decode/lego/gamemsg"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/page/stage"
)

func inventedTables() *gamedata.Tables {
	return fixtures.Must(gamedata.FromDatabase(fdb.New(fixtures.Read("cdclient.fdb"))))
}

func propertyCapture(records []bundle.Record) *stage.Stage {
	return propertyCaptureWith(inventedTables(), records)
}

func propertyCaptureWith(tables *gamedata.Tables, records []bundle.Record) *stage.Stage {
	file := bundletest.File(bundle.Metadata{}, records)
	c := stage.New(fixtures.Must(index.Open(bytes.NewReader(file), int64(len(file)), all.Games, tables)), nil, nil)
	for !c.Done() {
		fixtures.Must(0, c.Step())
	}
	return c
}

func TestPropertyFactsFollowThePlayhead(t *testing.T) {
	c, unknown := propertyCapture(bundletest.Run("property")), "not known yet"
	for seconds, want := range map[float64][]string{
		5:  nil,
		9:  {unknown, unknown, unknown, unknown, unknown, unknown},
		10: {"none", "none", "nobody", "private", "pending", "0"},
		19: {"none", "none", "WrenHollow", "private", "pending", "2"},
		46: {"Wren Garden", "Benches and a windmill", "WrenHollow", "public", "approved", "3"},
	} {
		answer := fixtures.Must(c.Property(stage.PropertyRequest{Time: seconds}))
		var got []string
		for _, fact := range answer.Facts {
			got = append(got, fact[1])
		}
		if !slices.Equal(got, want) || answer.Present != (want != nil) || answer.Events == nil {
			t.Errorf("at %v s: %v %q", seconds, answer.Present, got)
		}
	}
}

func TestPropertyEventsInWords(t *testing.T) {
	answer := fixtures.Must(propertyCapture(bundletest.Run("property")).Property(stage.PropertyRequest{Time: 20}))
	got := map[int]string{}
	for _, event := range answer.Events {
		if slices.Contains([]int{99, 113, 137, 163, 179, 183, 206, 207, 244}, event.Index) {
			got[event.Index] = event.Text
		}
	}
	if diff := cmp.Diff(map[int]string{
		99:  "WrenHollow (owner) claimed the property",
		113: "WrenHollow (owner) placed Garden Bench",
		137: "WrenHollow (owner) picked up Garden Bench",
		163: "WrenHollow (owner) built a brick model",
		179: "WrenHollow (owner) named the property “Wren Garden”",
		183: "WrenHollow (owner) made the property public",
		206: "WrenHollow (owner) used Tiny Windmill, and its behavior moved it (32 steps)",
		244: "The server put Tiny Windmill back in its place as WrenHollow (owner) started editing",
	}, got); diff != "" || answer.EventCount != len(answer.Events) {
		t.Error(answer.EventCount, diff)
	}
}

func TestOnlyTheNearestPropertyEventsAreListed(t *testing.T) {
	var records []bundle.Record
	for second := range int64(1000) {
		data, _, err := wire.Encode(&packet.Packet{ID: packet.MessageID(wire.ToServer, gamemsg.IDPropertyEditorEnd)})
		records = append(records, bundle.Record{
			Time: second * 1e6, Source: bundle.SourceWorld, Character: 5, Zone: 1150, Data: fixtures.Must(data, err),
		})
	}
	c := propertyCapture(records)
	for seconds, first := range map[float64]int{0: 0, 500.5: 351, 999: 700} {
		answer := fixtures.Must(c.Property(stage.PropertyRequest{Time: seconds}))
		if len(answer.Events) != 300 || answer.Events[0].Index != first || answer.EventCount != 1000 {
			t.Errorf("at %v s: %d of %d, from %v", seconds, len(answer.Events), answer.EventCount, answer.Events[0])
		}
	}
}

func TestBehaviorTicks(t *testing.T) {
	c := propertyCapture(bundletest.Run("property"))
	at := func(i int) float64 { return c.Seconds(c.Time(i)) }
	for _, test := range []struct {
		from, to float64
		buckets  int
		want     []float64
	}{
		{0, 50, 5, []float64{at(164), at(241)}},
		{24.5, 26.5, 4, []float64{at(167), at(172)}},
		{0, 20, 100, []float64{}},
		{0, 50, 0, []float64{}},
		{50, 0, 5, []float64{}},
	} {
		if diff := cmp.Diff(test.want, c.BehaviorTicks(test.from, test.to, test.buckets)); diff != "" {
			t.Error(test, diff)
		}
	}
}
