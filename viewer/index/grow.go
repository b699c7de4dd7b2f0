package index

import (
	"io"
)

// Grow takes a longer file that starts as the old one did; Step then indexes what is new. The index must be Done.
func (x *Index) Grow(file io.ReaderAt, size int64) {
	x.timeline.Grow(file, size)
	// A guess that was final only because the file ended is open again.
	_, x.shown.final = x.shown.review(false)
}
