package pcap

import (
	"errors"
	"fmt"
	"io"
)

const (
	readSize = 256 << 10
	// MaxBetweenFrames bounds what a false block length can make pcapgo allocate. It is Wireshark's limit on a block.
	MaxBetweenFrames = 16 << 20
)

var errBlockTooLong = errors.New("a block is too long")

// source feeds one pass over the file to pcapgo.
type source struct {
	file       io.ReaderAt
	size       int64
	progress   func(read float64) error
	offset     int64
	sinceFrame int
	failure    error // of the file or of progress, which pcapgo would pass on like damage in the capture
}

func (s *source) Read(p []byte) (int, error) {
	switch {
	case s.failure != nil:
		return 0, s.failure
	case s.offset >= s.size:
		return 0, io.EOF
	case s.sinceFrame > MaxBetweenFrames:
		return 0, errBlockTooLong
	}
	s.failure = s.progress(float64(s.offset) / float64(s.size))
	if s.failure != nil {
		return 0, s.failure
	}
	p = p[:min(int64(len(p)), readSize, s.size-s.offset)]
	if n, err := s.file.ReadAt(p, s.offset); n < len(p) {
		s.failure = fmt.Errorf("reading the capture: %w", err)
		return 0, s.failure
	}
	s.offset, s.sinceFrame = s.offset+int64(len(p)), s.sinceFrame+len(p)
	return len(p), nil
}
