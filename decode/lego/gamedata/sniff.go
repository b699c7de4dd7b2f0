package gamedata

import (
	"bytes"
	"encoding/binary"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Format is a kind of game data file.
type Format uint8

// The formats.
const (
	NotGameData Format = iota
	SQLite
	FDB
	Locale
)

// SniffSize is how much of a file's start Sniff wants.
const SniffSize = 4096

// MaxFDBTables bounds an fdb's table count, which is all that marks the format.
const MaxFDBTables = 4096

const gameFDBTables = 137

var startsWithTableName = regexp.MustCompile(`^[A-Za-z]\w+\x00`)

// isFDB goes by the table count and the place of their list. A file that was cut before the end of that list must
// show more: the game's own count, or what fdb writers put first, which is the list or a table's name.
func isFDB(start []byte, size int64) bool {
	if len(start) < 8 {
		return false
	}
	tables, list := int64(binary.LittleEndian.Uint32(start)), int64(binary.LittleEndian.Uint32(start[4:]))
	if tables == 0 || tables > MaxFDBTables || list < 8 {
		return false
	}
	return list+8*tables <= size || tables == gameFDBTables || list == 8 || startsWithTableName.Match(start[8:])
}

// SniffFile is Sniff that reads the start itself.
func SniffFile(file io.ReaderAt, size int64) (Format, error) {
	start := make([]byte, min(size, SniffSize))
	_, err := io.ReadFull(io.NewSectionReader(file, 0, size), start)
	return Sniff(start, size), err
}

// Sniff recognises a file by its first bytes and its size.
func Sniff(start []byte, size int64) Format {
	if bytes.HasPrefix(start, []byte("SQLite format 3\x00")) {
		return SQLite
	}
	if isFDB(start, size) {
		return FDB
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), start)
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) && bytes.Contains(bytes.ToLower(text), []byte("<localization")) {
		return Locale
	}
	return NotGameData
}
