package stats_test

import (
	"path"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/stats"
)

func tally(x *index.Index, text string) *stats.Tally {
	t := stats.New(x, fixtures.Must(filter.Parse(text, all.Games)).On(x))
	for !t.Done() {
		fixtures.Must(0, t.Step())
	}
	return t
}

func TestCountsAreThoseOfTheRecording(t *testing.T) {
	for _, run := range fixtures.Runs {
		var want, traffic stats.Count
		for _, record := range bundletest.Run(run) {
			want.Packets, want.Bytes = want.Packets+1, want.Bytes+int64(len(record.Data))
		}
		all := tally(indextest.Run(run), "")
		for _, slice := range all.Traffic {
			traffic.Packets, traffic.Bytes = traffic.Packets+slice.Packets, traffic.Bytes+slice.Bytes
		}
		if all.Total != want || traffic != want {
			t.Errorf("%s has %v, but the total is %v and the traffic %v", run, want, all.Total, traffic)
		}
		counted := map[string]int{}
		rows, _ := all.Rows("name", false, 0)
		for _, row := range rows {
			name, _, _ := strings.Cut(row.Name, " ")
			counted[name] += row.Packets
		}
		for _, expected := range fixtures.Expect(run).PacketCounts {
			counted[path.Base(expected.Name)] -= expected.Count
		}
		for name, excess := range counted {
			if excess != 0 {
				t.Errorf("%s: %s is counted %d times too often", run, name, excess)
			}
		}
	}
}

func TestARowsFilterSelectsWhatItCounts(t *testing.T) {
	x := indextest.Run("two-players")
	const base = "t > 20s"
	for _, by := range stats.Groupings {
		rows, _ := tally(x, base).Rows(by, true, 0)
		if len(rows) < 4 || rows[0].Bytes <= rows[len(rows)-1].Bytes {
			t.Errorf("by %s the rows are %v", by, rows)
		}
		for _, row := range rows {
			if narrowed := tally(x, base+" and "+row.Filter).Total; narrowed != row.Count {
				t.Errorf("%s counts %v, but %s selects %v", row.Name, row.Count, row.Filter, narrowed)
			}
		}
	}
}

func TestAGapIsNoPacketAndOneInstantHasTraffic(t *testing.T) {
	got := tally(indextest.Open(bundletest.File(bundle.Metadata{}, []bundle.Record{
		{Source: bundle.SourceWorld, Flags: bundle.Gap, Bits: 3}, {Source: bundle.SourceWorld, Data: []byte{19}},
	})), "")
	if want := (stats.Count{Packets: 1, Bytes: 1}); got.Total != want || got.Traffic[0] != (stats.Slice{Count: want, First: 1}) {
		t.Errorf("the total is %v and the first slice %v", got.Total, got.Traffic[0])
	}
}

func TestObjectsOfDifferentWorldsAreApart(t *testing.T) {
	x := indextest.Run("two-players")
	rows, _ := tally(x, "").Rows("object", false, 0)
	rowsNamed := map[string]int{}
	for _, row := range rows {
		rowsNamed[row.Name]++
		fixtures.Must(0, fixtures.Must(filter.Parse(row.Filter, all.Games)).On(x).Select(0, x.Len(), func(i int) {
			record := fixtures.Must(x.At(i))
			if actor := x.ActorOf(i, &record); actor != nil && x.ActorName(actor) != row.Name {
				t.Fatalf("the row of %s counts record %d, which is about %s", row.Name, i, x.ActorName(actor))
			}
		}))
		if (row.World != "") != strings.Contains(row.Filter, "zone") || row.Name == "Zone control" && row.World == "" {
			t.Errorf("%+v", row)
		}
	}
	if rowsNamed["OrrinVale"] != 1 || rowsNamed["Zone control"] < 2 {
		t.Errorf("a character is one in all worlds, and a zone's control is not: %v", rowsNamed)
	}
}
