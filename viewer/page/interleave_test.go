package page_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/demo"
	"brickshark/decode/fixtures"
	"brickshark/viewer/page"
)

// overlappingHalves stores every other record of a demo in each half of the file. Large packets, from after the demo's
// end, keep the halves further apart than the block cache reaches.
func overlappingHalves(count int) (file []byte, seconds float64) {
	var written bytes.Buffer
	fixtures.Must(demo.Write(&written, demo.Options{Seed: 1, Records: count}))
	records := bundletest.Records(written.Bytes())
	var halves [2][]bundle.Record
	for i, record := range records {
		halves[i%2] = append(halves[i%2], record)
	}
	end := records[len(records)-1].Time
	large := bundle.Record{Time: end + 5e6, Source: bundle.SourceMaster, Data: bytes.Repeat([]byte{0xEE}, bundle.MaxPacketSize)}
	metadata := fixtures.Must(bundle.NewReader(bytes.NewReader(written.Bytes()), int64(written.Len()))).Metadata()
	file = bundletest.File(metadata, slices.Concat(halves[0], slices.Repeat([]bundle.Record{large}, 136), halves[1]))
	return file, float64(end-records[0].Time) / 1e6
}

// pulled is long work. Each call does a slice of it, and the last gives its whole result.
type pulled func(t tab) (result string, done bool)

func pullJob(op, arguments string) func() pulled {
	return func() pulled {
		number := 0
		return func(t tab) (string, bool) {
			if number == 0 {
				number = ask[int](t, op, "%s", arguments)
			}
			state := fixtures.Must(t.Handle("job", fmt.Appendf(nil, `{"job":%d}`, number))).(page.JobState)
			result := string(fixtures.Must(json.Marshal(state.Result)))
			if file, made := state.File.(*bytes.Buffer); made {
				result += fmt.Sprintf(" and a file with the hash %x", sha256.Sum256(file.Bytes()))
			}
			return result, state.Done
		}
	}
}

func pullScan(op, arguments string) func() pulled {
	return func() pulled {
		return func(t tab) (string, bool) {
			answer := ask[json.RawMessage](t, op, "%s", arguments)
			return string(answer), fixtures.Parse[struct{ Done bool }](answer).Done
		}
	}
}

func pullFilter(text string) func() pulled {
	return func() pulled {
		started := false
		return func(t tab) (string, bool) {
			if !started {
				ask[int](t, "filter", `"text":%q`, text)
				started = true
			}
			progress := ask[page.FilterProgress](t, "advanceFilter", "")
			if !progress.Done {
				return "", false
			}
			return fmt.Sprint(ask[[]int](t, "between", `"from":0,"to":1000000`)), true
		}
	}
}

func TestLongWorkIsTheSameWhateverIsAskedMeanwhile(t *testing.T) {
	const records = 12_000
	file, seconds := overlappingHalves(records)
	open := func() tab {
		opened := newTab(memoryStore{}).open(file)
		fixtures.Must(opened.Handle("openSecond", []byte(`{"capture":1}`), io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))))
		for !ask[page.Summary](opened, "index", `"capture":1`).Done {
			continue
		}
		return opened
	}
	jobs := map[string]func() pulled{
		"export":    pullJob("export", fmt.Sprintf(`"from":0,"to":%f,"player":-1`, seconds)),
		"anonymise": pullJob("export", fmt.Sprintf(`"from":%f,"to":%f,"player":-1,"anonymise":true`, seconds/2, seconds)),
		"clip":      pullJob("makeClip", fmt.Sprintf(`"from":%f,"to":%f,"view":{"follow":0,"actor":-1,"record":-1}`, seconds/2, seconds/2+5)),
		"table":     pullJob("table", `"filter":"source != master and fields.position.x > 0","format":"csv"`),
		"compare":   pullJob("compare", `"swapped":false`),
	}
	scans := map[string]func() pulled{
		"filter":     pullFilter("source != master and fields.position.x > 0"),
		"problems":   pullScan("problems", `"count":1000,"routine":true`),
		"events":     pullScan("events", `"count":1000`),
		"statistics": pullScan("stats", `"filter":"source != master and fields.position.z > 0","by":"name"`),
	}
	want, alone := map[string]string{}, open()
	for _, group := range []map[string]func() pulled{jobs, scans} {
		for name, start := range group {
			for pull, done := start(), false; !done; {
				want[name], done = pull(alone)
			}
			if len(want[name]) < 50 {
				t.Fatalf("%s alone gives only %q", name, want[name])
			}
		}
	}

	page.PauseOften(t)
	for jobName, startJob := range jobs {
		t.Run(jobName, func(t *testing.T) {
			busy, random := open(), rand.New(rand.NewPCG(1, uint64(len(jobName))))
			names, running := []string{jobName}, map[string]pulled{jobName: startJob()}
			for name, start := range scans {
				names, running[name] = append(names, name), start()
			}
			slices.Sort(names)
			for len(names) > 0 {
				turn := random.IntN(len(names))
				name := names[turn]
				if got, done := running[name](busy); done {
					names = slices.Delete(names, turn, turn+1)
					if got != want[name] {
						t.Errorf("%s gives\n%.300s\nand alone\n%.300s", name, got, want[name])
					}
				}
				ask[page.Detail](busy, "detail", `"index":%d`, random.IntN(records))
				ask[page.Rows](busy, "rows", `"from":%d,"count":2`, random.IntN(records))
			}
		})
	}
}
