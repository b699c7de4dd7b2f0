package filter_test

import (
	"slices"
	"testing"
	"time"
	_ "time/tzdata"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/filter"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

// everySevenMinutes is a capture of 35 hours.
func everySevenMinutes(start string) *index.Index {
	records := make([]bundle.Record, 300)
	for i := range records {
		at := fixtures.Must(time.Parse(time.RFC3339, start)).Add(time.Duration(i) * 7 * time.Minute)
		records[i] = bundle.Record{Time: at.UnixMicro(), Source: bundle.SourceWorld, Data: []byte{19}}
	}
	return indextest.Open(bundletest.File(nil, records))
}

func selectedIn(zone *time.Location, x *index.Index, text string) (found []int) {
	fixtures.Must(0, fixtures.Must(filter.ParseIn(text, all.Games, zone)).On(x).Select(0, x.Len(), func(i int) { found = append(found, i) }))
	return found
}

func TestATimeIsWhatTheClockShowedAndCanBeWrittenForAnyZone(t *testing.T) {
	berlin, elsewhere := fixtures.Must(time.LoadLocation("Europe/Berlin")), fixtures.Must(time.LoadLocation("America/St_Johns"))
	for _, day := range []string{"2026-07-15", "2026-03-29", "2026-10-25"} { // summer, and the two changes
		midnight := fixtures.Must(time.Parse(time.DateOnly, day))
		x := everySevenMinutes(midnight.Add(-5 * time.Hour).Format(time.RFC3339))
		for text, holds := range map[string]func(date, clock string) bool{
			"time < 13:40":     func(_, clock string) bool { return clock < "13:40" },
			"-time >= 2:30 AM": func(_, clock string) bool { return clock < "02:30" },
			"time in {23:00..2:20, 5:00..6:00}": func(_, clock string) bool {
				return clock >= "23:00" || clock <= "02:20" || clock >= "05:00" && clock <= "06:00"
			},
			"time == " + day:                         func(date, _ string) bool { return date == day },
			`time < "` + day + ` 02:30"`:             func(date, clock string) bool { return date+clock < day+"02:30" },
			"not time < 1:00 and (time < 3:30) i>=0": func(_, clock string) bool { return clock >= "01:00" && clock < "03:30" },
		} {
			var want []int
			for i := range x.Len() {
				if at := time.UnixMicro(x.Time(i)).In(berlin); holds(at.Format(time.DateOnly), at.Format("15:04")) {
					want = append(want, i)
				}
			}
			if got := selectedIn(berlin, x, text); !slices.Equal(got, want) || len(want) == 0 {
				t.Errorf("on %s, %s selects %v, and the clock %v", day, text, got, want)
			}
			portable := fixtures.Must(filter.ParseIn(text, all.Games, berlin)).Anywhere(x)
			if got := selectedIn(elsewhere, x, portable); !slices.Equal(got, want) {
				t.Errorf("on %s, %s selects %v elsewhere, not %v", day, portable, got, want)
			}
			if again := fixtures.Must(filter.ParseIn(portable, all.Games, elsewhere)).Anywhere(x); again != portable {
				t.Errorf("%s is rewritten as %s", portable, again)
			}
		}
	}
}

func TestATimeCanNameItsOffset(t *testing.T) {
	x := everySevenMinutes("2026-07-15T00:00:00Z")
	want := selectedIn(time.UTC, x, "time < 11:40")
	for _, text := range []string{"time < 13:40 UTC+2", "time < 11:40 utc", "utc < 11:40", `time < "11:40 AM UTC-00:00"`} {
		got := selectedIn(time.FixedZone("", 5*3600), x, text)
		if text == "time < 13:40 UTC+2" { // whose day starts two hours earlier
			got = slices.DeleteFunc(got, func(i int) bool { return time.UnixMicro(x.Time(i)).UTC().Hour() >= 22 })
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s selects %v", text, got)
		}
	}
	for _, text := range []string{"time == 14:00-15:00", `time < "13:40 UTC+99"`, "time in {9:00..10:00 UTC+2}", `time < "2026-07-15T10:00:00Z UTC+2"`} {
		if _, err := filter.Parse(text, all.Games); err == nil {
			t.Errorf("%s is taken", text)
		}
	}
}
