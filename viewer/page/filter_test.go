package page_test

import (
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/page"
)

// filter sets the list's filter, and advances it to the end.
func (t tab) filter(text string) (progress page.FilterProgress) {
	for ask[int](t, "filter", `"text":%q`, text); !progress.Done; {
		progress = ask[page.FilterProgress](t, "advanceFilter", "")
	}
	return progress
}

func TestAMistakeKeepsTheRowsAndHasItsPlaceInUTF16(t *testing.T) {
	tab := twoPlayers()
	before := tab.filter(`fields contains "hello there"`)
	after := tab.filter(`fields contains "🧱" or zoen == 1`)
	if r := after.Remark; before.Rows == 0 || after.Rows != before.Rows || r == nil || !r.Mistake || r.Start != 24 || r.End != 28 || r.Near != "zone" {
		t.Errorf("%+v, then %+v with %+v", before, after, r)
	}
}

func TestEachFieldsFilterSelectsItsOwnPacket(t *testing.T) {
	for _, run := range []string{"two-players", "property"} {
		file := fixtures.Read(run + ".bundle")
		tab, x, seen, checked := newTab(memoryStore{}).open(file), indextest.With(nil, file), map[int]int{}, 0
		for i := range x.Len() {
			seen[x.KindOf(i)]++
			if seen[x.KindOf(i)] > 3 {
				continue
			}
			for nodes := ask[page.Detail](tab, "detail", `"index":%d`, i).Fields; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Children...) {
				if text := nodes[0].Filter; text != "" {
					checked++
					if !fixtures.Must(fixtures.Must(filter.Parse(text, all.Games)).On(x).Match(i)) {
						t.Errorf("%s: %s does not select record %d", run, text, i)
					}
				}
			}
		}
		if checked < 1000 {
			t.Errorf("%s: only %d fields have a filter", run, checked)
		}
	}
}
