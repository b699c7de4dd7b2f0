// Package load reads any game data file, recognised by its content. The engine does not import it, to stay small.
package load

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load/nosqlite"
	"brickshark/decode/lego/gamedata/sqlite"
	"brickshark/decode/lego/serverdb"
)

// File reads a CDServer.sqlite, cdclient.fdb or locale.xml. Only a database gives tables with Components.
func File(file sqlite.File, size int64) (*gamedata.Tables, error) {
	if format, err := gamedata.SniffFile(file, size); err == nil && format == gamedata.SQLite {
		return sqlite.Read(file, size)
	}
	return nosqlite.Read(file, size)
}

// Path is File for a file on disk. Its errors name the path.
func Path(path string) (*gamedata.Tables, error) { return fromDisk(path, File) }

// ServerDatabase reads the properties of DarkflameServer's own database. Its errors name the path.
func ServerDatabase(path string) (*serverdb.Saved, error) {
	return fromSQLite(path, sqlite.ReadSaved)
}

// Belongings is ServerDatabase for the characters that choose picks, and what is theirs.
func Belongings(path string, choose func(all []serverdb.Row) []serverdb.Row) (serverdb.Rows, error) {
	rows, err := fromSQLite(path, func(file sqlite.File) (*serverdb.Rows, error) { return sqlite.ReadBelongings(file, choose) })
	if err != nil {
		return nil, err
	}
	return *rows, nil
}

func fromSQLite[Content any](path string, read func(sqlite.File) (*Content, error)) (*Content, error) {
	return fromDisk(path, func(file sqlite.File, size int64) (*Content, error) {
		if format, err := gamedata.SniffFile(file, size); err != nil || format != gamedata.SQLite {
			return nil, cmp.Or(err, errors.New("it is not an SQLite database"))
		}
		return read(file)
	})
}

func fromDisk[Content any](path string, read func(sqlite.File, int64) (*Content, error)) (*Content, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s: it is a folder, not a file", path)
	}
	content, err := read(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return content, nil
}
