package excerpt

import (
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// carryLatest takes, of every actor that is needed, the latest message of each kind and key. In their order, these
// leave it as it was.
func (p *Part) carryLatest() error {
	needed := map[int32]int{} // the first record that needs an actor
	for _, a := range p.Index.Scene().Actors {
		if _, there := a.PoseAt(p.Start); there && len(p.Picked) == 0 {
			needed[a.Number] = p.From
		}
	}
	need := func(a *world3d.Actor, i int) {
		if a == nil {
			return
		}
		if _, already := needed[a.Number]; !already {
			needed[a.Number] = i
		}
	}
	err := p.Scan(p.From, p.To, func(i int, record *bundle.Record) error {
		if !p.Has(i) || record.IsGap() {
			return nil
		}
		need(p.Index.ActorOf(i, record), i)
		if player := p.Index.PlayerOf(i); player != nil {
			need(p.Index.FindActor(game.WorldOf(record), player.Character), i)
		}
		return nil
	})
	if err != nil {
		return err
	}
	latest := map[slot]int{}
	for i := range p.To {
		if _, actor := p.Index.Subject(i); i < needed[actor] && p.Allows(i) && !p.Has(i) && !p.Index.KindAt(i).Fleeting {
			about := slot{actor: actor, kind: p.Index.KindOf(i)}
			if p.Index.KindAt(i).Keyed {
				record, err := p.Index.At(i)
				if err != nil {
					return err
				}
				description := p.Index.Describe(i, &record)
				p.Index.Game().Merge(&record, &description, &about)
			}
			latest[about] = i
		}
	}
	p.Carried = slices.Sorted(maps.Values(latest))
	return nil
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
