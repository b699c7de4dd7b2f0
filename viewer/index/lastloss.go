package index

import "brickshark/bundle"

// LastLoss is the latest record before which some are known to be missing, or -1.
func (x *Index) LastLoss() int {
	last := -1
	if gaps := x.Gaps(); len(gaps) > 0 {
		last = gaps[len(gaps)-1].Index
	}
	for _, damage := range x.Damage() {
		if damage.Kind != bundle.StrayTime {
			last = max(last, damage.Index)
		}
	}
	return last
}
