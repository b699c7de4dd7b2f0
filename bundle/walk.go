package bundle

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
	if from == 0 {
		cache.furthest = 0 // another pass is no reason to keep more blocks
	}
	var record Record
	for from < to {
		end, gathered, err := t.batch(cache, from, to)
		if err != nil {
			return err
		}
		for ; from < end; from++ {
			e := t.entries.At(from)
			var stored []byte
			if gathered != nil {
				stored = gathered.stored(from)
			} else if stored = cache.front(e.offset, e.size()); stored == nil {
				if stored, err = cache.view(e.offset, e.size()); err != nil {
					return err
				}
			}
			e.parse(stored, &record)
			if err := visit(from, &record); err != nil {
				return err
			}
		}
	}
	return nil
}

// batch finds the end of the next few megabytes of records. If they lie too far apart for the cache, it gives a window
// that has them.
func (t *Timeline) batch(cache *blockCache, from, to int) (end int, gathered *window, err error) {
	if w := t.windows.holding(from); w != nil {
		return min(to, w.to), w, nil
	}
	const fewest = 8 // to tell by, even if fewer are asked for
	low, high, size := t.entries.At(from).offset, int64(0), 0
	last := max(to, min(from+fewest, t.Len()))
	for end = from; end < last && size < 2*blockSize; end++ {
		e := t.entries.At(end)
		low, high, size = min(low, e.offset), max(high, e.offset), size+e.size()
	}
	end = min(end, to)
	if high-low > blockSize*(cachedBlocks-2) {
		gathered, err = t.windowFor(from, end)
	}
	if gathered != nil {
		return min(to, gathered.to), gathered, nil
	}
	cache.spared = min(cache.spared, max(cachedBlocks-fewestBlocks-int((high-low)/blockSize), 0))
	return end, nil, err
}

// Fork gives a timeline of the same records with a cache of its own, which another goroutine can read. Neither may be
// extended while the fork is in use.
func (t *Timeline) Fork() *Timeline {
	fork, reader := *t, *t.reader
	reader.cache = newBlockCache(reader.cache.file, reader.cache.size)
	fork.reader = &reader
	return &fork
}
