// Package fdb reads cdclient.fdb, the game client's database.
//
// Everything is little-endian u32s that point at each other. The file starts with a table count and the offset of
// a list of (description, data) offsets. A description is a column count, a name and a list of (type, name). Data
// is a bucket count and a list of buckets, each the head of a chain of (row, next) that ends at 0xFFFFFFFF. A row
// is a cell count and a list of (type, value); text and 64-bit values lie behind a further offset.
package fdb

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"brickshark/decode/lego/gamedata"
)

// MaxSize is the largest file that is read. The game's is about 40 MB.
const MaxSize = 512 << 20

const (
	endOfChain  = 0xFFFFFFFF
	maxColumns  = 1024
	maxTextSize = 64 << 10
)

// ErrDamaged says that an offset or count does not fit the file.
var ErrDamaged = errors.New("the fdb file is cut short or damaged")

// File is a whole fdb in memory. It is a gamedata.Database.
type File struct {
	data       []byte
	damaged    bool
	textBudget int // rows can share text, so a small file could ask for any amount of it
}

// New wraps a file's content.
func New(data []byte) *File { return &File{data: data} }

// Reopen makes it a gamedata.Reopener.
func (f *File) Reopen(use func(gamedata.Database) error) error { return use(New(f.data)) }

// word reads the index-th u32 from an offset. After the first one out of range it gives zeros.
func (f *File) word(offset uint32, index int) uint32 {
	at := int64(offset) + 4*int64(index)
	f.damaged = f.damaged || at+4 > int64(len(f.data))
	if f.damaged {
		return 0
	}
	return binary.LittleEndian.Uint32(f.data[at:])
}

func (f *File) text(offset uint32) string {
	rest := f.data[min(int64(offset), int64(len(f.data))):]
	text, _, ended := bytes.Cut(rest[:min(len(rest), maxTextSize)], []byte{0})
	f.textBudget -= len(text)
	f.damaged = f.damaged || !ended || f.textBudget < 0
	if f.damaged {
		return ""
	}
	return string(text)
}

func (f *File) err() error {
	if f.damaged {
		return ErrDamaged
	}
	return nil
}

// find returns a table's columns and the offset of its data, or nothing.
func (f *File) find(table string) (columns []string, data uint32) {
	f.damaged, f.textBudget = false, 16*len(f.data)
	count, list := int(min(f.word(0, 0), gamedata.MaxFDBTables)), f.word(0, 1)
	for i := 0; i < count && !f.damaged; i++ {
		description := f.word(list, 2*i)
		if !strings.EqualFold(f.text(f.word(description, 1)), table) {
			continue
		}
		for column := range int(min(f.word(description, 0), maxColumns)) {
			columns = append(columns, f.text(f.word(f.word(description, 2), 2*column+1)))
		}
		return columns, f.word(list, 2*i+1)
	}
	return nil, 0
}

// Columns lists a table's columns, and nothing if there is no such table.
func (f *File) Columns(table string) ([]string, error) {
	columns, _ := f.find(table)
	return columns, f.err()
}

// Rows visits the named columns of each row, in bucket order.
func (f *File) Rows(table string, columns []string, visit func(row []any)) error {
	existing, data := f.find(table)
	places := make([]int, len(columns))
	for i, name := range columns {
		places[i] = slices.Index(existing, name)
		if places[i] < 0 {
			return errors.Join(f.err(), fmt.Errorf("table %s has no column %s", table, name))
		}
	}
	row, rows := make([]any, len(columns)), 0
	count, buckets := int64(f.word(data, 0)), f.word(data, 1)
	for bucket := int64(0); bucket < count && !f.damaged; bucket++ {
		for link := f.word(buckets, int(bucket)); link != endOfChain && !f.damaged; link = f.word(link, 1) {
			rows++
			if rows > gamedata.MaxRows {
				return gamedata.ErrTooManyRows
			}
			header := f.word(link, 0)
			for i, place := range places {
				row[i] = nil
				if uint32(place) < f.word(header, 0) {
					row[i] = f.cell(f.word(header, 1), place)
				}
			}
			// More links than the file has room for means a chain that loops.
			f.damaged = f.damaged || rows > len(f.data)/8
			if !f.damaged {
				visit(row)
			}
		}
	}
	return f.err()
}

func (f *File) cell(cells uint32, place int) any {
	switch value := f.word(cells, 2*place+1); f.word(cells, 2*place) {
	case 1, 5: // i32, boolean
		return int64(int32(value))
	case 2:
		return int64(value)
	case 3:
		return float64(math.Float32frombits(value))
	case 4, 8: // text, XML
		return f.text(value)
	case 6, 7: // i64, u64
		return int64(f.word(value, 1))<<32 | int64(f.word(value, 0))
	}
	return nil
}
