package bundle

import (
	"math/bits"
	"slices"
)

// A damaged time breaks no length, so only the records around it in the file can show it. Files are not quite in time
// order, and the limits below leave room for all the disorder that servers cause. They are in microseconds.
const (
	// One connection's records are in order, but for small corrections of the clock.
	connectionDisorder = 1e6
	// Servers hand in their records in batches, which overlap.
	batchDisorder = 10e6
	// A capture of an account adds up to a minute of packets from before its owner was known.
	backlogDisorder = 60e6 + batchDisorder

	// The first and last records have neighbours on one side only, and may be followed or preceded by a true pause.
	longestOpeningPause = 3600e6
	longestClosingPause = 24 * 3600e6
	longestPause        = 366 * 24 * 3600e6 // between different connections
)

const (
	neighbourCount = 8 // how many records are looked at on each side
	mostStepsBack  = 2 // among them, or else the file is shuffled
)

func stepsBack(earlier, later int64) bool { return later < earlier-batchDisorder }

func (t *Timeline) latest() *entry { return &t.recent[(t.read+neighbourCount-1)%neighbourCount] }

// remember makes a record a neighbour of those to come.
func (t *Timeline) remember(e *entry) {
	t.stepsBack <<= 1
	if t.read > 0 && stepsBack(t.latest().time, e.time) {
		t.stepsBack |= 1
	}
	t.recent[t.read%neighbourCount] = *e
	t.read++
}

// mayBeStray spares nearly all records a look at their neighbourhood. It is false only where isStray would be.
func (t *Timeline) mayBeStray(e *entry) bool {
	const betweenRecent = 1<<(neighbourCount-1) - 1
	previous, limit := t.latest(), int64(backlogDisorder-batchDisorder)
	if previous.seq+1 == e.seq {
		limit = connectionDisorder
	}
	jumps := e.time > previous.time+limit || e.time < previous.time-limit
	return t.read == 0 || jumps && bits.OnesCount8(t.stepsBack&betweenRecent) <= mostStepsBack
}

// neighbour is what a header says of when and where its record was seen.
type neighbour struct {
	time    int64
	seq     uint32
	server  [9]byte  // source, zone, instance and clone
	other   [12]byte // peer and account
	isUsual bool
}

func neighbourOf(header []byte) neighbour {
	n := neighbour{time: int64(le.Uint64(header)), seq: le.Uint32(header[8:]), other: [12]byte(header[16:])}
	n.server[0], n.isUsual = header[13], hasUsualValues(header)
	copy(n.server[1:], header[36:])
	return n
}

// leadsTo reports whether next is the very next record of the same connection.
func (n neighbour) leadsTo(next neighbour) bool {
	return n.server == next.server && n.other == next.other && n.seq+1 == next.seq
}

// neighbourhood is a record, and those around it in file order.
type neighbourhood struct {
	self          neighbour
	before, after []neighbour
}

// neighbourhood is valid until the next call.
func (t *Timeline) neighbourhood(e *entry) (around *neighbourhood, err error) {
	cache, around := t.reader.cache, &t.around
	around.before, around.after = around.before[:0], around.after[:0]
	for n := max(t.read-neighbourCount, 0); n < t.read; n++ {
		earlier := &t.recent[n%neighbourCount]
		header, err := cache.view(earlier.offset, headerSize)
		if err != nil {
			return around, err
		}
		placed := neighbourOf(header)
		placed.time = earlier.time
		around.before = append(around.before, placed)
	}
	for offset := e.offset; len(around.after) < neighbourCount && offset+headerSize <= cache.size; {
		header, err := cache.view(offset, headerSize)
		switch {
		case err != nil:
			return around, err
		case offset == e.offset:
			around.self = neighbourOf(header)
		case !isUsual(header):
			return around, nil
		default:
			around.after = append(around.after, neighbourOf(header))
		}
		offset += headerSize + int64(storedLength(header))
	}
	return around, nil
}

func (n *neighbourhood) previous() neighbour { return n.before[len(n.before)-1] }

// following is when the next records are. As a median, it holds even if some of them are damaged too.
func (n *neighbourhood) following() int64 {
	times := make([]int64, 0, neighbourCount)
	for i := range n.after {
		times = append(times, n.after[i].time)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

// isStray reports whether the record's time is far from those of neighbours that agree with each other.
func (n *neighbourhood) isStray() bool {
	switch {
	case !n.isOrderly():
		return false
	case len(n.before) == 0:
		pause := limitBetween(n.self, n.after[0], longestOpeningPause, longestPause)
		return n.self.time < n.following()-pause || n.self.time > n.following()+longestOpeningPause
	case len(n.after) == 0:
		pause := limitBetween(n.previous(), n.self, longestClosingPause, longestPause)
		return n.self.time > n.previous().time+pause || n.self.time < n.previous().time-longestOpeningPause
	}
	previous, next, following := n.previous(), n.after[0], n.following()
	if stepsBack(previous.time, following) {
		return false // the file itself goes back in time here
	}
	if previous.leadsTo(n.self) && n.self.leadsTo(next) && previous.time <= next.time && next.time <= following {
		return n.self.time < previous.time-connectionDisorder || n.self.time > next.time+connectionDisorder
	}
	return n.self.time < previous.time-backlogDisorder || n.self.time > following+backlogDisorder
}

func limitBetween(first, second neighbour, onOneConnection, otherwise int64) int64 {
	if first.leadsTo(second) {
		return onOneConnection
	}
	return otherwise
}

// isOrderly is false where there are too few neighbours to judge by, or where the file is shuffled.
func (n *neighbourhood) isOrderly() bool {
	const fewest = 4
	all, count := make([]neighbour, 0, 2*neighbourCount), 0
	all = append(append(all, n.before...), n.after...)
	for i := 1; i < len(all); i++ {
		if stepsBack(all[i-1].time, all[i].time) {
			count++
		}
	}
	return len(all) >= fewest && count <= mostStepsBack
}

// likelyTime is the time of a neighbour, if possible one that the same server recorded.
func (n *neighbourhood) likelyTime() int64 {
	if len(n.before) > 0 && (len(n.after) == 0 || n.previous().server == n.self.server || n.after[0].server != n.self.server) {
		return n.previous().time
	}
	if next := n.after[0].time; next >= n.following()-longestOpeningPause && next <= n.following() {
		return next
	}
	return n.following()
}

// isOdd reports whether the record alone has an unusual header. A run of them is taken for another program's writing.
func (n *neighbourhood) isOdd() bool {
	return !n.self.isUsual && len(n.before) > 0 && n.previous().isUsual && len(n.after) > 0
}
