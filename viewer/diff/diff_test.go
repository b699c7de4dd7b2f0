package diff_test

import (
	"slices"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/viewer/diff"
	"brickshark/viewer/game"
	"brickshark/viewer/game/minecraft"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

func TestAGameWithoutAComparerIsRefusedOnEitherSide(t *testing.T) {
	lego := indextest.Open(bundletest.File(nil, nil))
	other := indextest.Open(bundletest.File(bundle.Metadata{game.MetadataKey: minecraft.Game{}.Terms().Key}, nil))
	const want = "a capture of Minecraft 1.8 cannot be compared; that is only for LEGO Universe and Asheron's Call"
	for _, sides := range [][2]*index.Index{{lego, other}, {other, lego}, {other, other}} {
		if _, err := diff.Compare(sides[0], sides[1], nil); err == nil || err.Error() != want {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnExtraAnswerFollowsWhatCameBeforeItInTheReplay(t *testing.T) {
	want := []diff.Pair{
		{Outcome: diff.Extra, Recorded: -1, Replayed: 0},
		{Outcome: diff.Same, Recorded: 0, Replayed: 4},
		{Outcome: diff.Missing, Recorded: 1, Replayed: -1},
		{Outcome: diff.Same, Recorded: 2, Replayed: 1},
		{Outcome: diff.Extra, Recorded: -1, Replayed: 2},
		{Outcome: diff.Extra, Recorded: -1, Replayed: 3},
	}
	result := diff.Result{Pairs: slices.Clone(want)}
	slices.Reverse(result.Pairs)
	result.Sort()
	if !slices.EqualFunc(result.Pairs, want, func(p, q diff.Pair) bool { return p.Recorded == q.Recorded && p.Replayed == q.Replayed }) {
		t.Errorf("%+v", result.Pairs)
	}
}
