package clip

import (
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// packed is a clip's body, and what in the source its parts came from. Only the sender has the latter.
type packed struct {
	body    []byte
	sources []int             // by record, for packets
	players []*world3d.Player // by their number in the clip, for movement
}

// playersIn gives the number in the clip of each of the source's players that it has. Anonymising leaves nothing to
// know a player by, so it goes by the records that the two share.
func (p *packed) playersIn(clip, source *index.Index) map[int]int {
	numbers := map[int]int{}
	pair := func(was, is *world3d.Player) {
		if was != nil && is != nil {
			numbers[was.Number] = is.Number
		}
	}
	for i, from := range p.sources {
		pair(source.PlayerOf(from), clip.PlayerOf(i))
	}
	// A figure says more than a connection, which can play several characters in turn.
	for i, from := range p.sources {
		pair(playerPlacedBy(source, from), playerPlacedBy(clip, i))
	}
	byName := map[string]*world3d.Player{}
	for _, player := range clip.Scene().Players {
		byName[player.Label()] = player
	}
	for i, player := range p.players {
		pair(player, byName[playerName(i)])
	}
	return numbers
}

func playerPlacedBy(x *index.Index, record int) *world3d.Player {
	if _, actor := x.Subject(record); actor >= 0 {
		return x.Scene().Actors[actor].Player
	}
	return nil
}
