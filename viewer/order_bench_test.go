package viewer_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/benchtest"
)

var disorders = []struct {
	name  string
	apply func(records []bundle.Record)
}{
	{"shuffled", func(records []bundle.Record) {
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	}},
	{"reversed", slices.Reverse[[]bundle.Record]},
	// As if 6,000 sessions, which all last from start to end, were stored in turn.
	{"in-turn", func(records []bundle.Record) {
		const sessions = 6000
		sorted, next := slices.Clone(records), 0
		for session := range sessions {
			for i := session; i < len(sorted); i += sessions {
				records[next] = sorted[i]
				next++
			}
		}
	}},
}

func BenchmarkGoalOutOfOrder(b *testing.B) {
	commands := map[string][]string{"open": {"decode", "--filter", "bytes == 99999999"}, "check": {"check"}}
	benchtest.Each(b, benchtest.Sources, func(b *testing.B, sorted benchtest.Capture) {
		file := fixtures.Must(os.ReadFile(sorted.Path))
		metadata := fixtures.Must(bundle.NewReader(bytes.NewReader(file), sorted.Size)).Metadata()
		moved := sorted
		moved.Path = filepath.Join(b.TempDir(), "moved.bundle")
		bases := map[string]benchtest.Cost{}
		for name, words := range commands {
			bases[name] = benchtest.Run(b, benchtest.Today(b), sorted.Args(words...)...)
		}
		for _, disorder := range disorders {
			b.Run(disorder.name, func(b *testing.B) {
				records := bundletest.Records(file)
				disorder.apply(records)
				fixtures.Must(0, os.WriteFile(moved.Path, bundletest.File(metadata, records), 0o600))
				for _, name := range []string{"open", "check"} {
					b.Run(name, func(b *testing.B) {
						cost := benchtest.Run(b, benchtest.Today(b), moved.Args(commands[name]...)...)
						benchtest.AtMost(b, 3, "sorted", cost.CPU, bases[name].CPU)
					})
				}
			})
		}
	})
}
