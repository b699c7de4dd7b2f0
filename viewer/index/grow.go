package index

import (
	"io"

	"brickshark/bundle/link"
)

// Grow takes a longer file that starts as the old one did; Step then indexes what is new. The index must be Done.
func (x *Index) Grow(file io.ReaderAt, size int64) {
	x.timeline.Grow(file, size)
	// A dialect that was final only because the file ended is open again.
	_, stated := link.Dialect(x.Metadata(), x.shown.dialect)
	_, final := x.shown.tracker.Verdict()
	x.shown.dialectFinal = stated || final
}
