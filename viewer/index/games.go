package index

import (
	"fmt"

	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/viewer/game/asheron"
	"brickshark/viewer/game/lego"
)

// Games lists every game that a capture can be of.
var Games = []game.Game{lego.Game{}, asheron.Game{}}

func gameOf(metadata bundle.Metadata) (game.Game, error) {
	key, _ := metadata[game.MetadataKey].(string)
	for _, g := range Games {
		if g.Terms().Key == key {
			return g, nil
		}
	}
	return nil, fmt.Errorf("the capture is of the game %.40q, which this Brickshark does not know", key)
}

// Game is the one that the capture is of.
func (x *Index) Game() game.Game { return x.game }

// Rules are the game's for this capture, which must be Done.
func (x *Index) Rules(ledger *game.Ledger) game.Rules { return x.shown.reading.Rules(x, ledger) }

// Teller is the game's for this capture, which must be Done.
func (x *Index) Teller(story *game.Story) game.Teller { return x.shown.reading.Teller(x, story) }
