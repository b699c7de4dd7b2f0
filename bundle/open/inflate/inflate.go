// Package inflate unpacks a compressed capture, and keeps what it can of a damaged one. It is not public API and may change.
package inflate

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
	"brickshark/bundle/format"
)

// A compressed file may inflate to maxRatio times its size, or to alwaysAllowed, up to the caller's limit.
const (
	maxRatio      = 500
	alwaysAllowed = 64 << 20
)

const maxWindow = 128 << 20 // as the zstd program's

// DamageNotice is the one of a file's notices that puts its records in doubt.
const DamageNotice = "The compressed file is damaged; what inflated is kept, and may be wrong in places."

// inflater is nil for a file that is not compressed.
func inflater(start []byte, file io.Reader) (io.ReadCloser, error) {
	switch format.Of(start) {
	case format.Gzip:
		return gzip.NewReader(file)
	case format.Zstd:
		decoder, err := zstd.NewReader(file, zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderMaxMemory(maxWindow))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, nil
}

func notInflated(err error) error { return fmt.Errorf("it could not be inflated: %w", err) }

var errUnread = errors.New("reading failed")

// readFailureMarker tells a failure to read the file from damage in it.
type readFailureMarker struct{ io.Reader }

func (m readFailureMarker) Read(into []byte) (int, error) {
	n, err := m.Reader.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w: %w", errUnread, err)
	}
	return n, err
}

// salvager ends where its reader fails, and keeps the reason.
type salvager struct {
	io.Reader
	err error
}

func (s *salvager) Read(into []byte) (int, error) {
	n, err := s.Reader.Read(into)
	switch {
	case err == nil:
	case s.err == nil:
		s.err = err // zstd can report a wrong checksum before it hands over the last block
	case n == 0:
		return 0, io.EOF
	}
	return n, nil
}

// File writes the bundle or the pcap that a gzip or zstd file holds, or what isCapture knows by its first format.PeekSize
// bytes. Anything else is a bundle.ErrNotBundle. notices say what is wrong with its compression.
func File(out io.Writer, file *io.SectionReader, limit int64, isCapture func(start []byte) bool) (notices []string, err error) {
	source := bufio.NewReaderSize(readFailureMarker{file}, 1<<20)
	magic, _ := source.Peek(4)
	stream, err := inflater(magic, source)
	if err != nil {
		return nil, notInflated(err)
	} else if stream == nil {
		return nil, bundle.ErrNotBundle
	}
	defer stream.Close()
	start, inflated := make([]byte, format.PeekSize), &salvager{Reader: stream}
	size, _ := io.ReadFull(inflated, start)
	if size < format.StartSize {
		return nil, notInflated(inflated.err)
	}
	start = start[:size]
	if found := format.Of(start); found != format.Bundle && !found.IsPcap() && !isCapture(start) {
		return nil, fmt.Errorf("once inflated, %w", bundle.ErrNotBundle)
	}
	return inflated.copyTo(out, start, file.Size(), limit)
}

// Copy is File for a stream that is inflated already, from storedSize bytes.
func Copy(out io.Writer, stream io.Reader, storedSize, limit int64) (notices []string, err error) {
	return (&salvager{Reader: stream}).copyTo(out, nil, storedSize, limit)
}

// copyTo writes start, which has been read already, and then the rest.
func (s *salvager) copyTo(out io.Writer, start []byte, storedSize, limit int64) (notices []string, err error) {
	limit = min(max(storedSize*maxRatio, alwaysAllowed), limit)
	switch size, err := io.Copy(out, io.LimitReader(io.MultiReader(bytes.NewReader(start), s), limit+1)); {
	case size > limit:
		return nil, fmt.Errorf("it inflates to more than %s, the limit for a file of its size; if you trust it, inflate it yourself", humanize.IBytes(uint64(limit)))
	case err != nil:
		return nil, notInflated(err)
	}
	return noticesOf(s.err)
}

// noticesOf tells why a stream ended.
func noticesOf(end error) ([]string, error) {
	switch {
	case errors.Is(end, io.EOF):
		return nil, nil
	case errors.Is(end, io.ErrUnexpectedEOF):
		return []string{"The compressed file is cut short; what inflated is kept."}, nil
	case errors.Is(end, gzip.ErrHeader), errors.Is(end, zstd.ErrMagicMismatch):
		return []string{"The compressed data is followed by something else, which is left out; what inflated is kept."}, nil
	case errors.Is(end, errUnread), errors.Is(end, zstd.ErrWindowSizeExceeded), errors.Is(end, zstd.ErrDecoderSizeExceeded):
		return nil, notInflated(end)
	}
	return []string{DamageNotice}, nil
}
