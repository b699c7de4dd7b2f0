package baseline_test

import (
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
	"brickshark/viewer/diff/baseline"
	"brickshark/viewer/index/indextest"
)

func TestWhatTheBaselineReplayedIsNotUnreplayable(t *testing.T) {
	x := indextest.Open(bundletest.File(nil, bundletest.Run("first-login")))
	same := func() *diff.Result {
		result := fixtures.Must(diff.Compare(x, x, nil))
		result.Unfold()
		return result
	}
	lacking := func() *diff.Result {
		result := same()
		result.Pairs[0].Outcome, result.Pairs[0].Replayed, result.Pairs[0].Unreplayable = diff.Missing, -1, "friends"
		return result
	}
	for wantFailure, runs := range map[bool][]*diff.Result{true: {same(), same()}, false: {same(), lacking()}} {
		var b baseline.Baseline
		for _, run := range runs {
			fixtures.Must(0, b.Add(run))
		}
		judged := lacking()
		if err := b.Judge(judged); err != nil || judged.Pairs[0].Fails() != wantFailure {
			t.Errorf("%+v, %v", judged.Pairs[0], err)
		}
	}
}
