package excerpt

import (
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/viewer/game"
)

// carryLatest is carry for a game whose messages each read alone. Of every actor that is needed it takes the latest
// message of each kind, which in their order leave it as it was.
func (s *Selection) carryLatest(meter *meter) ([]int, error) {
	needed := map[int32]int{} // the first record that needs an actor
	for _, a := range s.x.Scene().Actors {
		if _, there := a.PoseAt(s.Start); there && len(s.picked) == 0 {
			needed[a.Number] = s.from
		}
	}
	err := meter.each(s.x, s.from, s.to, func(i int, record *bundle.Record) error {
		if !s.Has(i) || record.IsGap() {
			return nil
		}
		if a := s.x.ActorOf(i, record); a != nil {
			needFrom(needed, a.Number, i)
		}
		if player := s.x.PlayerOf(i); player != nil {
			if a := s.x.FindActor(game.WorldOf(record), player.Character); a != nil {
				needFrom(needed, a.Number, i)
			}
		}
		return nil
	})
	latest := map[[2]int]int{}
	for i := range s.to {
		if _, actor := s.x.Subject(i); i < needed[actor] && s.allows(i) && !s.Has(i) {
			latest[[2]int{int(actor), s.x.KindOf(i)}] = i
		}
	}
	return slices.Sorted(maps.Values(latest)), err
}

// ownTurns is own for a game in which one connection plays one character after another.
func (s *Selection) ownTurns(character int64) {
	s.owned = make([]bool, s.x.Len())
	for i := range s.owned {
		player := s.x.PlayerOf(i)
		s.owned[i] = player != nil && player.Character == character
	}
}
