package bundle

import (
	"io"
	"slices"
	"sort"

	"brickshark/bundle/column"
)

// Timeline puts a bundle's records in time order: a stable sort by time, source and sequence number. It keeps
// 24 bytes a record, and the packets stay in the file. A record whose time is far from that of its neighbours in the
// file gets a neighbour's time; see Damage. It is not safe for concurrent use.
type Timeline struct {
	reader   *Reader
	entries  column.Of[entry]
	windows  *windowCache
	waiting  []entry // read, but not yet merged into entries
	earliest entry   // of those
	spare    []entry // for sorting
	done     bool
	floor    int64 // once the file has grown, no record is placed before this time
	grown    bool

	read      int                   // records so far
	recent    [neighbourCount]entry // the last of them in the file, as a ring
	stepsBack uint8                 // a bit for each of those, the latest lowest: whether it stepped back from the one before
	around    neighbourhood         // reused
	damaged   []damagedEntry
	holesSeen int
}

type entry struct {
	time   int64
	offset int64
	seq    uint32
	packed uint32 // source in the top byte, below it strayBit and the stored size
}

// strayBit says that the entry's time stands in for the record's own.
const strayBit = 1 << 23

func (e *entry) size() int { return int(e.packed & (strayBit - 1)) }

func (e *entry) parse(stored []byte, into *Record) {
	into.parse(stored)
	if e.packed&strayBit != 0 {
		into.Time = e.time
	}
}

func (e *entry) before(other *entry) bool {
	if e.time != other.time {
		return e.time < other.time
	}
	return e.winsTie(other)
}

func (e *entry) winsTie(other *entry) bool {
	switch {
	case e.packed>>24 != other.packed>>24:
		return e.packed>>24 < other.packed>>24
	case e.seq != other.seq:
		return e.seq < other.seq
	}
	return e.offset < other.offset
}

// NewTimeline returns an empty timeline, which Extend fills with the records that reader has not yet returned.
func NewTimeline(reader *Reader) *Timeline {
	return &Timeline{reader: reader, windows: &windowCache{}, holesSeen: len(reader.holes)}
}

// Len is the number of records so far.
func (t *Timeline) Len() int { return t.entries.Len() }

// Done reports whether every record is on the timeline.
func (t *Timeline) Done() bool { return t.done }

// Progress is the share of the file read so far, from 0 to 1.
func (t *Timeline) Progress() float64 { return float64(t.reader.offset) / float64(t.reader.cache.size) }

// Time is the time of record i, in Unix microseconds.
func (t *Timeline) Time(i int) int64 { return t.entries.At(i).time }

// Search returns the number of records before a time.
func (t *Timeline) Search(time int64) int {
	return sort.Search(t.Len(), func(i int) bool { return t.Time(i) >= time })
}

// Extend reads the next few megabytes. It returns how many records at the start kept their place: a record
// that is late in the file moves those that follow it in time.
func (t *Timeline) Extend() (kept int, err error) {
	t.reader.idleCache()
	for stop := t.reader.offset + blockSize; t.reader.offset < stop && !t.done; {
		stored, err := t.reader.nextStored()
		if err == nil {
			err = t.enter(stored)
		}
		t.done = err == io.EOF
		if err != nil && !t.done {
			return t.Len(), err
		}
	}
	return t.merge(), nil
}

// enter takes the record just read. After an error, the reader will give it again.
func (t *Timeline) enter(stored []byte) (err error) {
	e := entry{
		time: int64(le.Uint64(stored)), offset: t.reader.last.offset, seq: le.Uint32(stored[8:]),
		packed: uint32(stored[13])<<24 | uint32(len(stored)),
	}
	var found []Damage
	if t.mayBeStray(&e) || !t.reader.last.usual || t.holesSeen < len(t.reader.holes) {
		if found, err = t.inspect(&e); err != nil {
			t.reader.offset = e.offset
			return err
		}
	}
	t.remember(&e)
	if t.grown {
		e.time = max(e.time, t.floor)
	}
	if len(t.waiting) == 0 || e.before(&t.earliest) {
		t.earliest = e
	}
	t.waiting = append(t.waiting, e)
	for _, damage := range found {
		t.damaged = append(t.damaged, damagedEntry{e, damage})
	}
	return nil
}

// Grow goes on in a longer file that starts as the old one did, such as a capture still being written. The timeline
// must be Done. Its records keep their places, so a new one that is older than the last counts as just after it.
func (t *Timeline) Grow(file io.ReaderAt, size int64) {
	if t.Len() > 0 {
		t.grown, t.floor = true, t.Time(t.Len()-1)+1
	}
	t.done, t.reader.truncation = false, nil
	t.reader.idleCache().grow(file, size)
}

func (t *Timeline) merge() (kept int) {
	old := t.Len()
	if len(t.waiting) == 0 {
		return old
	}
	kept = sort.Search(old, func(i int) bool { return t.earliest.before(t.entries.At(i)) })
	// Moving a long tail for a few records again and again would take quadratic time on a shuffled file.
	if !t.done && len(t.waiting)*4 < old-kept {
		return old
	}
	t.windows.forgetFrom(kept)
	t.spare = slices.Grow(t.spare[:0], len(t.waiting))
	sorted := sortRuns(t.waiting, t.spare)
	t.entries.Grow(len(sorted))
	for from, to := old-1, t.Len()-1; len(sorted) > 0; to-- {
		if last := &sorted[len(sorted)-1]; from >= kept && last.before(t.entries.At(from)) {
			*t.entries.At(to) = *t.entries.At(from)
			from--
		} else {
			*t.entries.At(to), sorted = *last, sorted[:len(sorted)-1]
		}
	}
	t.waiting = t.waiting[:0]
	if t.done {
		t.waiting, t.spare = nil, nil
	}
	return kept
}

// sortRuns merges the stretches that are already in order, and of those only the parts that overlap. Servers hand in
// sorted batches, which overlap only with their neighbours. spare must have room for all entries.
func sortRuns(entries, spare []entry) []entry {
	ends := []int{0}
	for i := 1; i <= len(entries); i++ {
		if i == len(entries) || entries[i].before(&entries[i-1]) {
			ends = append(ends, i)
		}
	}
	last := len(ends) - 1
	for width := 1; width < last; width *= 2 {
		for run := 0; run+width < last; run += 2 * width {
			mergeRuns(entries[ends[run]:ends[min(run+2*width, last)]], ends[run+width]-ends[run], spare)
		}
	}
	return entries
}

func mergeRuns(both []entry, middle int, spare []entry) {
	to := sort.Search(middle, func(i int) bool { return both[middle].before(&both[i]) })
	left := append(spare[:0], both[to:middle]...)
	for l, r := 0, middle; l < len(left); to++ {
		if r < len(both) && both[r].before(&left[l]) {
			both[to] = both[r]
			r++
		} else {
			both[to] = left[l]
			l++
		}
	}
}
