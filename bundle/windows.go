package bundle

import (
	"slices"
	"sync"
)

// Where neighbours in time lie all over the file, reading even a few thousand of them takes a pass over it. So one pass
// gathers a whole window of the timeline, which serves the walks that follow.
const (
	windowsPerFile = 4
	smallestWindow = 16 << 20
	largestWindow  = 128 << 20
	keptWindows    = 2 // forks are on both sides of a window's end for a while
)

// window is a copy of consecutive records of the timeline. It never changes.
type window struct {
	from, to int
	data     []byte
	starts   []uint32 // of each record in data, and then the end
}

func (w *window) stored(i int) []byte { return w.data[w.starts[i-w.from]:w.starts[i-w.from+1]] }

// windowCache is shared by a timeline and its forks.
type windowCache struct {
	sync.Mutex
	kept   []*window // most recently used first
	strays int64     // scattered records that were asked for since the last window was gathered
}

// holding returns the window with record i, or nil.
func (c *windowCache) holding(i int) *window {
	c.Lock()
	defer c.Unlock()
	return c.use(i)
}

func (c *windowCache) use(i int) *window {
	for at, w := range c.kept {
		if w.from <= i && i < w.to {
			copy(c.kept[1:], c.kept[:at])
			c.kept[0] = w
			return w
		}
	}
	return nil
}

// forgetFrom drops the windows in which records have changed places.
func (c *windowCache) forgetFrom(i int) {
	c.kept = slices.DeleteFunc(c.kept, func(w *window) bool { return w.to > i })
}

// windowFor returns the window in which some scattered records start. It is nil while so few were asked for that reading
// a block for each costs less than a pass.
func (t *Timeline) windowFor(from, to int) (*window, error) {
	c := t.windows
	c.Lock()
	defer c.Unlock()
	if w := c.use(from); w != nil {
		return w, nil // another fork has just gathered it
	}
	c.strays += int64(to - from)
	if c.strays < t.reader.cache.size/blockSize {
		return nil, nil
	}
	c.kept = slices.Delete(c.kept, min(len(c.kept), keptWindows-1), len(c.kept))
	w, err := t.gather(t.windowAround(from))
	if err == nil {
		c.kept, c.strays = slices.Insert(c.kept, 0, w), 0
	}
	return w, err
}

// windowAround counts from the start of the timeline, so that all walks agree on the bounds.
func (t *Timeline) windowAround(i int) (from, to int) {
	limit := int(min(max(t.reader.cache.size/windowsPerFile, smallestWindow), largestWindow))
	for to <= i {
		from = to
		for size := 0; size < limit && to < t.Len(); to++ {
			size += t.entries.At(to).size()
		}
	}
	return from, to
}

// gather copies records in time order, while it reads the file in its own.
func (t *Timeline) gather(from, to int) (*window, error) {
	type place struct{ inBlock, record uint32 }
	type part struct {
		places     []place // of the records that start in one block
		start, end int     // counted from the start of that block
	}
	cache := t.reader.cache
	w := &window{from: from, to: to, starts: make([]uint32, to-from+1)}
	parts := make([]part, cache.size/blockSize+1)
	for n := range to - from {
		e := t.entries.At(from + n)
		p, inBlock := &parts[e.offset/blockSize], int(e.offset%blockSize)
		if p.places == nil || inBlock < p.start {
			p.start = inBlock
		}
		p.places, p.end = append(p.places, place{uint32(inBlock), uint32(n)}), max(p.end, inBlock+e.size())
		w.starts[n+1] = w.starts[n] + uint32(e.size())
	}
	w.data = make([]byte, w.starts[to-from])
	buffer := make([]byte, blockSize+headerSize+MaxPacketSize)
	for block, p := range parts {
		if p.places == nil {
			continue
		}
		if err := cache.read(buffer[p.start:p.end], int64(block)*blockSize+int64(p.start)); err != nil {
			return nil, err
		}
		for _, at := range p.places {
			copy(w.stored(from+int(at.record)), buffer[at.inBlock:])
		}
	}
	return w, nil
}
