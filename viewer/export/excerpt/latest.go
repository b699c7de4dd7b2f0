package excerpt

import (
	"maps"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// identity is an actor or, in a game whose objects go from world to world, an ID on a server.
type identity struct {
	server world3d.WorldID
	number int64
}

func (p *Part) identityOf(a *world3d.Actor) identity {
	if _, roams := p.Index.Reading().(game.Locator); roams {
		return identity{p.Index.ServerOf(a.World.ID), a.ID}
	}
	return identity{number: int64(a.Number)}
}

// carryLatest takes, of every actor that is needed, the latest message of each kind and key. In their order, these
// leave it as it was.
func (p *Part) carryLatest() error {
	needed := map[identity]int{} // the first record that needs each
	need := func(a *world3d.Actor, i int) {
		if a == nil {
			return
		}
		if _, already := needed[p.identityOf(a)]; !already {
			needed[p.identityOf(a)] = i
		}
	}
	for _, a := range p.Index.Scene().Actors {
		if _, there := a.PoseAt(p.Start); there && len(p.Picked) == 0 {
			need(a, p.From)
		}
	}
	err := p.Scan(p.From, p.To, func(i int, record *bundle.Record) error {
		if !p.Has(i) || record.IsGap() {
			return nil
		}
		need(p.Index.ActorOf(i, record), i)
		if player := p.Index.PlayerOf(i); player != nil {
			need(p.Index.ActorNamed(record, player.Character), i)
		}
		return nil
	})
	if err != nil {
		return err
	}
	latest := map[slot]int{}
	for i := range p.To {
		about, found := p.slotOf(i, needed)
		if !found || !p.Allows(i) || p.Has(i) || p.Index.KindAt(i).Fleeting {
			continue
		}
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
	p.Carried = slices.Sorted(maps.Values(latest))
	return nil
}

// slotOf is false for a record that changes nothing before it is needed.
func (p *Part) slotOf(i int, needed map[identity]int) (about slot, found bool) {
	x := p.Index
	object, actor := x.Subject(i)
	locator, hasSessions := x.Reading().(game.Locator)
	about.kind = x.KindOf(i)
	if !hasSessions {
		about.number = int64(actor)
		return about, i < needed[about.identity]
	}
	header := x.Routes()[x.RouteOf(i)].Record()
	session := game.WorldOf(&header)
	switch {
	case actor != game.None:
		about.identity = p.identityOf(x.Scene().Actors[actor])
	case object != game.None:
		about.server = x.ServerOf(session)
		about.number, _ = x.About(i)
	default:
		return about, false
	}
	if i >= needed[about.identity] {
		return about, false
	}
	// Each session keeps its own view, and one that has left has none.
	about.connection = x.Connection(i)
	first := needed[about.identity]
	_, left := locator.WorldAt(session, x.Time(first-1))
	return about, !left || first < p.To && x.Connection(first) == about.connection
}

// slot is what a later message replaces. As a game.State it learns a message's key.
type slot struct {
	identity
	connection, kind int
	key              string
}

func (t *slot) Set(_, name string, _ *wire.Field) { t.key = name }
func (t *slot) Forget(_, name string)             { t.key = name }
func (*slot) Moved(string)                        {}
func (*slot) Made()                               {}
