// Package all is the only list of games. It is not public API and may change.
package all

import (
	"brickshark/viewer/game"
	"brickshark/viewer/game/asheron"
	"brickshark/viewer/game/lego"
	"brickshark/viewer/game/minecraft"
)

// Games is every game that Brickshark knows.
var Games = game.NewSet(
	lego.Game{},
	asheron.Game{},
	minecraft.Game{},
)
