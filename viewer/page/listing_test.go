package page_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/demo"
	minecraftdemo "brickshark/bundle/minecraft/demo"
	"brickshark/decode/fixtures"
	"brickshark/viewer/benchtest"
	"brickshark/viewer/page"
)

func sectionOf(file []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))
}

func demoOf(records int) []byte {
	var file bytes.Buffer
	fixtures.Must(demo.Write(&file, demo.Options{Seed: 1, Records: records}))
	return file.Bytes()
}

// listedOnly opens a file, and stops once it is listed to its end.
func listedOnly(t *testing.T, file []byte) (tab, page.Summary) {
	page.PauseOften(t)
	page.ListAfter(t, 1)
	opened := newTab(memoryStore{})
	summary := fixtures.Must(opened.Handle("open", []byte("{}"), sectionOf(file))).(page.Summary)
	for !summary.Listed {
		summary = ask[page.Summary](opened, "index", "")
	}
	if summary.Done || summary.UnreadFrom == nil {
		t.Fatalf("nothing is left to read: %+v", summary)
	}
	return opened, summary
}

func (t tab) filterFully(text string) (progress page.FilterProgress) {
	for ask[int](t, "filter", `"text":%q`, text); !progress.Done; {
		progress = ask[page.FilterProgress](t, "advanceFilter", "")
	}
	return progress
}

func TestAListedCaptureAnswersByHeaderAndSaysWhatWaits(t *testing.T) {
	const records = 20_000
	file := demoOf(records)
	whole := newTab(memoryStore{}).open(file)
	listed, summary := listedOnly(t, file)
	if want := whole.finish(); summary.Records != records || summary.Duration != want.Duration {
		t.Errorf("%d records over %v s are listed, of %d over %v s", summary.Records, summary.Duration, records, want.Duration)
	}

	late := fmt.Sprintf(`"time":%f,"index":-1`, summary.Duration*0.9)
	at := ask[page.Location](listed, "locate", "%s", late)
	if want := ask[page.Location](whole, "locate", "%s", late); at != want {
		t.Errorf("a seek leads to %+v, not %+v", at, want)
	}
	want := ask[page.Detail](whole, "detail", `"index":%d`, at.Index).Row
	want.Peer, want.Color, want.Subject, want.Gist, want.Status = "client", "", "", "", "waiting"
	if got := ask[page.Rows](listed, "rows", `"from":%d,"count":1`, at.Row).Rows[0]; got != want {
		t.Errorf("the row is %+v, not %+v", got, want)
	}
	if detail := ask[page.Detail](listed, "detail", `"index":%d`, at.Index); detail.Hex != "" || len(detail.Fields) != 1 || detail.Problem == "" {
		t.Errorf("the detail does not wait: %+v", detail)
	}
	if _, err := listed.Handle("pin", fmt.Appendf(nil, `{"index":%d}`, at.Index)); err == nil || !strings.Contains(err.Error(), "still being read") {
		t.Errorf("pinning gives %v", err)
	}
	if frame := listed.frame(at.Time, summary.Lead); frame.World != "" || !strings.Contains(frame.Note, "still being read") {
		t.Errorf("a late frame shows %q, with the note %q", frame.World, frame.Note)
	}
	if frame := listed.frame(*summary.UnreadFrom-0.001, summary.Lead); frame.World == "" {
		t.Errorf("an early frame has no world: %q", frame.Note)
	}

	for text, waits := range map[string]bool{
		"serialize": false, "toServer and bytes > 20": false, "t > 5s and not zone == 0": false, "service == client or gap": false,
		"character != 0 and bits > 99": false, "fields.position": true, "status == exact": true, "about != 1": true,
		"player contains a": true, "character contains a": true, "serialize and data contains 00": true,
	} {
		got, want := listed.filterFully(text), whole.filterFully(text)
		if want.Rows == 0 || want.Waiting || got.Waiting != waits || (got.Rows == want.Rows) == waits {
			t.Errorf("%s gives %+v, and in the end %+v", text, got, want)
		}
		if waits && ask[bool](listed, "hides", `"index":%d`, records-1) {
			t.Errorf("%s hides a record that it cannot judge yet", text)
		}
	}
}

// answers is much of what a finished capture says.
func answers(t tab) (all []string) {
	summary := t.finish()
	note := func(op, format string, values ...any) {
		all = append(all, op+string(ask[json.RawMessage](t, op, format, values...)))
	}
	for done := false; !done; {
		done = ask[page.FilterProgress](t, "advanceFilter", "").Done
	}
	note("index", "")
	note("advanceFilter", "")
	note("traffic", `"from":0,"to":%f,"buckets":50`, summary.Duration)
	for part := range 20 {
		seconds := summary.Duration * float64(part) / 19
		note("rows", `"from":%d,"count":20`, ask[page.Location](t, "locate", `"time":%f,"index":-1`, seconds).Row)
		note("detail", `"index":%d`, (summary.Records-1)*part/19)
		note("roster", `"time":%f,"follow":0`, seconds)
		note("objects", `"time":%f,"count":20`, seconds)
	}
	return all
}

func TestListingFirstChangesNoAnswerWhateverIsAskedMeanwhile(t *testing.T) {
	var minecraft, asheron bytes.Buffer
	if err := minecraftdemo.Write(&minecraft); err != nil {
		t.Fatal(err)
	}
	benchtest.Asheron.Write(t, &asheron, 10_000)
	plain := demoOf(25_000)
	damaged := slices.Clone(plain)
	clear(damaged[len(damaged)*3/4:][:4096])
	records := bundletest.Records(plain)
	metadata := fixtures.Must(bundle.NewReader(sectionOf(plain), int64(len(plain)))).Metadata()
	late := bundletest.File(metadata, slices.Concat(records[:100], records[200:], records[100:200]))

	for name, c := range map[string]struct {
		file    []byte
		atFirst int // bytes, if it grows
	}{
		"lego": {file: plain}, "damaged": {file: damaged}, "out of order": {file: late}, "growing": {plain, len(plain) / 3},
		"minecraft": {file: minecraft.Bytes()}, "asheron": {file: asheron.Bytes()},
	} {
		t.Run(name, func(t *testing.T) {
			page.PauseOften(t)
			open := func(filter string, meanwhile func(tab, page.Summary)) []string {
				opened := newTab(memoryStore{})
				read := func(op string, file []byte) {
					fixtures.Must(opened.Handle(op, []byte("{}"), sectionOf(file)))
					ask[int](opened, "filter", `"text":%q`, filter)
					for summary := (page.Summary{}); !summary.Done; meanwhile(opened, summary) {
						summary = ask[page.Summary](opened, "index", "")
					}
				}
				if c.atFirst == 0 {
					read("open", c.file)
				} else {
					read("open", c.file[:c.atFirst])
					read("grow", c.file)
				}
				return answers(opened)
			}
			random, waited := rand.New(rand.NewPCG(1, 2)), false
			pester := func(opened tab, summary page.Summary) {
				waited = waited || summary.UnreadFrom != nil
				ask[page.FilterProgress](opened, "advanceFilter", "")
				ask[page.Traffic](opened, "traffic", `"from":0,"to":%f,"buckets":50`, summary.Duration)
				for range min(summary.Records, 5) {
					i, seconds := random.IntN(summary.Records), random.Float64()*summary.Duration
					ask[page.Detail](opened, "detail", `"index":%d`, i)
					ask[page.Rows](opened, "rows", `"from":%d,"count":3`, i)
					ask[bool](opened, "hides", `"index":%d`, i)
					for _, op := range []string{"tick", "roster", "property"} {
						ask[any](opened, op, `"time":%f,"follow":0`, seconds)
					}
					ask[any](opened, "objects", `"time":%f,"count":5`, seconds)
					ask[any](opened, "viewLink", `"time":%f,"record":%d`, seconds, i)
					opened.frame(seconds, 0)
				}
			}
			for _, filter := range []string{"bytes > 12", "player contains a or status != exact"} {
				page.ListAfter(t, 1<<30)
				want := open(filter, func(tab, page.Summary) {})
				page.ListAfter(t, 0)
				for n, got := range open(filter, pester) {
					if got != want[n] {
						t.Fatalf("with the filter %s:\n%.400s\nand in one step:\n%.400s", filter, got, want[n])
					}
				}
			}
			if !waited {
				t.Error("the listing never ran ahead")
			}
		})
	}
}
