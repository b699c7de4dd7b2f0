// Package pack reads the archives of a packed game client (.pk) and their index (.pki). Neither holds the names of
// its files, only a Key for each.
//
// A pack is "ndpk", 0x01, 0xFF, 0x00, the files, a table, and a trailer of the table's u32 offset and a u32 revision.
// The table is a u32 count and entries of 100 bytes.
package pack

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"brickshark/decode/lego/gamedata/sd0"
)

// Magic starts a pack.
const Magic = "ndpk\x01\xff\x00"

// MaxFileSize is the most that one file may take, stored or inflated.
const MaxFileSize = 256 << 20

const (
	maxEntries  = 1 << 18
	trailerSize = 8
	entrySize   = 100

	// Places in an entry. Between them lie the links of a search tree and two MD5 sums.
	sizeAt           = 12
	compressedSizeAt = 52
	offsetAt         = 92
	compressedAt     = 96 // one byte; the three after it can hold anything
)

var le = binary.LittleEndian

// Pack is an open .pk file.
type Pack struct {
	content *io.SectionReader
	entries map[Key]entry
}

type entry struct {
	offset, stored, size uint32
	compressed           bool
}

// Open reads a pack's table, in three reads whatever its size.
func Open(content *io.SectionReader) (*Pack, error) {
	if magic, err := readAt(content, 0, int64(len(Magic))); err != nil {
		return nil, fmt.Errorf("reading the header: %w", err)
	} else if string(magic) != Magic {
		return nil, errors.New("it is not a pack")
	}
	end := content.Size() - trailerSize
	trailer, err := readAt(content, end, trailerSize)
	if err != nil {
		return nil, fmt.Errorf("reading the trailer: %w", err)
	}
	start := int64(le.Uint32(trailer))
	if start < int64(len(Magic)) || start+4 > end {
		return nil, errors.New("its table lies outside the file")
	}
	table, err := readAt(content, start, min(end-start, 4+maxEntries*entrySize))
	if err != nil {
		return nil, fmt.Errorf("reading the table: %w", err)
	}
	count, table := le.Uint32(table), table[4:]
	if room := len(table) / entrySize; int64(count) > int64(room) {
		return nil, fmt.Errorf("its table lists %d files, but at most %d can be read", count, room)
	}
	p := &Pack{content, make(map[Key]entry, count)}
	for i := range count {
		row := table[i*entrySize:]
		e := entry{offset: le.Uint32(row[offsetAt:]), size: le.Uint32(row[sizeAt:]), compressed: row[compressedAt] != 0}
		e.stored = e.size
		if e.compressed {
			e.stored = le.Uint32(row[compressedSizeAt:])
		}
		p.entries[Key(le.Uint32(row))] = e
	}
	return p, nil
}

// Len is the number of files.
func (p *Pack) Len() int { return len(p.entries) }

// Read returns a file, inflated, in one read. The error is fs.ErrNotExist if the pack does not hold it.
func (p *Pack) Read(key Key) ([]byte, error) {
	e, ok := p.entries[key]
	if !ok {
		return nil, fs.ErrNotExist
	}
	if max(e.size, e.stored) > MaxFileSize {
		return nil, fmt.Errorf("it is larger than %d MiB", MaxFileSize>>20)
	}
	data, err := readAt(p.content, int64(e.offset), int64(e.stored))
	if err != nil || !e.compressed {
		return data, err
	}
	if data, err = sd0.Inflate(data, int(e.size)); err != nil {
		return nil, fmt.Errorf("inflating: %w", err)
	}
	if len(data) != int(e.size) {
		return nil, fmt.Errorf("it inflates to %d bytes instead of %d", len(data), e.size)
	}
	return data, nil
}

func readAt(content *io.SectionReader, offset, size int64) ([]byte, error) {
	if offset < 0 || offset+size > content.Size() {
		return nil, errors.New("the pack is cut short")
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(io.NewSectionReader(content, offset, size), data); err != nil {
		return nil, err
	}
	return data, nil
}
