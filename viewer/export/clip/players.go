package clip

import (
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// playersIn gives the number in the clip of each of the source's players that it has. Anonymising leaves nothing to
// know a player by, so it goes by the records that the two share.
func playersIn(clip, source *index.Index, sources []int) map[int]int {
	numbers := map[int]int{}
	pair := func(was, is *world3d.Player) {
		if was != nil && is != nil {
			numbers[was.Number] = is.Number
		}
	}
	for i, from := range sources {
		pair(source.PlayerOf(from), clip.PlayerOf(i))
	}
	// A figure says more than a connection, which can play several characters in turn.
	for i, from := range sources {
		pair(playerPlacedBy(source, from), playerPlacedBy(clip, i))
	}
	return numbers
}

func playerPlacedBy(x *index.Index, record int) *world3d.Player {
	if _, actor := x.Subject(record); actor >= 0 {
		return x.Scene().Actors[actor].Player
	}
	return nil
}
