package excerpt

import (
	"brickshark/bundle"
	"brickshark/viewer/index"
)

// LeadIn is how long before the range old records are put, in microseconds. A figure glides for at most this long, so
// with younger records left in place, what is under way at the start moves as it did.
const LeadIn = 1_000_000

// Part is a selection that is being exported.
type Part struct {
	*Selection
	Options
	Carried []int // the unselected records that it needs, in order
	Passes  int   // how many calls of Each and Scan to expect, for the progress; at first the two of scrubbing

	passesBegun int
}

// Each visits the records in the order and with the times of the export.
func (p *Part) Each(yield func(i int, record *bundle.Record) error) error {
	visit := func(i int, record *bundle.Record) error {
		if !p.ForClip {
			return yield(i, record)
		}
		numbered := *record
		numbered.Seq = uint32(i)
		return yield(i, &numbered)
	}
	var moved, inPlace []int
	for _, i := range p.Carried {
		if i >= p.To || p.Index.Time(i) < p.Start-LeadIn {
			moved = append(moved, i)
		} else {
			inPlace = append(inPlace, i)
		}
	}
	time := p.Start - LeadIn - int64(len(moved))
	err := EachOf(p.Index, moved, func(i int, record *bundle.Record) error {
		early := *record
		early.Time = time
		time++
		return visit(i, &early)
	})
	if err != nil {
		return err
	}
	from := p.From
	if len(inPlace) > 0 {
		from = min(from, inPlace[0])
	}
	return p.Scan(from, p.To, func(i int, record *bundle.Record) error {
		if len(inPlace) > 0 && inPlace[0] == i {
			inPlace = inPlace[1:]
		} else if !p.Has(i) {
			return nil
		}
		return visit(i, record)
	})
}

// EachOf visits some records. It reads those that lie close together in one go, since a browser is slow at small reads.
func EachOf(x *index.Index, sorted []int, visit func(i int, record *bundle.Record) error) error {
	const near = 4096
	for len(sorted) > 0 {
		last := 0
		for last+1 < len(sorted) && sorted[last+1]-sorted[last] < near {
			last++
		}
		err := x.Each(sorted[0], sorted[last]+1, func(i int, record *bundle.Record) error {
			if i != sorted[0] {
				return nil
			}
			sorted = sorted[1:]
			return visit(i, record)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Scan is Index.Each as one of the passes, with progress.
func (p *Part) Scan(from, to int, visit func(i int, record *bundle.Record) error) error {
	const recordsPerReport = 2048
	p.passesBegun++
	p.Passes = max(p.Passes, p.passesBegun)
	return p.Index.Each(from, to, func(i int, record *bundle.Record) error {
		if p.Progress != nil && (i-from)%recordsPerReport == 0 {
			ofPass := float64(i-from) / float64(to-from)
			if err := p.Progress((float64(p.passesBegun-1) + ofPass) / float64(p.Passes)); err != nil {
				return err
			}
		}
		return visit(i, record)
	})
}
