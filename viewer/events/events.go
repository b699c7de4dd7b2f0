// Package events tells what happened in a capture in plain words, each thing once however many connections saw it.
// It is not public API and may change.
package events

import (
	"slices"

	"brickshark/bundle"
	"brickshark/decode/sorting"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// Reporter is a game.Game with further tellers, which need the whole index.
type Reporter interface {
	Tellers(x *index.Index, story *game.Story) []game.Teller
}

// Finder collects the events of a finished index, a record at a time.
type Finder struct {
	*game.Story
	x       *index.Index
	tellers []game.Teller
	wanting [][]game.Teller // by the index's kind
}

// NewFinder wants every record given to Add in order, and then Finish.
func NewFinder(x *index.Index) *Finder {
	f := &Finder{Story: game.NewStory(x), x: x}
	if narrator, is := x.Reading().(game.Narrator); is {
		f.tellers = append(f.tellers, narrator.Teller(x, f.Story))
	}
	if reporter, is := x.Game().(Reporter); is {
		f.tellers = append(f.tellers, reporter.Tellers(x, f.Story)...)
	}
	for _, kind := range x.Kinds() {
		indifferent := func(teller game.Teller) bool { return kind.Gap || !teller.Wants(kind.ID) }
		f.wanting = append(f.wanting, slices.DeleteFunc(slices.Clone(f.tellers), indifferent))
	}
	return f
}

// Find lists a whole capture's events in order.
func Find(x *index.Index) ([]game.Event, error) {
	story, err := Tell(x)
	return story.Events, err
}

// Tell is Find, with what could not be told.
func Tell(x *index.Index) (*game.Story, error) {
	f := NewFinder(x)
	err := x.Scan(nil, func(i int, record *bundle.Record) error {
		f.Add(i, record)
		return nil
	})
	f.Finish()
	return f.Story, err
}

// Add looks at record i.
func (f *Finder) Add(i int, record *bundle.Record) {
	for _, teller := range f.wanting[f.x.KindOf(i)] {
		teller.Add(i, record)
	}
}

// Finish adds what only the end shows, and puts all in order.
func (f *Finder) Finish() {
	for _, teller := range f.tellers {
		teller.Finish()
	}
	if f.x.SceneClip() != nil {
		f.Events = append(f.Events, sceneEvents(f.x)...)
	}
	names := namesIn(f.x)
	for n := range f.Events {
		if event := &f.Events[n]; event.Players == nil {
			event.Players = names.in(event.Text)
		}
	}
	sorting.SortStableFunc(f.Events, func(a, b game.Event) int { return a.Index - b.Index })
}
