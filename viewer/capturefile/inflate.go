package capturefile

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

// A compressed bundle may inflate to maxRatio times its size, within these bounds.
const (
	maxRatio      = 500
	alwaysAllowed = 64 << 20
	neverAllowed  = 16 << 30

	maxWindow = 128 << 20 // as the zstd program's
)

func isGzip(start []byte) bool { return bytes.HasPrefix(start, []byte("\x1f\x8b")) }

func isZstd(start []byte) bool {
	// pzstd starts with a skippable frame.
	skippable := len(start) >= 4 && start[0]&0xF0 == 0x50 && string(start[1:4]) == "\x2a\x4d\x18"
	return skippable || bytes.HasPrefix(start, []byte("\x28\xb5\x2f\xfd"))
}

// inflater is nil for a file that is not compressed.
func inflater(start []byte, file io.Reader) (io.ReadCloser, error) {
	switch {
	case isGzip(start):
		return gzip.NewReader(file)
	case isZstd(start):
		decoder, err := zstd.NewReader(file, zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderMaxMemory(maxWindow))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, nil
}

func (f *File) inflate() (err error) {
	if !isGzip(f.edges) && !isZstd(f.edges) {
		return nil
	}
	if f.inflated, err = NewTemporary(); err != nil {
		return notInflated(err)
	}
	if f.Notices, err = Inflate(f.inflated, io.NewSectionReader(f.disk, 0, f.size), neverAllowed); err == nil {
		f.size, err = f.inflated.Seek(0, io.SeekCurrent)
	}
	return err
}

func notInflated(err error) error { return fmt.Errorf("it could not be inflated: %w", err) }
