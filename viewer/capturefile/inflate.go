package capturefile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"

	"github.com/dustin/go-humanize"

	"github.com/klauspost/compress/zstd"
)

// A compressed bundle may inflate to maxRatio times its size, within these bounds.
const (
	maxRatio      = 500
	alwaysAllowed = 64 << 20
	neverAllowed  = 16 << 30

	maxWindow = 128 << 20 // as the zstd program's
)

// DamageNotice is the one of a file's notices that puts its records in doubt.
const DamageNotice = "The compressed file is damaged; what inflated is kept, and may be wrong in places."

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

func notInflated(err error) error { return fmt.Errorf("it could not be inflated: %w", err) }

var errUnread = errors.New("reading failed")

// marked tells a failure to read the file from damage in it.
type marked struct{ io.Reader }

func (m marked) Read(into []byte) (int, error) {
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

func inflate(out io.Writer, file *io.SectionReader, most int64) (notices []string, err error) {
	source := bufio.NewReaderSize(marked{file}, 1<<20)
	magic, _ := source.Peek(4)
	stream, err := inflater(magic, source)
	if err != nil {
		return nil, notInflated(err)
	} else if stream == nil {
		return nil, bundle.ErrNotBundle
	}
	defer stream.Close()
	start, inflated := make([]byte, len(bundle.Magic)), &salvager{Reader: stream}
	if _, err := io.ReadFull(inflated, start); err != nil {
		return nil, notInflated(inflated.err)
	}
	if string(start) != bundle.Magic && !pcapimport.Is(start) {
		return nil, fmt.Errorf("once inflated, %w", bundle.ErrNotBundle)
	}
	if err := copyInflated(out, io.MultiReader(bytes.NewReader(start), inflated), file.Size(), most); err != nil {
		return nil, err
	}
	return noticesOf(inflated.err)
}

func copyInflated(out io.Writer, inflated io.Reader, storedSize, most int64) error {
	limit := min(max(storedSize*maxRatio, alwaysAllowed), most)
	switch size, err := io.Copy(out, io.LimitReader(inflated, limit+1)); {
	case size > limit:
		return fmt.Errorf("it inflates to more than %s, the limit for a file of its size; if you trust it, inflate it yourself", humanize.IBytes(uint64(limit)))
	case err != nil:
		return notInflated(err)
	}
	return nil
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
