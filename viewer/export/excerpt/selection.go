package excerpt

import (
	"fmt"
	"slices"

	"brickshark/viewer/index"
)

// Selection is the records that a Choice names.
type Selection struct {
	Index      *index.Index
	Count      int
	Start, End int64  // times of the range, within the capture
	From, To   int    // all its records are from From up to but not including To
	Picked     []int  // Choice.Records, in order
	Owned      []bool // by record, if one character was chosen
}

// Select finds the records of a choice. It finishes the index first.
func Select(x *index.Index, choice Choice) (*Selection, error) {
	if err := x.Finish(); err != nil {
		return nil, err
	}
	s := &Selection{Index: x, Start: x.Start(), End: x.End(), Picked: slices.Compact(slices.Sorted(slices.Values(choice.Records)))}
	if choice.From != 0 {
		s.Start = max(s.Start, choice.From)
	}
	if choice.To != 0 {
		s.End = min(s.End, choice.To)
	}
	s.From, s.To = x.Search(s.Start), x.Len()
	if s.End < x.End() {
		s.To = x.Search(s.End + 1)
	}
	if n := len(s.Picked); n > 0 {
		if s.Picked[0] < 0 || s.Picked[n-1] >= x.Len() {
			return nil, fmt.Errorf("a chosen record is not among the capture's %d", x.Len())
		}
		s.From, s.To = max(s.From, s.Picked[0]), min(s.To, s.Picked[n-1]+1)
	}
	if s.From >= s.To {
		return nil, ErrEmpty
	}
	if len(s.Picked) > 0 {
		s.Start, s.End = x.Time(s.From), x.Time(s.To-1)
	}
	if s.To-s.From == x.Len() && len(s.Picked) == 0 && choice.Character == 0 {
		s.Count = x.Len()
		return s, nil
	}
	if choice.Character != 0 {
		var err error
		s.Owned, err = recordsOf(x, choice.Character)
		if err != nil {
			return nil, err
		}
	}
	for i := s.From; i < s.To; i++ {
		if s.Has(i) {
			s.Count++
		}
	}
	if s.Count == 0 {
		return nil, ErrEmpty
	}
	return s, nil
}

// Has reports whether record i is selected.
func (s *Selection) Has(i int) bool {
	if i < s.From || i >= s.To || !s.Allows(i) {
		return false
	}
	_, found := slices.BinarySearch(s.Picked, i)
	return found || len(s.Picked) == 0
}

// Allows reports whether record i may be in the export at all.
func (s *Selection) Allows(i int) bool { return s.Owned == nil || s.Owned[i] }

func recordsOf(x *index.Index, character int64) ([]bool, error) {
	if attributor, is := x.Game().(Attributor); is {
		return attributor.RecordsOf(x, character)
	}
	owned := make([]bool, x.Len())
	for i := range owned {
		player := x.PlayerOf(i)
		owned[i] = player != nil && player.Character == character
	}
	return owned, nil
}
