package capturefile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/zstd"

	"brickshark/bundle"
	"brickshark/viewer/index"
)

// A compressed bundle may inflate to maxRatio times its size, within these bounds.
const (
	maxRatio      = 500
	alwaysAllowed = 64 << 20
	neverAllowed  = 16 << 30

	maxWindow = 128 << 20 // as the zstd program's
)

// inflater is nil for a file that is not compressed.
func inflater(start []byte, file io.Reader) (io.ReadCloser, error) {
	// pzstd starts with a skippable frame.
	skippable := len(start) >= 4 && start[0]&0xF0 == 0x50 && string(start[1:4]) == "\x2a\x4d\x18"
	switch {
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return gzip.NewReader(file)
	case bytes.HasPrefix(start, []byte("\x28\xb5\x2f\xfd")), skippable:
		decoder, err := zstd.NewReader(file, zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderMaxMemory(maxWindow))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, nil
}

func (f *File) inflate() error {
	stream, err := inflater(f.edges, bufio.NewReaderSize(io.NewSectionReader(f.disk, 0, f.size), 64<<10))
	if err != nil {
		return notInflated(err)
	} else if stream == nil {
		return nil
	}
	defer stream.Close()
	start := make([]byte, len(bundle.Magic))
	if _, err := io.ReadFull(stream, start); err != nil {
		return notInflated(err)
	}
	if err := index.RefusePcap(start); err != nil {
		return err
	} else if string(start) != bundle.Magic {
		return fmt.Errorf("once inflated, %w", bundle.ErrNotBundle)
	}
	if f.inflated, err = NewTemporary(); err != nil {
		return notInflated(err)
	}
	limit := min(max(f.size*maxRatio, alwaysAllowed), neverAllowed)
	f.size, err = io.Copy(f.inflated, io.LimitReader(io.MultiReader(bytes.NewReader(start), stream), limit+1))
	switch {
	case f.size > limit:
		return fmt.Errorf("it inflates to more than %s, the limit for a file of its size; if you trust it, inflate it yourself", humanize.IBytes(uint64(limit)))
	case errors.Is(err, io.ErrUnexpectedEOF):
		f.Notices = append(f.Notices, "The compressed file is cut short; what inflated is kept.")
	case err != nil:
		return notInflated(err)
	}
	return nil
}

func notInflated(err error) error { return fmt.Errorf("it could not be inflated: %w", err) }
