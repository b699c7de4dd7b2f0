package rules

import (
	"bytes"
	"cmp"
	"errors"

	"brickshark/bundle"
	"brickshark/bundle/column"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// reading is what a record shows by itself, so any goroutine can work it out.
type reading struct{ exact, reencoded, needsDatabase bool }

// readAlone decodes a record and encodes it again.
func readAlone(x *index.Index, i int, record *bundle.Record) (r reading) {
	if record.IsGap() {
		return r
	}
	decoded, status := x.Decode(i, record)
	if r.exact = status == wire.Exact; r.exact {
		again, _, err := wire.Encode(decoded)
		r.reencoded = err == nil && bytes.Equal(again, record.Data)
	} else {
		description := x.Describe(i, record)
		r.needsDatabase = description.Cause == wire.NeedsDatabase
		description.Root.Release()
	}
	return r
}

var errFound = errors.New("an error was found")

// Check checks a whole capture, or if strict up to its first error. progress may be nil.
func Check(x *index.Index, strict bool, progress func(done float64)) (*Checker, error) {
	return (&Ahead{x: x}).Check(strict, progress)
}

// Ahead is the part of a check that was done while the capture was being indexed.
type Ahead struct {
	x        *index.Index
	preview  *index.Preview
	readings column.Of[reading] // of the first records
}

// ReadAhead finishes an index that has taken no step. An error from progress cancels.
func ReadAhead(x *index.Index, progress func(done float64) error) (a *Ahead, err error) {
	a = &Ahead{x: x}
	a.preview, err = x.FinishAhead(progress, func(early *index.Index, i int, record *bundle.Record) {
		a.readings.Append(readAlone(early, i, record))
	})
	return a, err
}

func (a *Ahead) read(x *index.Index, i int, record *bundle.Record) reading {
	if i < a.readings.Len() && a.preview.Holds(i) {
		return *a.readings.At(i)
	}
	return readAlone(x, i, record)
}

// Check reads the other packets on all cores, and gives all to the rules in order.
func (a *Ahead) Check(strict bool, progress func(done float64)) (*Checker, error) {
	x := a.x
	k := NewChecker(x)
	err := x.Spread(0, index.Cores(), func(own *index.Index) func(*index.Share) error {
		var readings []reading
		return func(share *index.Share) error {
			readings = readings[:0]
			err := own.Each(share.From, share.To, func(i int, record *bundle.Record) error {
				readings = append(readings, a.read(own, i, record))
				return nil
			})
			if err = cmp.Or(err, share.Await()); err != nil {
				return err
			}
			if progress != nil {
				progress(float64(share.From) / float64(x.Len()))
			}
			return own.Each(share.From, share.To, func(i int, record *bundle.Record) error {
				if k.judge(i, record, readings[i-share.From]); strict && k.Failed {
					return errFound
				}
				return nil
			})
		}
	})
	if errors.Is(err, errFound) {
		k.settle()
		return k, nil
	}
	k.Finish()
	return k, err
}
