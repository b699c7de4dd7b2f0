package index

import (
	"errors"
	"sort"
	"sync"
	"sync/atomic"

	"brickshark/bundle"
	"brickshark/decode/lego/gamedata"
	"brickshark/viewer/game"
)

// TablesOf gives those of a *viewer.GameData without that being public API. Package viewer sets it.
var TablesOf func(gameData any) *gamedata.Tables

// Preview is what was known of the objects when records were decoded ahead of the index's end.
type Preview struct {
	x      *Index
	stages []stage
}

type stage struct {
	to    int
	holds func(object int32) bool
}

var errOvertaken = errors.New("the index is finished")

// FinishAhead is Finish for an index that has taken no step. With a second core, look meanwhile gets the first records
// in order, as many as it has time for, with an index that can only Decode and Describe. An error from progress cancels.
func (x *Index) FinishAhead(progress func(done float64) error, look func(early *Index, i int, record *bundle.Record)) (*Preview, error) {
	preview := &Preview{x: x}
	// Until the timeline is whole, a late record could move any other.
	for !x.timeline.Done() {
		if _, err := x.timeline.Extend(); err != nil {
			return nil, err
		}
		if err := progress(0); err != nil {
			return nil, err
		}
	}
	x.damage = x.timeline.Damage()
	var looking sync.WaitGroup
	var busy, finished atomic.Bool
	defer looking.Wait()
	defer finished.Store(true)
	timeline, from, hasCore := x.fork().timeline, 0, Cores() > 1
	for !x.Done() {
		if err := errors.Join(x.Step(), progress(x.Progress())); err != nil {
			return nil, err
		}
		// A stage is worth its copy of the objects only if it has more records than that.
		p := x.shown
		if !hasCore || p != x.building || !p.final || x.Len()-from < recordsPerStep+len(p.objects) || busy.Swap(true) {
			continue
		}
		early, first := x.fork(), from
		early.timeline, from = timeline, x.Len()
		var holds func(object int32) bool
		early.shown.decoder, holds = p.reading.Snapshot()
		preview.stages = append(preview.stages, stage{from, holds})
		looking.Go(func() {
			// After an error it stays busy. One of reading comes up again when the rest is read.
			busy.Store(nil != early.Each(first, early.Len(), func(i int, record *bundle.Record) error {
				if look(early, i, record); finished.Load() {
					return errOvertaken
				}
				return nil
			}))
		})
	}
	return preview, nil
}

// Holds reports whether a record that was looked at still decodes as it did.
func (p *Preview) Holds(i int) bool {
	object := p.x.shown.rows.At(i).object
	if object == game.None {
		return true
	}
	then := p.stages[sort.Search(len(p.stages), func(n int) bool { return i < p.stages[n].to })]
	return then.holds(object)
}
