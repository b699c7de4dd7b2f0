package liveimport

import (
	"brickshark/bundle"
	"brickshark/bundle/estimated"
	"brickshark/bundle/lego/pace"
)

// Times says where the records' times come from.
type Times bool

const (
	// Invented times are a millisecond apart, and never before their file's timestamp.
	Invented Times = false
	// Estimated times start at the first file's timestamp, and go on as package pace works out.
	Estimated Times = true
)

// timing replaces invented times with estimated ones. Inflating is most of an import's work, so it has no walk of its
// own: it learns from the first whole one, on which an export only surveys and does not look at times.
type timing struct {
	statement estimated.Statement // whole after that walk, and so before the metadata is written
	times     []int64             // nil until then

	estimator pace.Estimator
	invented  estimated.InventedClock
	start     int64
	archive   *archive
	datagram  uint64
}

func newTiming(isLinked bool) *timing {
	t := &timing{statement: estimated.State()}
	if isLinked {
		t.statement.LinkClock = &t.invented
	}
	return t
}

func (t *timing) beginWalk() {
	if t.times == nil {
		t.estimator, t.invented, t.archive = pace.Estimator{}, estimated.InventedClock{}, nil
	}
}

func (t *timing) endWalk() {
	if t.times == nil {
		t.times = t.estimator.Times()
	}
}

// take gets record i with its invented time.
func (t *timing) take(i int, record *bundle.Record, a *archive, datagram uint64) {
	if t.times != nil {
		record.Time = t.start + t.times[min(i, len(t.times)-1)] // a zip may change while it is read
		return
	}
	if i == 0 {
		t.start = record.Time
	}
	if a != t.archive {
		t.estimator.Connect()
		t.archive, t.datagram = a, datagram
	}
	t.invented.Note(i, record.Time-t.start)
	t.estimator.Add(record, max(datagram-t.datagram, 1)-1)
	t.datagram = datagram
}
