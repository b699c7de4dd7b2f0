package index

import (
	"runtime"
	"sync"
)

// Cores is how many to spread work over. Each costs a block cache.
func Cores() int { return min(runtime.GOMAXPROCS(0), 8) }

// fork shares what the index knows, and has its own means of reading and decoding.
func (x *Index) fork() *Index {
	fork, p := *x, *x.shown
	p.decoder = p.reading.Fork()
	fork.shown, fork.building = &p, &p
	fork.timeline = x.timeline.Fork()
	return &fork
}

// A share ends at whichever it reaches first.
const (
	shareRecords = 2048
	shareBytes   = 256 << 10
)

// Share is a run of records that one goroutine works on.
type Share struct {
	From, To int

	earlier chan error // gets the outcome of all the shares before it; nil once that is in err
	err     error
}

// Await waits for all earlier shares to end, and returns their error. If there is none, the caller has its turn: until
// it returns, it alone may touch what the workers have in common, such as their output.
func (s *Share) Await() error {
	if s.earlier != nil {
		s.err, s.earlier = <-s.earlier, nil
	}
	return s.err
}

// Spread works through the records from index from on, on that many cores, and stops at the first error in their
// order. Each goroutine gets a worker, which may ask its own index anything but must not Step it. The index must be Done.
func (x *Index) Spread(from, cores int, newWorker func(own *Index) func(*Share) error) (err error) {
	if cores <= 1 || x.shareEnd(from) == x.Len() {
		for work := newWorker(x); from < x.Len() && err == nil; {
			share := Share{From: from, To: x.shareEnd(from)}
			from, err = share.To, work(&share)
		}
		return err
	}
	var dealing sync.Mutex
	last := make(chan error, 1)
	last <- nil
	deal := func() (share *Share, outcome chan error) {
		dealing.Lock()
		defer dealing.Unlock()
		if from == x.Len() {
			return nil, nil
		}
		share = &Share{From: from, To: x.shareEnd(from), earlier: last}
		from, last = share.To, make(chan error, 1)
		return share, last
	}
	// With one to spare, no core idles while a worker awaits its turn.
	crew := make([]func(*Share) error, cores+1)
	for n := range crew {
		crew[n] = newWorker(x.fork())
	}
	var workers sync.WaitGroup
	for _, work := range crew {
		workers.Go(func() {
			for share, outcome := deal(); share != nil; share, outcome = deal() {
				if err := work(share); share.Await() == nil {
					share.err = err
				}
				outcome <- share.err
				if share.err != nil {
					return
				}
			}
		})
	}
	workers.Wait()
	return <-last
}

func (x *Index) shareEnd(from int) (to int) {
	for size, last := 0, min(x.Len(), from+shareRecords); from < last && size < shareBytes; from++ {
		_, bytes := x.Stored(from)
		size += bytes
	}
	return from
}
