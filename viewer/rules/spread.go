package rules

import (
	"bytes"
	"cmp"
	"errors"

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// readback is what a record shows by itself, so any goroutine can work it out.
type readback struct {
	exact, reencoded, needsDatabase bool
	oddity                          *wire.Oddity
}

// readAlone decodes a record and encodes it again.
func readAlone(x *index.Index, i int, record *bundle.Record) (r readback) {
	if record.IsGap() {
		return r
	}
	decoded, status := x.Decode(i, record)
	r.exact = status == wire.Exact
	if r.exact {
		packet := record.Data
		if unpacker, is := x.Game().(game.Unpacker); is {
			packet = unpacker.Unpack(packet)
		}
		again, oddity, err := wire.EncodeChecked(decoded)
		r.reencoded, r.oddity = err == nil && bytes.Equal(again, packet), oddity
	} else {
		description := x.Describe(i, record)
		r.needsDatabase = description.Cause == wire.NeedsDatabase
		description.Root.Release()
	}
	return r
}

var errFound = errors.New("an error was found")

// Check checks a whole capture, or if strict up to its first error. It reads the packets on all cores, and gives them
// to the rules in order. progress may be nil.
func Check(x *index.Index, strict bool, progress func(done float64)) (*Checker, error) {
	k := NewChecker(x)
	err := x.Spread(0, index.Cores(), func(own *index.Index) func(*index.Share) error {
		var readbacks []readback
		return func(share *index.Share) error {
			readbacks = readbacks[:0]
			err := own.Each(share.From, share.To, func(i int, record *bundle.Record) error {
				readbacks = append(readbacks, readAlone(own, i, record))
				return nil
			})
			if err = cmp.Or(err, share.Await()); err != nil {
				return err
			}
			if progress != nil {
				progress(float64(share.From) / float64(x.Len()))
			}
			return own.Each(share.From, share.To, func(i int, record *bundle.Record) error {
				k.judge(i, record, readbacks[i-share.From])
				if strict && k.Failed {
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
