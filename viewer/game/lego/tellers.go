package lego

import (
	"brickshark/viewer/events"
	"brickshark/viewer/game"
	"brickshark/viewer/game/lego/fights"
	"brickshark/viewer/index"
)

var (
	_ events.Reporter      = Game{}
	_ events.DeedDescriber = Game{}
)

func (Game) Tellers(x *index.Index, story *game.Story) []game.Teller {
	return []game.Teller{fights.NewLog(x, story)}
}
