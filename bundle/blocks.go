package bundle

import (
	"fmt"
	"io"
	"slices"
)

// In a browser one read costs milliseconds whatever its size, so scans read whole blocks.
const (
	blockSize    = 2 << 20
	cachedBlocks = 16
	fewestBlocks = 3 // enough for a file in time order
	// Single records are mostly asked for with their neighbours, as the rows of a list.
	pageSize    = 64 << 10
	cachedPages = 32
)

// blockCache keeps the most recently used blocks of a file.
type blockCache struct {
	file     io.ReaderAt
	size     int64
	blocks   []block // most recently used first
	pages    []block // what fetch has read, oldest first
	straddle []byte
	inWalk   bool
	spared   int   // blocks that it does without, until a run of records lies across more or one must be read again
	furthest int64 // the highest offset of a block that was read
}

func newBlockCache(file io.ReaderAt, size int64) *blockCache {
	return &blockCache{file: file, size: size, spared: cachedBlocks - fewestBlocks}
}

type block struct {
	offset int64
	data   []byte
}

func (b *block) holds(offset int64, length int) bool {
	return offset >= b.offset && offset+int64(length) <= b.offset+int64(len(b.data))
}

// front is view for a range in the most recently used block, and otherwise nil. It is small enough to be inlined.
func (c *blockCache) front(offset int64, length int) []byte {
	if len(c.blocks) > 0 {
		if b, at := c.blocks[0].data, offset-c.blocks[0].offset; at >= 0 && at+int64(length) <= int64(len(b)) {
			return b[at:][:length]
		}
	}
	return nil
}

// view returns a range inside the file. It is valid until the next call.
func (c *blockCache) view(offset int64, length int) ([]byte, error) {
	if data := c.front(offset, length); data != nil {
		return data, nil
	}
	c.straddle = c.straddle[:0]
	for len(c.straddle) < length {
		at := offset + int64(len(c.straddle))
		if err := c.bringToFront(at - at%blockSize); err != nil {
			return nil, err
		}
		part := c.blocks[0].data[at%blockSize:]
		c.straddle = append(c.straddle, part[:min(len(part), length-len(c.straddle))]...)
	}
	return c.straddle, nil
}

// fetch copies a range without loading its block, so that looking at one packet does not disturb a scan.
func (c *blockCache) fetch(offset int64, length int) ([]byte, error) {
	data := make([]byte, length)
	for _, cached := range [...][]block{c.blocks, c.pages} {
		for i := range cached {
			if b := &cached[i]; b.holds(offset, length) {
				copy(data, b.data[offset-b.offset:])
				return data, nil
			}
		}
	}
	page := block{offset: offset - offset%pageSize}
	if offset+int64(length) > page.offset+pageSize {
		return data, c.read(data, offset)
	}
	if len(c.pages) == cachedPages {
		page.data, c.pages = c.pages[0].data, slices.Delete(c.pages, 0, 1)
	}
	size := int(min(pageSize, c.size-page.offset))
	page.data = slices.Grow(page.data[:0], size)[:size]
	if c.read(page.data, page.offset) != nil {
		return data, c.read(data, offset) // the record itself may still be there
	}
	c.pages = append(c.pages, page)
	copy(data, page.data[offset-page.offset:])
	return data, nil
}

// grow reads only the rest of the block that was cut short by the old end, since a live file grows by single records.
func (c *blockCache) grow(file io.ReaderAt, size int64) {
	c.file, c.size = file, size
	at := slices.IndexFunc(c.blocks, func(b block) bool { return len(b.data) < blockSize })
	if at < 0 {
		return
	}
	b := &c.blocks[at]
	had := len(b.data)
	b.data = slices.Grow(b.data, blockSize-had)[:max(min(blockSize, size-b.offset), 0)]
	if len(b.data) < had || c.read(b.data[had:], b.offset+int64(had)) != nil {
		c.blocks = slices.Delete(c.blocks, at, at+1) // whoever needs it next is given the error
	}
}

func (c *blockCache) bringToFront(offset int64) error {
	at := 0
	for at < len(c.blocks) && c.blocks[at].offset != offset {
		at++
	}
	if at == len(c.blocks) {
		if offset < c.furthest {
			c.spared = max(c.spared-1, 0)
		}
		c.furthest = max(c.furthest, offset)
		if at < cachedBlocks-c.spared {
			c.blocks = append(c.blocks, block{data: make([]byte, min(blockSize, c.size))})
		}
		at = len(c.blocks) - 1
		b := &c.blocks[at]
		b.offset, b.data = offset, b.data[:min(blockSize, c.size-offset)]
		if err := c.read(b.data, offset); err != nil {
			c.blocks = c.blocks[:at]
			return err
		}
	}
	wanted := c.blocks[at]
	copy(c.blocks[1:], c.blocks[:at])
	c.blocks[0] = wanted
	return nil
}

func (c *blockCache) read(into []byte, offset int64) error {
	if n, err := c.file.ReadAt(into, offset); n < len(into) {
		if err == io.EOF {
			err = io.ErrUnexpectedEOF // the file shrank, which is not the end of its records
		}
		return fmt.Errorf("reading the bundle at byte %d: %w", offset+int64(n), err)
	}
	return nil
}
