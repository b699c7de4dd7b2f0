package erpl

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// maxItem bounds a player or a packet of the file.
const maxItem = packet.MaxPayload - 8

// Failure says where a file stopped making sense.
type Failure struct {
	Offset int64
	Within string // such as "packet 2 of frame 7"
	Field  string
	Reason string
}

func (f *Failure) where() string {
	return fmt.Sprintf("at offset %d, in the field %q of %s: %s", f.Offset, f.Field, f.Within, f.Reason)
}

func (f *Failure) Error() string { return "the file does not read " + f.where() + "; " + Caveat }

// source reads a file's layouts one after another, through a window.
type source struct {
	file   *io.SectionReader
	offset int64  // of the next layout
	ahead  []byte // from offset on
	buffer []byte
	codec  wire.Codec
}

// read leaves the layout's bytes valid until the next call. within is asked only on failure.
func (s *source) read(layout wire.Layout, within func() string) error {
	if left := s.file.Size() - s.offset; int64(len(s.ahead)) < min(maxItem, left) {
		size := int(min(4*maxItem, left))
		s.buffer = slices.Grow(s.buffer[:0], size)[:size]
		if n, err := s.file.ReadAt(s.buffer, s.offset); n < size {
			return fmt.Errorf("reading the file: %w", err)
		}
		s.ahead = s.buffer
	}
	s.codec.Read(s.ahead[:min(len(s.ahead), maxItem)])
	layout.Wire(&s.codec)
	if failure := s.codec.Failure(); failure != nil {
		room := "the file" // which the codec takes for a packet
		if s.file.Size()-s.offset > maxItem {
			room = "the limit of 2 MiB"
		}
		return &Failure{s.offset + int64(failure.Bit/8), within(), failure.Field, strings.Replace(failure.Reason, "the packet", room, 1)}
	}
	size := s.codec.Pos() / 8
	s.offset, s.ahead = s.offset+int64(size), s.ahead[size:]
	return nil
}
