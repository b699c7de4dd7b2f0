// Package inflater inflates the many small zlib streams of a capture. It is not public API and may change.
package inflater

import (
	"bytes"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// A reader is 80 kB of tables and window, far more than most streams.
var readers sync.Pool

// Append adds what a stream holds to out, and stops quietly after limit bytes. What follows the stream stays unread.
func Append(out *bytes.Buffer, stream *bytes.Reader, limit int) (err error) {
	reader, reused := readers.Get().(io.ReadCloser)
	if reused {
		err = reader.(zlib.Resetter).Reset(stream, nil)
	} else {
		reader, err = zlib.NewReader(stream)
	}
	if err != nil {
		return err
	}
	defer readers.Put(reader)
	_, err = out.ReadFrom(io.LimitReader(reader, int64(limit)))
	return err
}
