package pack

import (
	"errors"
	"fmt"
)

const (
	indexVersion   = 3
	indexEntrySize = 20 // key, two links of a search tree, pack number, compressed flag
	packNumberAt   = 12
)

var errShortIndex = errors.New("the index is cut short")

// Index is a .pki file, which says what pack holds each file. It is a u32 version, a u32 count of pack names, each
// with a u32 length, and a u32 count of entries.
type Index struct {
	Packs   []string // as written, such as client\res\pack\maps.pk
	numbers map[Key]uint32
}

// ParseIndex reads a .pki file.
func ParseIndex(data []byte) (*Index, error) {
	if len(data) < 8 {
		return nil, errShortIndex
	}
	if version := le.Uint32(data); version != indexVersion {
		return nil, fmt.Errorf("the index has version %d, and only %d is known", version, indexVersion)
	}
	packs, data := le.Uint32(data[4:]), data[8:]
	if packs > maxEntries {
		return nil, fmt.Errorf("the index lists more than %d packs", maxEntries)
	}
	index := &Index{}
	for range packs {
		if !holds(data, 1) {
			return nil, errShortIndex
		}
		end := 4 + le.Uint32(data)
		index.Packs, data = append(index.Packs, string(data[4:end])), data[end:]
	}
	if !holds(data, indexEntrySize) {
		return nil, errShortIndex
	}
	count := le.Uint32(data)
	index.numbers = make(map[Key]uint32, count)
	for i := range count {
		row := data[4+i*indexEntrySize:]
		number := le.Uint32(row[packNumberAt:])
		if number >= packs {
			return nil, fmt.Errorf("the index refers to pack %d of %d", int64(number)+1, packs)
		}
		index.numbers[Key(le.Uint32(row))] = number
	}
	return index, nil
}

// holds says whether data starts with a u32 count and that many items of a size.
func holds(data []byte, size int64) bool {
	return len(data) >= 4 && int64(le.Uint32(data))*size <= int64(len(data)-4)
}

// Find names the pack that holds a file.
func (x *Index) Find(key Key) (pack string, ok bool) {
	number, ok := x.numbers[key]
	if !ok {
		return "", false
	}
	return x.Packs[number], true
}

// Len is the number of files.
func (x *Index) Len() int { return len(x.numbers) }
