package benchtest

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

// EachDisorder runs a sub-benchmark on each of some copies of the capture whose records are far out of time order.
func (c Capture) EachDisorder(b *testing.B, measure func(b *testing.B, moved Capture)) {
	file := fixtures.Must(os.ReadFile(c.Path))
	metadata := fixtures.Must(bundle.NewReader(bytes.NewReader(file), c.Size)).Metadata()
	for _, disorder := range disorders {
		b.Run(disorder.name, func(b *testing.B) {
			records, moved := bundletest.Records(file), c
			disorder.apply(records)
			moved.Path = filepath.Join(b.TempDir(), "moved.bundle")
			fixtures.Must(0, os.WriteFile(moved.Path, bundletest.File(metadata, records), 0o600))
			measure(b, moved)
		})
	}
}
