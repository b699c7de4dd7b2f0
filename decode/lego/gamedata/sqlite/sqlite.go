// Package sqlite reads CDServer.sqlite, DarkflameServer's copy of the game's database. Natively the driver is
// modernc.org/sqlite, which does not compile for the browser; there it is ncruces/go-sqlite3.
package sqlite

import (
	"io"
	"strings"

	"brickshark/decode/lego/gamedata"
)

// File is an open file. The native driver opens it again by name; the browser's reads through it.
type File interface {
	io.ReaderAt
	Name() string
}

// database is a gamedata.Database.
type database struct{ connection }

// Columns passes over views, whose queries could run for ever.
func (d database) Columns(table string) (columns []string, err error) {
	const query = `SELECT c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
		WHERE t.type = 'table' AND t.name = ? COLLATE NOCASE`
	err = d.each(query, []any{table}, 1, func(row []any) {
		name, _ := row[0].(string)
		columns = append(columns, name)
	})
	return columns, err
}

// Rows gets only names that gamedata and serverdb ask for, whatever their case.
func (d database) Rows(table string, columns []string, visit func(row []any)) error {
	return d.each(`SELECT "`+strings.Join(columns, `", "`)+`" FROM "`+table+`"`, nil, len(columns), visit)
}

func (d database) each(query string, arguments []any, width int, visit func(row []any)) error {
	row, count := make([]any, width), 0
	return d.query(query, arguments, row, func() error {
		count++
		if count > gamedata.MaxRows {
			return gamedata.ErrTooManyRows
		}
		for i, cell := range row {
			if blob, isBlob := cell.([]byte); isBlob {
				row[i] = string(blob)
			}
		}
		visit(row)
		return nil
	})
}
