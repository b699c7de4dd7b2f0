package stream

import (
	"bytes"
	"encoding/binary"
	"sync"

	"github.com/klauspost/compress/zlib"

	"brickshark/decode/inflater"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

// A frame is a varint length of at most three bytes, and then that many bytes. Those are the packet's ID and body. Once
// compression is set, a varint comes before them: 0, or else their size, and then they are in zlib's format.
const (
	maxLengthBytes = 3
	maxInflated    = packet.MaxPayload
)

// NoCompression is the threshold of a connection that has set none.
const NoCompression = -1

type framing uint8

const (
	plain framing = iota
	compressed
	unknownFraming
)

func framingFor(threshold int32) framing {
	if threshold < 0 {
		return plain
	}
	return compressed
}

// verdict is what the bytes so far allow.
type verdict uint8

const (
	undecided verdict = iota
	accepted
	refused
)

func readLength(data []byte) (length, prefix int, v verdict) {
	value, used := binary.Uvarint(data[:min(len(data), maxLengthBytes)])
	switch {
	case used > 0:
		return int(value), used, accepted
	case len(data) >= maxLengthBytes:
		return 0, 0, refused
	}
	return 0, 0, undecided
}

// cutFrame gives the first frame's content, and its size with the length.
func cutFrame(data []byte) (frame []byte, size int, v verdict) {
	length, prefix, v := readLength(data)
	if v != accepted {
		return nil, 0, v
	}
	if len(data) < prefix+length {
		return nil, 0, undecided
	}
	return data[prefix : prefix+length], prefix + length, accepted
}

// scratch is what reading a frame needs. It is shared, since a capture can have thousands of connections.
type scratch struct {
	source   bytes.Reader
	inflated []byte
	decoder  packet.Decoder
}

var scratches = sync.Pool{New: func() any { return &scratch{decoder: packet.Decoder{ReuseLists: true}} }}

// open gives a frame's ID and body, until the next call. If it is not ok, data is as much as was inflated.
func (s *scratch) open(frame []byte, f framing) (data []byte, ok bool) {
	if f == plain || len(frame) == 0 {
		return frame, true
	}
	size, used := binary.Uvarint(frame)
	if used <= 0 || size > maxInflated {
		return nil, false
	}
	if size == 0 {
		return frame[used:], true
	}
	s.source.Reset(frame[used:])
	inflated := bytes.NewBuffer(s.inflated[:0])
	err := inflater.Append(inflated, &s.source, int(size)+1)
	s.inflated = inflated.Bytes()
	return s.inflated, err == nil && len(s.inflated) == int(size) && s.source.Len() == 0
}

func (s *scratch) readsExactly(direction wire.Direction, data []byte) bool {
	_, status := s.decoder.DecodePayload(packet.Play, direction, data)
	return status == wire.Exact
}

var deflaters = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

// AppendFrame appends a packet's ID and body as they are sent. They are deflated if they take threshold bytes or more.
func AppendFrame(to, payload []byte, threshold int) []byte {
	switch {
	case threshold < 0:
		return append(binary.AppendUvarint(to, uint64(len(payload))), payload...)
	case len(payload) < threshold:
		return append(append(binary.AppendUvarint(to, uint64(1+len(payload))), 0), payload...)
	}
	frame := bytes.NewBuffer(binary.AppendUvarint(nil, uint64(len(payload))))
	deflater := deflaters.Get().(*zlib.Writer)
	defer deflaters.Put(deflater)
	deflater.Reset(frame)
	_, _ = deflater.Write(payload) // a buffer takes every write
	_ = deflater.Close()
	return AppendFrame(to, frame.Bytes(), NoCompression)
}
