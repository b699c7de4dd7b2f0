// Package table writes the records that a filter selects for other tools. docs/json.md lists the columns. It is not
// public API and may change.
package table

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"time"

	"brickshark/bundle"
	"brickshark/viewer/filter"
	"brickshark/viewer/index"
	"brickshark/viewer/recordjson"
)

// Selection is the records of a capture that a filter selects.
type Selection struct {
	Index  *index.Index
	Filter *filter.Filter
	// Progress may be nil. It gets the share done, from 0 to 1, and an error from it cancels.
	Progress func(done float64) error
}

// Each visits the records in order, and counts them.
func (s Selection) Each(visit func(i int, record *bundle.Record) error) (count int, err error) {
	const atOnce = 256
	x, matcher := s.Index, s.Filter.On(s.Index)
	for from := 0; from < x.Len(); from += atOnce {
		if s.Progress != nil {
			if err := s.Progress(float64(from) / float64(x.Len())); err != nil {
				return count, err
			}
		}
		err := matcher.Each(from, from+atOnce, func(i int, record *bundle.Record) error {
			count++
			return visit(i, record)
		})
		if err != nil {
			return count, err
		}
	}
	return count, nil
}

// Write writes "jsonl" or "csv", and counts the records.
func (s Selection) Write(file io.Writer, format string) (count int, err error) {
	out := bufio.NewWriterSize(file, 1<<20)
	switch format {
	case "jsonl":
		var objects recordjson.Writer
		count, err = s.Each(func(i int, record *bundle.Record) error {
			_, err := out.Write(append(objects.Append(out.AvailableBuffer(), s.Index, i, record, nil), '\n'))
			return err
		})
	case "csv":
		count, err = s.writeCSV(csv.NewWriter(out))
	default:
		err = fmt.Errorf("there is no format %q", format)
	}
	if err != nil {
		return count, err
	}
	return count, out.Flush()
}

// Column is a name with an SQL type.
type Column struct{ Name, Type string }

// Columns are those of Row. Released ones keep their place.
var Columns = []Column{
	{"i", "INTEGER"}, {"seconds", "REAL"}, {"utc", "TEXT"}, {"source", "TEXT"}, {"zone", "INTEGER"}, {"instance", "INTEGER"},
	{"clone", "INTEGER"}, {"connection", "INTEGER"}, {"peer", "TEXT"}, {"account", "INTEGER"}, {"character_id", "INTEGER"},
	{"player", "TEXT"}, {"sender", "TEXT"}, {"receiver", "TEXT"}, {"to_server", "INTEGER"}, {"service", "TEXT"},
	{"name", "TEXT"}, {"object_id", "INTEGER"}, {"bytes", "INTEGER"}, {"status", "TEXT"}, {"fields", "TEXT"},
}

// Row is a record's cells: nil, int64, float64 or string.
func Row(x *index.Index, i int, r *bundle.Record, read recordjson.Fields) []any {
	var peer, account, character, player, from, to, toServer, service, object, fields any
	if r.Peer != 0 {
		peer = r.Peer.String()
	}
	if r.Account != 0 {
		account = int64(r.Account)
	}
	if r.Character != 0 {
		character = r.Character
	}
	if known := x.PlayerOf(i); known != nil {
		player = known.Label()
	}
	status := "gap"
	if !r.IsGap() {
		from, to = r.Ends()
		toServer, service, status = int64(0), x.KindAt(i).Service, read.Status.String()
		if r.FromClient() {
			toServer = int64(1)
		}
		if about, known := x.About(i); known {
			object = about
		}
		if len(read.JSON) > 0 {
			fields = string(read.JSON)
		}
	}
	return []any{
		int64(i), x.Seconds(r.Time), time.UnixMicro(r.Time).UTC().Format("2006-01-02 15:04:05.000000"), r.Source.String(),
		int64(r.Zone), int64(r.Instance), int64(r.Clone), int64(x.Connection(i)), peer, account, character, player, from, to,
		toServer, service, x.RecordName(i, r), object, int64(len(r.Data)), status, fields,
	}
}
