package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// The reasons why a file cannot be opened. Test for them with errors.Is.
var (
	ErrEmpty     = errors.New("the file is empty")
	ErrNotBundle = errors.New("the file is not a bundle: it does not start with " + Magic)
	ErrMetadata  = errors.New("the bundle's metadata is broken")
)

// Reader reads a bundle's records in file order, which is arrival order; see Timeline for time order.
// It is not safe for concurrent use.
type Reader struct {
	cache      *blockCache
	metadata   Metadata
	offset     int64
	truncation *Truncation
	holes      []Hole
	last       lastRecord
}

type lastRecord struct {
	offset, time int64
	usual        bool
}

// Truncation says where a bundle stopped being readable. The records before that place are good.
type Truncation struct {
	Offset  int64 // where the first record that did not read starts
	Unread  int64 // bytes from there to the end of the file
	Damaged bool  // it is no record, and none follows; otherwise the file just ends within it
}

func (t *Truncation) String() string {
	if t.Damaged {
		return fmt.Sprintf("the record at byte %d is damaged, so the last %d bytes were not read", t.Offset, t.Unread)
	}
	return fmt.Sprintf("the last record is cut short at byte %d, as in a capture still being written", t.Offset+t.Unread)
}

// NewReader reads the metadata of the bundle in the first size bytes of file.
func NewReader(file io.ReaderAt, size int64) (*Reader, error) {
	if size <= 0 {
		return nil, ErrEmpty
	}
	r := &Reader{cache: newBlockCache(file, size)}
	preamble, err := r.cache.fetch(0, int(min(size, int64(preambleSize))))
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(preamble, []byte(Magic)) {
		return nil, ErrNotBundle
	}
	if len(preamble) < preambleSize {
		return nil, fmt.Errorf("%w: the file ends before it", ErrMetadata)
	}
	length := int64(le.Uint32(preamble[len(Magic):]))
	r.offset = int64(preambleSize) + length
	if length > MaxMetadataSize {
		return nil, fmt.Errorf("%w: it claims %d bytes, above the limit of 64 MiB", ErrMetadata, length)
	}
	if r.offset > size {
		return nil, fmt.Errorf("%w: the file ends inside it", ErrMetadata)
	}
	text, err := r.cache.fetch(int64(preambleSize), int(length))
	if err != nil {
		return nil, err
	}
	r.metadata, err = parseMetadata(text)
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Metadata is the bundle's JSON object.
func (r *Reader) Metadata() Metadata { return r.metadata }

// Truncation is nil unless reading has reached a record that is cut short or damaged.
func (r *Reader) Truncation() *Truncation { return r.truncation }

// Next returns the next record, or io.EOF after the last whole one. It passes over damage; see Holes.
// Its Data is valid until the next read.
func (r *Reader) Next() (Record, error) {
	var record Record
	r.idleCache()
	stored, err := r.nextStored()
	if err == nil {
		record.parse(stored)
	}
	return record, err
}

// idleCache makes sure that no walk is using the reader's cache. One that is, and has paused or is calling us, keeps
// the old cache to itself, so that the record it is visiting stays whole.
func (r *Reader) idleCache() *blockCache {
	if r.cache.inWalk {
		r.cache = &blockCache{file: r.cache.file, size: r.cache.size, spared: r.cache.spared}
	}
	return r.cache
}

func (r *Reader) nextStored() ([]byte, error) {
	if header := r.cache.front(r.offset, headerSize); header != nil && isUsual(header) && !isRound(header) && !isOverlong(header) {
		if stored := r.cache.front(r.offset, headerSize+int(storedLength(header))); stored != nil {
			r.last.offset, r.last.time, r.last.usual = r.offset, int64(le.Uint64(header)), true
			r.offset += int64(len(stored))
			return stored, nil
		}
	}
	for {
		left := r.cache.size - r.offset
		if left == 0 {
			return nil, io.EOF
		}
		if left < headerSize {
			r.truncation = &Truncation{Offset: r.offset, Unread: left}
			return nil, io.EOF
		}
		header, err := r.cache.view(r.offset, headerSize)
		if err != nil {
			return nil, err
		}
		this := lastRecord{r.offset, int64(le.Uint64(header)), isUsual(header)}
		size := headerSize + int64(storedLength(header))
		sound, round := size <= headerSize+MaxPacketSize && !isFalseGap(header), isRound(header)
		overlong, counted := isOverlong(header), countedLength(header)
		if sound && r.last.usual && !this.usual {
			sound, err = r.leadsOn(r.offset, 1, false)
		}
		if sound && overlong {
			sound, err = r.keepsLength(counted)
		}
		if sound && round {
			sound, err = r.keepsTime(size)
		}
		if err != nil {
			return nil, err
		}
		if sound && size <= left {
			stored, err := r.cache.view(r.offset, int(size))
			if err == nil {
				r.offset, r.last = r.offset+size, this
			}
			return stored, err
		}
		if found, err := r.skipDamage(); err != nil {
			return nil, err
		} else if !found {
			r.truncation = &Truncation{Offset: r.offset, Unread: left, Damaged: !sound}
			return nil, io.EOF
		}
	}
}
