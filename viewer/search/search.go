package search

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"brickshark/viewer/filter"
	"brickshark/viewer/index"
)

// Role is why a record is shown.
type Role uint8

// The roles.
const (
	Hidden Role = iota
	Nearby
	Hit
)

// Around is how many records to show with each hit.
type Around struct {
	Before, After int
	// AnyConnection counts all records. Otherwise only those of the hit's connection count, and show.
	AnyConnection bool
}

// Lane numbers the run of records that i is counted in.
func (a Around) Lane(x *index.Index, i int) int {
	if a.AnyConnection {
		return 0
	}
	return x.Connection(i)
}

// Roles gives each record's role, and counts the hits. It works on that many cores.
func Roles(x *index.Index, f *filter.Filter, around Around, cores int) (roles []Role, hits int, err error) {
	roles = make([]Role, x.Len())
	err = x.Spread(0, cores, func(own *index.Index) func(*index.Share) error {
		matcher := f.On(own)
		return func(share *index.Share) error {
			return matcher.Select(share.From, share.To, func(i int) { roles[i] = Hit })
		}
	})
	if err != nil {
		return nil, 0, err
	}
	for _, role := range roles {
		if role == Hit {
			hits++
		}
	}
	spread := func(records func(func(int, Role) bool), reach int) {
		if reach == 0 || hits == 0 {
			return
		}
		left := map[int]int{}
		for i, role := range records {
			if lane := around.Lane(x, i); role == Hit {
				left[lane] = reach
			} else if left[lane] > 0 {
				roles[i], left[lane] = Nearby, left[lane]-1
			}
		}
	}
	spread(slices.All(roles), around.After)
	spread(slices.Backward(roles), around.Before)
	return roles, hits, nil
}

var errHit = errors.New("there is a hit")

// Any reports whether there is a hit, and stops looking soon after the first.
func Any(x *index.Index, f *filter.Filter, cores int) (found bool, err error) {
	err = x.Spread(0, cores, func(own *index.Index) func(*index.Share) error {
		matcher := f.On(own)
		return func(share *index.Share) (hit error) {
			err := matcher.Select(share.From, share.To, func(int) { hit = errHit })
			return cmp.Or(err, hit)
		}
	})
	if errors.Is(err, errHit) {
		return true, nil
	}
	return false, err
}

// A source that is not yet first in line may get this far ahead with its output, and then waits.
const (
	chunkSize   = 64 << 10
	chunksAhead = 64
)

type turn struct {
	source int
	chunks chan []byte
	err    error // set before chunks is closed
	stop   <-chan struct{}
}

func (t *turn) Write(chunk []byte) (int, error) {
	select {
	case t.chunks <- slices.Clone(chunk):
		return len(chunk), nil
	case <-t.stop:
		return 0, context.Canceled
	}
}

// InOrder works on count sources, jobs at a time, and passes on what each wrote as if they had taken turns. done hears
// of each in order, after its output. Only a failure to write stops the rest.
func InOrder(out io.Writer, count, jobs int, work func(source int, out io.Writer) error, done func(source int, err error)) error {
	stop := make(chan struct{})
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(stop)
	// More turns wait than work, so that one slow source does not idle the other jobs.
	const waitingPerJob = 4
	jobs = min(jobs, count)
	queue := make(chan *turn, waitingPerJob*jobs)
	defer close(queue)
	for range jobs {
		workers.Go(func() {
			for t := range queue {
				select {
				case <-stop:
					return
				default:
				}
				buffered := bufio.NewWriterSize(t, chunkSize)
				t.err = errors.Join(work(t.source, buffered), buffered.Flush())
				close(t.chunks)
			}
		})
	}
	var line []*turn
	for next := 0; next < count || len(line) > 0; line = line[1:] {
		for ; next < count && len(line) < cap(queue); next++ {
			line = append(line, &turn{source: next, chunks: make(chan []byte, chunksAhead), stop: stop})
			queue <- line[len(line)-1]
		}
		for chunk := range line[0].chunks {
			if _, err := out.Write(chunk); err != nil {
				return err
			}
		}
		done(line[0].source, line[0].err)
	}
	return nil
}
