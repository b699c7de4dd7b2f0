package asheron

import (
	"brickshark/viewer/diff"
	"brickshark/viewer/game/asheron/pairing"
	"brickshark/viewer/index"
)

var _ diff.Comparer = Game{}

func (Game) Compare(recorded, replayed *index.Index, progress func(done float64) error) (*diff.Result, error) {
	return pairing.Compare(recorded, replayed, progress)
}
