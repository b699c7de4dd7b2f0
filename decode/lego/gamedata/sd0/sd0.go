// Package sd0 reads the game's segmented compression, in which brick models travel and client files are packed.
//
// A file is "sd0", 0x01, 0xFF, and then chunks: a u32 size and a zlib stream, each inflating to 256 KiB but the
// last. Old server databases hold one bare zlib stream instead.
package sd0

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"

	"brickshark/decode/inflater"
	"brickshark/decode/wire"
)

// Magic starts the segmented form.
const Magic = "sd0\x01\xff"

// MaxModelSize is the most that a model in a packet may inflate to. One of 10,000 bricks takes about 5 MB.
const MaxModelSize = 32 << 20

// Inflate returns what data holds, up to limit bytes. With an error it also returns what came before it.
func Inflate(data []byte, limit int) ([]byte, error) {
	var out bytes.Buffer
	chunks, segmented := bytes.CutPrefix(data, []byte(Magic))
	if !segmented {
		err := inflateInto(&out, data, limit)
		return out.Bytes(), err
	}
	for number := 1; len(chunks) > 0; number++ {
		if len(chunks) < 4 || int64(binary.LittleEndian.Uint32(chunks)) > int64(len(chunks)-4) {
			return out.Bytes(), fmt.Errorf("chunk %d is cut short", number)
		}
		end := 4 + int(binary.LittleEndian.Uint32(chunks))
		if err := inflateInto(&out, chunks[4:end], limit); err != nil {
			return out.Bytes(), fmt.Errorf("chunk %d: %w", number, err)
		}
		chunks = chunks[end:]
	}
	return out.Bytes(), nil
}

// One takes about a megabyte.
var compressors = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

// Deflate makes the segmented form.
func Deflate(data []byte) []byte {
	const chunkSize = 256 << 10
	out := []byte(Magic)
	compressor := compressors.Get().(*zlib.Writer)
	defer compressors.Put(compressor)
	for chunk := range slices.Chunk(data, chunkSize) {
		var stream bytes.Buffer
		compressor.Reset(&stream)
		_, _ = compressor.Write(chunk) // a buffer takes everything
		_ = compressor.Close()
		out = append(binary.LittleEndian.AppendUint32(out, uint32(stream.Len())), stream.Bytes()...)
	}
	return out
}

// ErrTooLarge says that the data inflates to more than the limit.
var ErrTooLarge = errors.New("it inflates to more than the limit")

func inflateInto(out *bytes.Buffer, stream []byte, limit int) error {
	err := inflater.Append(out, bytes.NewReader(stream), limit-out.Len()+1)
	if out.Len() > limit {
		out.Truncate(limit)
		return ErrTooLarge
	}
	return err
}

// Model is a packet's field of a u32 count and a compressed brick model. Describing adds the model as "lxfml". The
// packet reads exactly whether or not the model inflates, since clients do save broken ones.
func Model(c *wire.Codec, name string, data *[]byte) {
	c.Blob(name, data, wire.Count32, wire.Document)
	if !c.Describing() || len(*data) == 0 {
		return
	}
	start := c.Last().Start
	text, err := Inflate(*data, min(MaxModelSize, c.Allowance()))
	c.Spend(len(text))
	if err != nil {
		c.Show("(did not inflate)", err.Error())
	} else {
		c.As(wire.Document).Show("lxfml", wire.Str32.OrLatin1().Display(string(text)))
	}
	c.Last().Start = start
}
