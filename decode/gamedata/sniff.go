package gamedata

import (
	"bytes"
	"encoding/binary"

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

// MaxFDBTables bounds an fdb's table count, which is all that marks the format. The game's has 137.
const MaxFDBTables = 4096

// Sniff recognises a file by its first bytes and its size.
func Sniff(start []byte, size int64) Format {
	if bytes.HasPrefix(start, []byte("SQLite format 3\x00")) {
		return SQLite
	}
	if len(start) >= 8 {
		tables, list := int64(binary.LittleEndian.Uint32(start)), int64(binary.LittleEndian.Uint32(start[4:]))
		if tables > 0 && tables <= MaxFDBTables && list >= 8 && list+8*tables <= size {
			return FDB
		}
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), start)
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) && bytes.Contains(bytes.ToLower(text), []byte("<localization")) {
		return Locale
	}
	return NotGameData
}
