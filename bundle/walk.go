package bundle

import (
	"cmp"
	"slices"
)

// At reads record i. The caller may keep its Data.
func (t *Timeline) At(i int) (Record, error) {
	var record Record
	e := t.entries.At(i)
	stored, err := t.reader.cache.fetch(e.offset, e.size())
	if err == nil {
		e.parse(stored, &record)
	}
	return record, err
}

// Each calls visit for the records from index from up to but not including to, and stops at the first error.
// It is much faster than At. A record and its Data are valid only during the call, whatever else is read meanwhile.
func (t *Timeline) Each(from, to int, visit func(i int, record *Record) error) error {
	cache := t.reader.idleCache()
	cache.inWalk = true
	defer func() { cache.inWalk = false }()
	var record Record
	for from < to {
		end, scattered := t.batch(cache, from, to)
		if scattered {
			if err := t.gather(cache, from, end); err != nil {
				return err
			}
		}
		for gathered := cache.arena; from < end; from++ {
			e := t.entries.At(from)
			if scattered {
				e.parse(gathered[:e.size()], &record)
				gathered = gathered[e.size():]
			} else {
				stored := cache.front(e.offset, e.size())
				if stored == nil {
					var err error
					if stored, err = cache.view(e.offset, e.size()); err != nil {
						return err
					}
				}
				e.parse(stored, &record)
			}
			if err := visit(from, &record); err != nil {
				return err
			}
		}
	}
	return nil
}

// batch finds the end of the next few megabytes of records, and whether they lie too far apart for the cache.
func (t *Timeline) batch(cache *blockCache, from, to int) (end int, scattered bool) {
	low, high, size := t.entries.At(from).offset, int64(0), 0
	for end = from; end < to && size < 2*blockSize; end++ {
		e := t.entries.At(end)
		low, high, size = min(low, e.offset), max(high, e.offset), size+e.size()
	}
	cache.spared = min(cache.spared, max(cachedBlocks-3-int((high-low)/blockSize), 0))
	return end, high-low > blockSize*(cachedBlocks-2)
}

// gather copies records into the arena in time order while reading in file order, so no block is read twice.
func (t *Timeline) gather(cache *blockCache, from, to int) error {
	type move struct {
		*entry
		to int
	}
	moves, size := make([]move, 0, to-from), 0
	for i := from; i < to; i++ {
		moves = append(moves, move{t.entries.At(i), size})
		size += t.entries.At(i).size()
	}
	slices.SortFunc(moves, func(a, b move) int { return cmp.Compare(a.offset, b.offset) })
	cache.arena = slices.Grow(cache.arena[:0], size)[:size]
	for _, m := range moves {
		stored, err := cache.view(m.offset, m.size())
		if err != nil {
			return err
		}
		copy(cache.arena[m.to:], stored)
	}
	return nil
}

// Fork gives a timeline of the same records with a cache of its own, which another goroutine can read. Neither may be
// extended while the fork is in use.
func (t *Timeline) Fork() *Timeline {
	fork, reader := *t, *t.reader
	reader.cache = &blockCache{file: reader.cache.file, size: reader.cache.size, spared: cachedBlocks - 3}
	fork.reader = &reader
	return &fork
}
