package benchtest_test

import (
	"bytes"
	"cmp"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer"
	"brickshark/viewer/benchtest"
)

func TestMoreRecordsAreMorePlayersOrLongerPlay(t *testing.T) {
	const records = 14_000
	for source, players := range map[benchtest.Source]int{
		benchtest.Real: 5, benchtest.RealLong: 4, benchtest.Minecraft: 8, benchtest.MinecraftLong: 4, benchtest.Asheron: 18, benchtest.AsheronLong: 3,
	} {
		t.Run(string(source), func(t *testing.T) {
			var file bytes.Buffer
			source.Write(t, &file, records)
			written := bundletest.Records(file.Bytes())
			if len(written) != records || !slices.IsSortedFunc(written, func(a, b bundle.Record) int { return cmp.Compare(a.Time, b.Time) }) {
				t.Errorf("%d records, or not in time order", len(written))
			}
			characters := map[int64]bool{}
			for _, visit := range fixtures.Must(viewer.Open(t.Context(), bytes.NewReader(file.Bytes()), int64(file.Len()), viewer.Options{})).Visits() {
				characters[visit.Character] = true
			}
			if len(characters) != players {
				t.Errorf("%d characters, want %d", len(characters), players)
			}
		})
	}
}
