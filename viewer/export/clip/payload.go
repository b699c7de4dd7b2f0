package clip

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// A payload is the version digit, base64 of a header and a zstd frame, and a closing letter. The header is a CRC-32
// of all that follows it, the u32 size of the frame, and the kind of clip.
const (
	version    = '1'
	headerSize = 9
	closing    = "z" // chat programs leave a final '.' or '-' out of a link

	ofPackets = 'P'
	ofScene   = 'S'
	// Clips of movement only are no longer made.
	ofMovement = 'M'
	// Movement has no note in which to say that its times are estimated.
	ofEstimatedMovement = 'E'
)

// RFC 4648's URL alphabet with '.' for '_', which Markdown takes for emphasis.
var alphabet = base64.NewEncoding("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-.").WithPadding(base64.NoPadding)

// The reasons why a link does not open. Test for them with errors.Is.
var (
	ErrCut     = errors.New("the clip link was cut short")
	ErrDamaged = errors.New("the clip link is damaged")
	ErrVersion = errors.New("the clip link is of another version")
)

func damaged(why string) error { return fmt.Errorf("%w: %s", ErrDamaged, why) }

func compress(body []byte) ([]byte, error) {
	level := zstd.SpeedBestCompression
	if len(body) > 1<<20 {
		level = zstd.SpeedDefault // hardly ever fits a link, and the best takes seconds
	}
	// The encoder's history is twice its window, and the heap of WebAssembly never shrinks.
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<20), zstd.WithLowerEncoderMem(true))
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(body, nil), nil
}

func seal(kind byte, frame []byte) string {
	checked := append(append(binary.LittleEndian.AppendUint32(nil, uint32(len(frame))), kind), frame...)
	whole := append(binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(checked)), checked...)
	return string(version) + alphabet.EncodeToString(whole) + closing
}

func sealedLength(frameSize int) int {
	return 1 + alphabet.EncodedLen(headerSize+frameSize) + len(closing)
}

// unseal passes over line breaks in a payload, and whatever follows it.
func unseal(payload string) (kind byte, body []byte, err error) {
	if len(payload) > 2*MaxPayload {
		return 0, nil, damaged(fmt.Sprintf("it is longer than the limit of %d characters", MaxPayload))
	}
	payload = strings.Join(strings.Fields(payload), "")
	start := 1 + alphabet.EncodedLen(headerSize)
	switch {
	case payload != "" && (payload[0] < '0' || payload[0] > '9'):
		return 0, nil, damaged("it does not start with a version")
	case payload != "" && payload[0] != version:
		return 0, nil, fmt.Errorf("%w: it has version %c, and this Brickshark reads version %c", ErrVersion, payload[0], version)
	case len(payload) < start:
		return 0, nil, fmt.Errorf("%w: only %d characters of its clip arrived", ErrCut, len(payload))
	}
	header, err := alphabet.DecodeString(payload[1:start])
	if err != nil {
		return 0, nil, damaged("it has characters that no clip has")
	}
	size := binary.LittleEndian.Uint32(header[4:])
	end := start + alphabet.EncodedLen(int(min(size, MaxPayload)))
	if end >= MaxPayload {
		return 0, nil, damaged(fmt.Sprintf("it claims more than the limit of %d characters", MaxPayload))
	}
	if len(payload) < end {
		return 0, nil, fmt.Errorf("%w: %d of its clip's %d characters arrived", ErrCut, len(payload), end+len(closing))
	}
	whole, err := alphabet.DecodeString(payload[1:end])
	if err != nil || crc32.ChecksumIEEE(whole[4:]) != binary.LittleEndian.Uint32(whole) {
		return 0, nil, damaged("some of its characters were changed")
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true),
		zstd.WithDecoderMaxMemory(MaxBundle), zstd.WithDecoderMaxWindow(MaxBundle))
	if err != nil {
		return 0, nil, err
	}
	defer decoder.Close()
	switch body, err = decoder.DecodeAll(whole[headerSize:], nil); {
	case errors.Is(err, zstd.ErrDecoderSizeExceeded) || errors.Is(err, zstd.ErrWindowSizeExceeded):
		return 0, nil, errUnpacksTooLarge
	case err != nil:
		return 0, nil, damaged("it does not unpack")
	}
	return header[8], body, nil
}

var errUnpacksTooLarge = damaged(fmt.Sprintf("it unpacks to more than the limit of %d MiB", MaxBundle>>20))

// cursor reads a body. It keeps its first error, and gives zeros from then on.
type cursor struct {
	rest []byte
	err  error
}

func (c *cursor) fail(err error) {
	c.rest = nil
	if c.err == nil {
		c.err = err
	}
}

func (c *cursor) unsigned(what string, limit uint64) uint64 {
	value, size := binary.Uvarint(c.rest)
	if size <= 0 || value > limit {
		c.fail(damaged("it has an impossible " + what))
		return 0
	}
	c.rest = c.rest[size:]
	return value
}

// count reads the number of things that take a byte or more each.
func (c *cursor) count(what string, limit int) int {
	return int(c.unsigned("number of "+what, uint64(min(limit, len(c.rest)))))
}

func (c *cursor) signed(what string, limit int64) int64 {
	zigzag := c.unsigned(what, 2*uint64(limit))
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

func (c *cursor) bytes(size int) []byte {
	if size > len(c.rest) {
		c.fail(damaged("it ends too early"))
		return nil
	}
	taken := c.rest[:size]
	c.rest = c.rest[size:]
	return taken
}

func (c *cursor) text(what string, limit int) string {
	return string(c.bytes(int(c.unsigned("length of "+what, uint64(limit)))))
}

func (c *cursor) end() error {
	if len(c.rest) > 0 {
		c.fail(damaged("something follows its end"))
	}
	return c.err
}

func appendUnsigned(body []byte, values ...uint64) []byte {
	for _, value := range values {
		body = binary.AppendUvarint(body, value)
	}
	return body
}

func appendText(body []byte, text string) []byte {
	return append(appendUnsigned(body, uint64(len(text))), text...)
}
