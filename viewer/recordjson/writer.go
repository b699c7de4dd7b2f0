package recordjson

import (
	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/index"
)

// Writer is for many records of one index, which must not step meanwhile. A server sends the same packet to each player
// in turn, and a Writer describes it only once. The zero value is ready.
type Writer struct {
	last       bundle.Record // the packet that was described last, with its own copy of the data
	lastIndex  int
	fields     fields
	transcript wire.Transcript
	routes     [1024]numberedRoute // by number, modulo the length
}

type numberedRoute struct {
	number int
	route
}

// Append gives the same as the function Append.
func (w *Writer) Append(b []byte, x *index.Index, i int, r *bundle.Record, found *Found) []byte {
	if !r.IsGap() && (len(w.last.Data) == 0 || !x.Repeats(i, r, w.lastIndex, &w.last)) {
		w.describe(x, i, r)
	}
	return appendRecord(b, x, i, r, found, w.routeOf(x, i, r), &w.fields)
}

func (w *Writer) routeOf(x *index.Index, i int, r *bundle.Record) *route {
	number := x.RouteOf(i)
	recent := &w.routes[number%len(w.routes)]
	if recent.number != number || recent.account == nil {
		recent.number = number
		recent.set(r)
	}
	return &recent.route
}

func (w *Writer) describe(x *index.Index, i int, r *bundle.Record) {
	// A game may take fields out of the tree of a packet that is not exact, to hide a secret.
	if description, isSure := x.Skim(i, r, w.transcript.Skim()); isSure && description.Status == wire.Exact {
		w.fields = fields{member: w.transcript.AppendJSON(append(w.fields.member[:0], fieldsKey...)), status: wire.Exact}
	} else {
		w.fields.describe(x, i, r)
	}
	data := append(w.last.Data[:0], r.Data...)
	w.last, w.lastIndex = *r, i
	w.last.Data = data
}
