package pairing_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
	"brickshark/viewer/game/lego/conversation"
	"brickshark/viewer/game/lego/pairing"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

func mustEqualComparingByFacts(t *testing.T, a, b *index.Index) {
	t.Helper()
	got, want := fixtures.Must(pairing.Compare(a, b, nil)), fixtures.Must(pairing.CompareByFacts(a, b))
	got.Unfold()
	want.Unfold()
	if len(got.Pairs) != len(want.Pairs) || !slices.Equal(got.Notes, want.Notes) {
		t.Fatalf("%d pairs and %q, not %d and %q", len(got.Pairs), got.Notes, len(want.Pairs), want.Notes)
	}
	for i := range got.Pairs {
		if !reflect.DeepEqual(got.Pairs[i], want.Pairs[i]) {
			t.Fatalf("%+v, not %+v", got.Pairs[i], want.Pairs[i])
		}
	}
	if !slices.ContainsFunc(got.Pairs, func(pair diff.Pair) bool { return pair.Outcome != diff.Same }) {
		t.Error("nothing differs, so nothing was checked")
	}
}

func TestShortcutsChangeNoPairOfAReplay(t *testing.T) {
	for _, name := range []string{"unchanged", "enemies-too-fast", "missions-lost"} {
		packed := fixtures.Must(gzip.NewReader(bytes.NewReader(fixtures.Read("replays/" + name + ".bundle.gz"))))
		mustEqualComparingByFacts(t, indextest.Run("two-players"), indextest.Open(fixtures.Must(io.ReadAll(packed))))
	}
}

func TestShortcutsHideNoChangedBit(t *testing.T) {
	for seed, run := range []string{"two-players", "property", "first-login", "lossy"} {
		random, records := rand.New(rand.NewPCG(uint64(seed), 0)), bundletest.Records(fixtures.Read(run+".bundle"))
		for i := range records {
			if record := &records[i]; conversation.IsAnswer(record) && random.IntN(20) == 0 {
				flipABit(record, random)
			}
		}
		changed := open(indextest.Tables(), records)
		mustEqualComparingByFacts(t, indextest.Run(run), changed)
		mustEqualComparingByFacts(t, changed, indextest.Run(run))
	}
}

func flipABit(record *bundle.Record, random *rand.Rand) {
	record.Data = bytes.Clone(record.Data)
	record.Data[random.IntN(len(record.Data))] ^= 1 << random.IntN(8)
}
