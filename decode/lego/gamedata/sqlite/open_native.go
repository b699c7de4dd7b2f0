//go:build !js

package sqlite

import (
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the "sqlite" driver

	"brickshark/decode/lego/gamedata"
)

// Read reads the game's tables, with the rows that are still in a -wal file. It never writes to the file, nor beside it.
func Read(file File, _ int64) (*gamedata.Tables, error) {
	path, err := filepath.Abs(file.Name())
	if err != nil {
		return nil, err
	}
	if journals(path) == nil {
		if err := checkWhole(file, stateOf(path).size); err != nil {
			return nil, err
		}
		// Immutable means no locks and no journal files, so the database may be on a read-only disk or in use.
		return readAt(path, "mode=ro&immutable=1")
	}
	// SQLite cannot heed a journal without writing beside it, so it gets a copy.
	folder, err := os.MkdirTemp("", "brickshark-database-")
	if err != nil {
		return nil, err
	}
	copied := filepath.Join(folder, "copy.sqlite")
	var tables *gamedata.Tables
	if err = Copy(path, copied); err == nil {
		tables, err = readAt(copied, "mode=rw")
	}
	return tables, errors.Join(err, os.RemoveAll(folder))
}

func readAt(path, options string) (*gamedata.Tables, error) {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return gamedata.FromDatabase(database{db})
}
