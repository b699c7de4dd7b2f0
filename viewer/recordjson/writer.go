package recordjson

import (
	"brickshark/bundle"
	"brickshark/viewer/index"
)

// Writer is quicker than Append for many records of one index, which must not step meanwhile. The zero value is ready.
type Writer struct {
	describer Describer
	routes    [1024]numberedRoute // by number, modulo the length
}

type numberedRoute struct {
	number int
	route
}

// Append gives the same as the function Append.
func (w *Writer) Append(b []byte, x *index.Index, i int, r *bundle.Record, found *Found) []byte {
	return appendRecord(b, x, i, r, found, w.routeOf(x, i, r), w.describer.Fields(x, i, r))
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
