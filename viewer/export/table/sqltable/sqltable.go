// Package sqltable writes a table.Selection as a SQLite database, whose schema docs/json.md describes. It is for
// the command line alone, and is not public API.
package sqltable

import (
	"bytes"
	"cmp"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	_ "modernc.org/sqlite" // the "sqlite" driver

	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/diff"
	"brickshark/viewer/export/table"
	"brickshark/viewer/recordjson"
)

const (
	version       = 1
	applicationID = 0x42524B53 // "BRKS"
)

// Every column holds one type, because DuckDB refuses a value that is not of the declared one.
const schema = `
PRAGMA application_id = %d;
PRAGMA user_version = %d;
CREATE TABLE about (version INTEGER, file TEXT, filter TEXT, records INTEGER) STRICT;
CREATE TABLE packets (%s, PRIMARY KEY (i)) STRICT;
CREATE TABLE fields (
  i INTEGER REFERENCES packets, path TEXT, field TEXT, kind TEXT, int_value INTEGER, number REAL, text TEXT
) STRICT;`

// Is reports whether a file's first bytes are those of a database that Write filled.
func Is(start []byte) bool {
	const applicationIDAt = 68
	return len(start) >= applicationIDAt+4 && bytes.HasPrefix(start, []byte("SQLite format 3\x00")) &&
		binary.BigEndian.Uint32(start[applicationIDAt:]) == applicationID
}

// Write fills the empty file at path, and counts the records. name is what to call the capture.
func Write(path, name string, selection table.Selection) (count int, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return 0, err
	}
	// A file that fails is thrown away, so it needs no journal.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "_pragma=journal_mode(OFF)"}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	tx, err := db.Begin()
	if err != nil {
		return 0, err
	}
	if count, err = fill(tx, name, selection); err != nil {
		return 0, errors.Join(err, tx.Rollback())
	}
	return count, tx.Commit()
}

func fill(tx *sql.Tx, name string, selection table.Selection) (int, error) {
	var columns []string
	for _, column := range table.Columns {
		columns = append(columns, column.Name+" "+column.Type)
	}
	if _, err := tx.Exec(fmt.Sprintf(schema, applicationID, version, strings.Join(columns, ", "))); err != nil {
		return 0, err
	}
	if _, err := tx.Exec("INSERT INTO about VALUES (?, ?, ?, ?)", version, name, selection.Filter.String(), selection.Index.Len()); err != nil {
		return 0, err
	}
	packets := batch{tx: tx, table: "packets", columns: len(columns)}
	fields := batch{tx: tx, table: "fields", columns: 7}
	x := selection.Index
	count, err := selection.Each(func(i int, record *bundle.Record) error {
		if record.IsGap() {
			return packets.add(table.Row(x, i, record, recordjson.Fields{}))
		}
		description := x.Describe(i, record)
		defer description.Root.Release()
		if err := packets.add(table.Row(x, i, record, recordjson.FieldsOf(description))); err != nil || description.Status == wire.Unknown {
			return err
		}
		for _, value := range diff.Values(x.Game(), record.Data, description.Root) {
			for _, part := range split(value) {
				if err := fields.add(fieldRow(i, part)); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err = cmp.Or(err, packets.finish(), fields.finish()); err == nil {
		_, err = tx.Exec("CREATE INDEX fields_by_packet ON fields (i)")
	}
	return count, err
}

// split gives each axis of a vector or rotation a row.
func split(value diff.Value) (parts []diff.Value) {
	var axes []float32
	switch data := value.Data.(type) {
	case wire.Vec3:
		axes = data[:]
	case wire.Quat:
		axes = data[:]
	default:
		return []diff.Value{value}
	}
	for n, axis := range axes {
		parts = append(parts, diff.Value{Path: value.Path + "." + strconv.Itoa(n), Kind: value.Kind, Data: float64(axis)})
	}
	return parts
}

func fieldRow(i int, value diff.Value) []any {
	var kind, whole, number, text any
	if value.Kind != wire.Plain {
		kind = value.Kind.String()
	}
	switch data := value.Data.(type) {
	case bool:
		whole, number = 0, 0.0
		if data {
			whole, number = 1, 1.0
		}
	case int64:
		whole, number = data, float64(data)
	case float64:
		number = data
	case []byte:
		text = hex.EncodeToString(data)
	case string:
		// IDs, and the numbers in XML and name-value lists, come as text.
		text = strings.ToValidUTF8(data, "\ufffd")
		if parsed, err := strconv.ParseInt(data, 10, 64); err == nil {
			whole = parsed
		}
		if parsed, err := strconv.ParseFloat(data, 64); err == nil && strings.Trim(data, "+-.0123456789eE") == "" {
			number = parsed
		}
	}
	path := strings.ToValidUTF8(value.Path, "\ufffd")
	return []any{i, path, fieldName(path), kind, whole, number, text}
}

// fieldName is a path from its last name on: "position.1" of "CONTROLLABLE_PHYSICS.position.1".
func fieldName(path string) string {
	named := strings.TrimRight(path, ".0123456789")
	return path[strings.LastIndex(named, ".")+1:]
}
