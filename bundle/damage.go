package bundle

import (
	"slices"
	"sort"

	"brickshark/decode/sorting"
)

// DamageKind says what is wrong at a record.
type DamageKind uint8

// The kinds of damage.
const (
	AfterHole DamageKind = iota + 1 // bytes before it in the file were passed over
	StrayTime                       // its time is far from its neighbours', so the timeline gives it a neighbour's
	OddHeader                       // unlike its neighbours', its header has values that no server writes
)

// Damage is something wrong with the file at one record of a timeline.
type Damage struct {
	Index      int
	Kind       DamageKind
	Hole       Hole  // for AfterHole
	Lost       int64 // for AfterHole: microseconds between the records on its two sides, or 0 if that is unknown
	StoredTime int64 // for StrayTime
}

type damagedEntry struct {
	entry
	Damage
}

// Damage lists what has been found so far, in the order of the records.
func (t *Timeline) Damage() []Damage {
	var found []Damage
	for _, damaged := range t.damaged {
		i := sort.Search(t.Len(), func(i int) bool { return !t.entries.At(i).before(&damaged.entry) })
		if i < t.Len() && t.entries.At(i).offset == damaged.offset {
			damaged.Index = i
			found = append(found, damaged.Damage)
		}
	}
	sorting.SortStableFunc(found, func(a, b Damage) int { return a.Index - b.Index })
	return found
}

// inspect looks at the record just read beside its neighbours in the file. It may correct the entry's time.
func (t *Timeline) inspect(e *entry) (found []Damage, err error) {
	around, err := t.neighbourhood(e)
	if err != nil {
		return nil, err
	}
	if around.isStray() {
		found = append(found, Damage{Kind: StrayTime, StoredTime: e.time})
		e.time = around.likelyTime()
		e.packed |= strayBit
	}
	if around.isOdd() {
		found = append(found, Damage{Kind: OddHeader})
	}
	if t.holesSeen < len(t.reader.holes) {
		damage := Damage{Kind: AfterHole, Hole: t.reader.holes[t.holesSeen]}
		if len(around.before) > 0 {
			damage.Lost = max(e.time-around.previous().time, 0)
		}
		found = slices.Insert(found, 0, damage)
		t.holesSeen++
	}
	return found, nil
}
