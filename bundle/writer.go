package bundle

import (
	"bufio"
	"fmt"
	"io"
)

// Writer streams a bundle. A bundle has no trailer, so whatever was flushed is a valid file.
type Writer struct {
	out     *bufio.Writer
	scratch []byte
}

// NewWriter starts a bundle with the given metadata. Call Flush after the last record.
func NewWriter(out io.Writer, metadata Metadata) (*Writer, error) {
	text, err := metadata.JSON()
	if err != nil {
		return nil, fmt.Errorf("encoding the metadata: %w", err)
	}
	if len(text) > MaxMetadataSize {
		return nil, fmt.Errorf("%w: it takes %d bytes, above the limit of 64 MiB", ErrMetadata, len(text))
	}
	w := &Writer{out: bufio.NewWriterSize(out, 256<<10)}
	if _, err := w.out.Write(append(le.AppendUint32([]byte(Magic), uint32(len(text))), text...)); err != nil {
		return nil, err
	}
	return w, nil
}

// Write adds a record, as its AppendBinary gives it.
func (w *Writer) Write(record Record) error {
	w.scratch, _ = record.AppendBinary(w.scratch[:0])
	_, err := w.out.Write(w.scratch)
	return err
}

// Flush writes out what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }
