package excerpt

import (
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// carryLatest is carry for a game whose messages each read alone. Of every actor that is needed it takes the latest
// message of each kind and key, which in their order leave it as it was.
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
	if err != nil {
		return nil, err
	}
	latest := map[slot]int{}
	for i := range s.to {
		if _, actor := s.x.Subject(i); i < needed[actor] && s.allows(i) && !s.Has(i) {
			about := slot{actor: actor, kind: s.x.KindOf(i)}
			if s.x.KindAt(i).Keyed {
				record, err := s.x.At(i)
				if err != nil {
					return nil, err
				}
				description := s.x.Describe(i, &record)
				s.x.Game().Merge(&record, &description, &about)
			}
			latest[about] = i
		}
	}
	return slices.Sorted(maps.Values(latest)), nil
}

// slot is what a later message replaces. As a game.State it learns a message's key.
type slot struct {
	actor int32
	kind  int
	key   string
}

func (t *slot) Set(_, name string, _ *wire.Field) { t.key = name }
func (t *slot) Forget(_, name string)             { t.key = name }
func (*slot) Moved(string)                        {}
func (*slot) Made()                               {}

// ownTurns is own for a game in which one connection plays one character after another.
func (s *Selection) ownTurns(character int64) {
	s.owned = make([]bool, s.x.Len())
	for i := range s.owned {
		player := s.x.PlayerOf(i)
		s.owned[i] = player != nil && player.Character == character
	}
}
