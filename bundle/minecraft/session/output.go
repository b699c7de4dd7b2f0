package session

import (
	"fmt"
	"io"

	"brickshark/bundle"
)

// A file's packets may inflate to maxRatio times its size, or to alwaysAllowed.
const (
	maxRatio      = 500
	alwaysAllowed = 64 << 20
)

// CheckInflation refuses a file whose packets take too much more than the bytes that they were read from.
func CheckInflation(read, inflated int64) error {
	if limit := max(read*maxRatio, alwaysAllowed); inflated > limit {
		return fmt.Errorf("its packets inflate to more than %d MiB, the limit for a file of its size", limit>>20)
	}
	return nil
}

// Output is a Labeller that writes a bundle, and keeps the first failure.
type Output struct {
	*Labeller
	writer  *bundle.Writer
	failure error
}

// NewOutput writes the metadata.
func NewOutput(out io.Writer, summary Summary) (*Output, error) {
	writer, err := bundle.NewWriter(out, summary.Metadata())
	if err != nil {
		return nil, err
	}
	o := &Output{writer: writer}
	o.Labeller = NewLabeller(func(record bundle.Record) {
		if o.failure == nil {
			o.failure = writer.Write(record)
		}
	})
	return o, nil
}

// Err is the first failure to write.
func (o *Output) Err() error { return o.failure }

// Flush follows the last record.
func (o *Output) Flush() error {
	if o.failure != nil {
		return o.failure
	}
	return o.writer.Flush()
}
