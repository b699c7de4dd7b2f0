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
	"brickshark/decode/lego/serverdb"
)

// Read reads the game's tables, with the rows that are still in a -wal file. It never writes to the file, nor beside it.
func Read(file File, _ int64) (*gamedata.Tables, error) { return readWith(file, gamedata.FromDatabase) }

// ReadSaved is Read for the properties of the server's own database.
func ReadSaved(file File) (*serverdb.Saved, error) { return readWith(file, serverdb.Read) }

// ReadBelongings is Read for serverdb.Belongings.
func ReadBelongings(file File, choose func(all []serverdb.Row) []serverdb.Row) (*serverdb.Rows, error) {
	return readWith(file, func(db gamedata.Database) (*serverdb.Rows, error) {
		rows, err := serverdb.Belongings(db, choose)
		return &rows, err
	})
}

func readWith[Content any](file File, read func(gamedata.Database) (*Content, error)) (*Content, error) {
	path, err := filepath.Abs(file.Name())
	if err != nil {
		return nil, err
	}
	if journals(path) == nil {
		if err := checkWhole(file, stateOf(path).size); err != nil {
			return nil, err
		}
	}
	var content *Content
	err = open(path, func(db gamedata.Database) (err error) {
		content, err = read(onDisk{db, path})
		return err
	})
	return content, err
}

// onDisk is a gamedata.Reopener.
type onDisk struct {
	gamedata.Database
	path string
}

func (d onDisk) Reopen(use func(gamedata.Database) error) error { return open(d.path, use) }

func open(path string, use func(gamedata.Database) error) error {
	if journals(path) == nil {
		// Immutable means no locks and no journal files, so the database may be on a read-only disk or in use.
		return openAt(path, "mode=ro&immutable=1", use)
	}
	// SQLite cannot heed a journal without writing beside it, so it gets a copy.
	folder, err := os.MkdirTemp("", "brickshark-database-")
	if err != nil {
		return err
	}
	copied := filepath.Join(folder, "copy.sqlite")
	err = Copy(path, copied)
	if err == nil {
		err = openAt(copied, "mode=rw", use)
	}
	return errors.Join(err, os.RemoveAll(folder))
}

func openAt(path, options string, use func(gamedata.Database) error) error {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return err
	}
	defer db.Close()
	return use(database{connection{db}})
}

type connection struct{ db *sql.DB }

// query fills row with each row in turn, and calls filled.
func (c connection) query(query string, arguments, row []any, filled func() error) error {
	rows, err := c.db.Query(query, arguments...)
	if err != nil {
		return err
	}
	defer rows.Close()
	targets := make([]any, len(row))
	for i := range row {
		targets[i] = &row[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := filled(); err != nil {
			return err
		}
	}
	return rows.Err()
}
