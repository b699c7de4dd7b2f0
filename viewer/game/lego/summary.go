package lego

import (
	"brickshark/viewer/game/lego/fights"
	"brickshark/viewer/game/lego/phrases"
	"brickshark/viewer/index"
	"brickshark/viewer/summary"
)

var _ summary.Phraser = Game{}

// Phrasebook is the phrases of package phrases. A feature that sums up some packets better passes its own function
// to phrases.New, as a further argument.
func (Game) Phrasebook(x *index.Index) summary.Phrasebook {
	return phrases.New(x, fights.Summarizer(x))
}
