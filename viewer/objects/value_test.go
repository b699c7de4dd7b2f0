package objects

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/decode/wire"
)

func TestLateCopiesOnAnotherConnectionAreNoChanges(t *testing.T) {
	var health Value
	for i, sent := range []struct {
		ms         int64
		connection int32
		health     int64
	}{
		{0, 1, 4}, {0, 2, 4},
		{5000, 1, 3}, {5001, 1, 2}, {5002, 2, 4}, {5003, 2, 3}, {5004, 2, 2}, // the second lags
		{5100, 2, 3}, {5101, 1, 3}, // healed
		{6000, 1, 1}, {9000, 2, 3}, // too late for a copy
	} {
		health.set(origin{sent.ms * 1000, int32(i), sent.connection}, sent.health)
	}
	var got []int32
	for _, change := range health.Changes {
		got = append(got, change.Record)
	}
	if diff := cmp.Diff([]int32{0, 2, 3, 7, 9, 10}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAListThatComesBackShorterLosesItsTail(t *testing.T) {
	var h History
	for i, factions := range [][]any{{int64(4), int64(6)}, {int64(5)}, {}} {
		list := &wire.Field{Shape: wire.Array}
		for place, faction := range factions {
			list.Note(string(rune('0'+place)), faction)
		}
		h.from = origin{record: int32(i)}
		merging{&h}.Set("DESTROYABLE", "factions", list)
	}
	for record, want := range []map[string]any{{"factions.0": int64(4), "factions.1": int64(6)}, {"factions.0": int64(5)}, {"factions": Empty{}}} {
		got := map[string]any{}
		for _, v := range h.Values {
			if change, has := v.At(Moment{Record: record}); has {
				got[v.Name] = change.Value
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("at record %d: %s", record, diff)
		}
	}
}

func TestAPlotKeepsPeaksAndBreaksWhereThereIsNoNumber(t *testing.T) {
	v := Value{Changes: []Change{{0, 0, 1.0}, {20, 1, 9.0}, {21, 2, 2.0}, {40, 3, math.NaN()}, {50, 4, 3.0}, {200, 5, 7.0}}}
	want := [][]Stroke{{{0, 1, 1, 1, false}, {1, 2, 9, 2, false}, {3, 2, 2, 2, true}, {4, 3, 3, 3, false}}}
	if diff := cmp.Diff(want, v.Plot(10, 110, 10)); diff != "" {
		t.Error(diff)
	}
	if lines := v.Plot(-20, -10, 10); len(lines) != 0 {
		t.Errorf("before the first change there is %v", lines)
	}
}
