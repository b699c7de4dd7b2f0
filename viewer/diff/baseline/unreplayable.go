package baseline

import "brickshark/viewer/diff"

// noteUnreplayed keeps the recorded answers that a run could not give.
func (b *Baseline) noteUnreplayed(result *diff.Result) {
	if b.unreplayed == nil {
		b.unreplayed = map[int]bool{}
	}
	for _, pair := range result.Pairs {
		if pair.Unreplayable != "" {
			b.unreplayed[pair.Recorded] = true
		}
	}
}

// demandReplayed takes back the verdict "unreplayable" from the answers that every run has replayed.
func (b *Baseline) demandReplayed(result *diff.Result) {
	for i := range result.Pairs {
		if pair := &result.Pairs[i]; !b.unreplayed[pair.Recorded] {
			pair.Unreplayable = ""
		}
	}
}
