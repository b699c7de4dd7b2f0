package page

import (
	"errors"
	"time"

	"brickshark/bundle"
)

// scan reads every record of a finished capture in order, as Index.Scan does, but one slice for each request.
type scan struct {
	next int
	done bool
}

type scanner interface {
	Add(i int, record *bundle.Record)
	Finish()
}

var errSliceOver = errors.New("the slice is over")

func (s *scan) advance(c *capture, with scanner) error {
	if s.done {
		return nil
	}
	start := time.Now()
	err := c.Each(s.next, c.Len(), func(i int, record *bundle.Record) error {
		with.Add(i, record)
		s.next = i + 1
		if s.next%256 == 0 && time.Since(start) > sliceTime {
			return errSliceOver
		}
		return nil
	})
	if errors.Is(err, errSliceOver) {
		return nil
	}
	s.done = err == nil
	if s.done {
		with.Finish()
	}
	return err
}

// Listing is a part of what a scan found. It is empty until the scan is done.
type Listing[Item any] struct {
	Done     bool    `json:"done"`
	Progress float64 `json:"progress"`
	Total    int     `json:"total"`
	Items    []Item  `json:"items"`
}

type listingRequest struct{ From, Count int }

func unfinished[Item any](c *capture, s *scan) Listing[Item] {
	return Listing[Item]{Progress: float64(s.next) / float64(max(c.Len(), 1)), Items: []Item{}}
}

func listing[Item any](all []Item, request listingRequest) Listing[Item] {
	rest := all[max(0, min(request.From, len(all))):]
	return Listing[Item]{true, 1, len(all), append([]Item{}, rest[:max(0, min(request.Count, len(rest)))]...)}
}
