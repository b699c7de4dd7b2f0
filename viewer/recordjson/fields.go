package recordjson

import (
	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// outcome is what the rest of a record's object says of its description.
type outcome struct {
	status  wire.Status
	stopped bool
}

// fieldsFunc adds a packet's "fields" member, if it has one.
type fieldsFunc func(b []byte, x *index.Index, i int, r *bundle.Record) ([]byte, outcome)

func appendFields(b []byte, x *index.Index, i int, r *bundle.Record) ([]byte, outcome) {
	description := x.Describe(i, r)
	defer description.Root.Release()
	if description.Status != wire.Unknown {
		b = description.Root.AppendJSON(append(b, `,"fields":`...))
	}
	return b, outcome{description.Status, description.Failure != nil}
}

// Writer is for many records of one index, which must not step meanwhile. A server sends the same packet to each player
// in turn, and a Writer describes it only once. The zero value is ready.
type Writer struct {
	last      bundle.Record // the packet that was described last, with its own copy of the data
	lastIndex int
	fields    []byte
	outcome   outcome
}

// Append gives the same as the function Append.
func (w *Writer) Append(b []byte, x *index.Index, i int, r *bundle.Record, found *Found) []byte {
	return appendRecord(b, x, i, r, found, w.appendFields)
}

func (w *Writer) appendFields(b []byte, x *index.Index, i int, r *bundle.Record) ([]byte, outcome) {
	if len(w.last.Data) == 0 || !x.Repeats(i, r, w.lastIndex, &w.last) {
		w.fields, w.outcome = appendFields(w.fields[:0], x, i, r)
		data := append(w.last.Data[:0], r.Data...)
		w.last, w.lastIndex = *r, i
		w.last.Data = data
	}
	return append(b, w.fields...), w.outcome
}
