package index

import (
	"context"
	"io"

	"brickshark/bundle"
	"brickshark/viewer/game"
)

// Build is Open and then all the steps, unless ctx ends first. progress may be nil.
func Build(ctx context.Context, file io.ReaderAt, size int64, games *game.Set, data []game.Data, progress func(done float64)) (*Index, error) {
	x, err := Open(file, size, games, data...)
	if err != nil {
		return nil, err
	}
	for !x.Done() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := x.Step(); err != nil {
			return nil, err
		}
		if progress != nil {
			progress(x.Progress())
		}
	}
	return x, nil
}

// Finish takes the remaining steps.
func (x *Index) Finish() error {
	for !x.Done() {
		if err := x.Step(); err != nil {
			return err
		}
	}
	return nil
}

// Subject numbers the object and the scene's actor that record i places or changes. Either may be game.None.
func (x *Index) Subject(i int) (object, actor int32) {
	r := x.shown.rows.At(i)
	return r.object, r.actor
}

// Scan is Each over all records, with progress from 0 to 1. progress may be nil; an error from it cancels.
func (x *Index) Scan(progress func(done float64) error, visit func(i int, record *bundle.Record) error) error {
	return x.Each(0, x.Len(), func(i int, record *bundle.Record) error {
		if progress != nil && i%256 == 0 {
			if err := progress(float64(i) / float64(x.Len())); err != nil {
				return err
			}
		}
		return visit(i, record)
	})
}
