package clip

import (
	"errors"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

// Slimmer is a game.Game whose packets hold character saves, which a clip does without.
type Slimmer interface {
	RemoveSave(packet wire.Layout) (removed bool)
}

// Grouper is a game.Game that helps clips compress, by telling which packets of one kind differ in few bytes.
type Grouper interface {
	// SubjectOf takes any bytes, and gives the same number for packets about the same thing.
	SubjectOf(data []byte) uint64
}

// RowCounter is a game.Game whose clips carry rows of its database.
type RowCounter interface {
	// CountRows counts a clip's rows by what they are, such as "zone names".
	CountRows(clip *index.Index) map[string]int
}

// Mason is a game.Game whose worlds are made of blocks. Its clips carry a piece of terrain, and so its Exporter leaves the
// blocks out of a clip's packets.
type Mason interface {
	// IsOpaque reports whether a block hides all that is behind it.
	IsOpaque(block voxel.Block) bool
}

// Animator is a game.Game that can make up packets which show movement. A clip of movement does not say which game it
// is from, and opens as a capture of the first Animator among the games.
type Animator interface {
	// Animate gives the records in any order, and adds what they need to the metadata.
	Animate(stays []Stay, metadata bundle.Metadata) ([]bundle.Record, error)
}

// Stay is one player's unbroken time in one world.
type Stay struct {
	Player, World        int // each counted from 0
	PlayerName, ZoneName string
	Zone                 uint16
	Track                world3d.Track // never empty
	Until                int64
	Leaves               bool // and then it is gone
}

var errNoAnimator = errors.New("no game that this Brickshark knows can show a clip of movement only")

func animatorOf(games *game.Set) Animator {
	for _, g := range games.Games {
		if animator, is := g.(Animator); is {
			return animator
		}
	}
	return nil
}
