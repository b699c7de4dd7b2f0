package capturefile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"brickshark/bundle"
	"brickshark/viewer/index"
)

// Inflate writes the bundle in a gzip or zstd file to out, and refuses one of more than most bytes.
func Inflate(out io.Writer, file *io.SectionReader, most int64) (notices []string, err error) {
	source := bufio.NewReaderSize(file, 1<<20)
	magic, _ := source.Peek(4)
	stream, err := inflater(magic, source)
	if err != nil {
		return nil, notInflated(err)
	} else if stream == nil {
		return nil, bundle.ErrNotBundle
	}
	defer stream.Close()
	start := make([]byte, len(bundle.Magic))
	if _, err := io.ReadFull(stream, start); err != nil {
		return nil, notInflated(err)
	}
	if err := index.RefusePcap(start); err != nil {
		return nil, err
	} else if string(start) != bundle.Magic {
		return nil, fmt.Errorf("once inflated, %w", bundle.ErrNotBundle)
	}
	limit := min(max(file.Size()*maxRatio, alwaysAllowed), most)
	switch size, err := io.Copy(out, io.LimitReader(io.MultiReader(bytes.NewReader(start), stream), limit+1)); {
	case size > limit:
		return nil, fmt.Errorf("it inflates to more than %s, the limit for a file of its size; if you trust it, inflate it yourself", humanize.IBytes(uint64(limit)))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return []string{"The compressed file is cut short; what inflated is kept."}, nil
	case err != nil:
		return nil, notInflated(err)
	}
	return nil, nil
}
