// Package events tells what happened in a capture in plain words, each thing once however many connections saw it.
// It is not public API and may change.
package events

import (
	"slices"

	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// Finder collects the events of a finished index, a record at a time.
type Finder struct {
	*game.Story
	x      *index.Index
	teller game.Teller
	wanted []bool // by the index's kind
}

// NewFinder wants every record given to Add in order, and then Finish.
func NewFinder(x *index.Index) *Finder {
	f := &Finder{Story: game.NewStory(x), x: x}
	f.teller = silence{}
	if narrator, is := x.Reading().(game.Narrator); is {
		f.teller = narrator.Teller(x, f.Story)
	}
	for _, kind := range x.Kinds() {
		f.wanted = append(f.wanted, !kind.Gap && f.teller.Wants(kind.ID))
	}
	return f
}

// silence is the teller of a game that has none.
type silence struct{}

func (silence) Wants(game.ID) bool      { return false }
func (silence) Add(int, *bundle.Record) {}
func (silence) Finish()                 {}

// Find lists a whole capture's events in order.
func Find(x *index.Index) ([]game.Event, error) {
	f := NewFinder(x)
	err := x.Scan(nil, func(i int, record *bundle.Record) error {
		f.Add(i, record)
		return nil
	})
	f.Finish()
	return f.Events, err
}

// Add looks at record i.
func (f *Finder) Add(i int, record *bundle.Record) {
	if f.wanted[f.x.KindOf(i)] {
		f.teller.Add(i, record)
	}
}

// Finish adds what only the end shows, and puts all in order.
func (f *Finder) Finish() {
	f.teller.Finish()
	slices.SortStableFunc(f.Events, func(a, b game.Event) int { return a.Index - b.Index })
}
