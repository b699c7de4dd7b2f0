package index

import (
	"context"
	"errors"
	"io"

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

// ListAll lists the remaining records, unless ctx ends first. progress may be nil.
func (x *Index) ListAll(ctx context.Context, progress func(done float64)) error {
	for !x.AllListed() {
		if err := errors.Join(ctx.Err(), x.List()); err != nil {
			return err
		}
		if progress != nil {
			progress(x.timeline.Progress())
		}
	}
	return nil
}

// Grow takes a longer file that starts as the old one did; Step then indexes what is new. The index must be Done.
func (x *Index) Grow(file io.ReaderAt, size int64) {
	x.timeline.Grow(file, size)
	// A guess that was final only because the file ended is open again.
	_, x.shown.final = x.shown.review(false)
}
