package page_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/page"
	"brickshark/viewer/stats"
)

// spreadFrom is first-login with two minutes between its records.
func spreadFrom(start string) []byte {
	records := bundletest.Run("first-login")
	for i := range records {
		records[i].Time = fixtures.Must(time.Parse(time.RFC3339, start)).Add(time.Duration(i) * 2 * time.Minute).UnixMicro()
	}
	return bundletest.File(nil, records)
}

func (t tab) listedBy(text, clock string) (records []int) {
	ask[int](t, "filter", `"text":%q,"clock":%s`, text, clock)
	for done := false; !done; {
		done = ask[page.FilterProgress](t, "advanceFilter", "").Done
	}
	return ask[[]int](t, "between", `"from":0,"to":1000000`)
}

func (t tab) counted(text string) int {
	for {
		answer := ask[struct {
			Done  bool
			Total stats.Count
		}](t, "stats", `"filter":%q,"by":"name"`, text)
		if answer.Done {
			return answer.Total.Packets
		}
	}
}

func (t tab) tabled(text string) (records []int) {
	var file bytes.Buffer
	t.NewFile = func() io.Writer { return &file }
	job := ask[int](t, "table", `"filter":%q,"format":"jsonl"`, text)
	for done := false; !done; {
		done = ask[struct{ Done bool }](t, "job", `"job":%d`, job).Done
	}
	for line := range bytes.Lines(file.Bytes()) {
		records = append(records, fixtures.Parse[struct{ I int }](line).I)
	}
	return records
}

func TestEveryUseOfAFilterReadsTimesByTheListsClock(t *testing.T) {
	berlin := fixtures.Must(time.LoadLocation("Europe/Berlin"))
	for _, c := range []struct{ start, text, clock string }{
		{"2026-07-15T11:00:00Z", "time < 13:40", `{"east":7200}`},
		{"2026-10-25T00:00:00Z", "time < 2:30", `{"east":7200,"changes":[{"at":1792890000,"east":3600}]}`},
		{"2026-03-29T00:00:00Z", "time in {1:30..3:10}", `{"east":3600,"changes":[{"at":1774746000,"east":7200},{"at":1792890000,"east":3600}]}`},
	} {
		file := spreadFrom(c.start)
		x, tab := indextest.Open(file), newTab(memoryStore{}).open(file)
		var want []int // as the command line has it
		fixtures.Must(0, fixtures.Must(filter.ParseIn(c.text, all.Games, berlin)).On(x).Select(0, x.Len(), func(i int) { want = append(want, i) }))
		listed := tab.listedBy(c.text, c.clock)

		link := fmt.Sprintf(`"fragment":%q`, ask[page.ViewLink](tab, "viewLink", `"filter":%q,"record":-1,"actor":-1,"follow":-1,"camera":"orbit"`, c.text).Fragment)
		reader := newTab(memoryStore{}).open(file)
		linked := reader.listedBy(ask[page.Arrival](reader, "resolve", "%s", link).View.Filter, `{"east":-18000}`)

		for use, got := range map[string][]int{"the list": listed, "the export": tab.tabled(c.text), "a link, in New York": linked} {
			if !slices.Equal(got, want) || len(want) == 0 || len(want) == x.Len() {
				t.Errorf("%s, %s: %s has %v, not %v", c.start, c.text, use, got, want)
			}
		}
		if got := tab.counted(c.text); got != len(want) {
			t.Errorf("%s: statistics count %d of %d", c.text, got, len(want))
		}
		if back := ask[page.Arrival](tab, "resolve", "%s", link).View.Filter; back != c.text {
			t.Errorf("its own link turns %s into %s", c.text, back)
		}
	}
}

func TestWithAMistakeTheProgressNamesTheFilterThatStands(t *testing.T) {
	tab := twoPlayers()
	rows := tab.filter("chat").Rows
	if progress := tab.filter("chat and ("); progress.Filter != "chat" || tab.counted(progress.Filter) != rows {
		t.Errorf("%+v", progress)
	}
}

func TestStatisticsAndPlayersKeepUpWithAGrowingFile(t *testing.T) {
	records := bundletest.Run("two-players")
	whole := bundletest.File(nil, records)
	tab := newTab(memoryStore{}).open(bundletest.File(nil, records[:20]))
	tab.counted(tab.filter("player == OrrinVale or auth").Filter)
	fixtures.Must(tab.Handle("grow", []byte("{}"), io.NewSectionReader(bytes.NewReader(whole), 0, int64(len(whole)))))
	tab.finish()
	var progress page.FilterProgress
	for !progress.Done {
		progress = ask[page.FilterProgress](tab, "advanceFilter", "")
	}
	if want := newTab(memoryStore{}).open(whole).filter(progress.Filter).Rows; progress.Rows != want || tab.counted(progress.Filter) != want {
		t.Errorf("%d rows and %d counted, not %d", progress.Rows, tab.counted(progress.Filter), want)
	}
}

func TestThePageHintsAtAMisspeltValueAndSaysWhatItHides(t *testing.T) {
	tab := newTab(memoryStore{}).open(fixtures.Read("two-players.bundle"))
	for text, near := range map[string]string{"fields.responseCode == SUCESS": "SUCCESS", "fields.health < two": "2", "fromServer": "not toServer"} {
		if remark := tab.filter(text).Remark; remark == nil || remark.Near != near || strings.Contains(remark.Text, "database") {
			t.Errorf("%s: %+v", text, remark)
		}
	}
	tab.filter("login_request")
	if ask[bool](tab, "hides", `"index":2`) || !ask[bool](tab, "hides", `"index":3`) {
		t.Error("the filter lists record 2, and hides record 3")
	}
}
