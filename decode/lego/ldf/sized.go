package ldf

import (
	"bytes"

	"github.com/klauspost/compress/zlib"

	"brickshark/decode/inflater"
	"brickshark/decode/wire"
)

// MaxInflatedSize is the most that one compressed list may inflate to. A character's save is under 1 MiB.
const MaxInflatedSize = 16 << 20

// Sized is the form in replica data and CREATE_CHARACTER: a u32 size, a byte that says whether zlib follows, and
// binary entries. An unchanged list is written back with its original compressed block.
type Sized struct {
	Entries    Entries
	Compressed wire.Bool8

	sizeError uint32 // how far the size field is off; no known reader checks it
	plain     []byte // what packed inflates to
	packed    []byte
	padded    bool // packed goes on after its zlib stream, so an edit compresses anew
}

// SizedField is the field function of a Sized, for wire.Optional.
func SizedField(c *wire.Codec) func(string, *Sized) {
	return func(name string, s *Sized) { s.Wire(c, name) }
}

// Wire shows the list as an array of "key=type:value", inside an object with its sizes if it is compressed.
func (s *Sized) Wire(c *wire.Codec, name string) {
	if c.Editing() {
		Binary(c, name, &s.Entries)
		if s.padded {
			s.plain = nil
		}
		return
	}
	var size uint32
	if !c.Reading() {
		size = s.prepare(c, name) + s.sizeError
	}
	c.Begin(name)
	c.U32("size", &size)
	start := c.Pos()
	c.Bool8("compressed", &s.Compressed)
	if s.Compressed == 0 {
		Binary(c, "entries", &s.Entries)
	} else {
		s.wireCompressed(c)
	}
	c.End()
	if c.Reading() {
		s.sizeError = size - uint32(c.Pos()-start)/8
	}
	if c.Describing() && s.Compressed == 0 {
		list := c.Last()
		list.Shape, list.Children = wire.Array, list.Child("entries").Children
	}
}

// prepare compresses the entries again if they changed, and returns the value of the size field.
func (s *Sized) prepare(c *wire.Codec, name string) uint32 {
	plain, _, err := wire.Encode(plainEntries{&s.Entries})
	if err != nil {
		c.Fail(name, err.Error())
	}
	if s.Compressed == 0 {
		return uint32(len(plain)) + 1
	}
	if !bytes.Equal(plain, s.plain) {
		var packed bytes.Buffer
		compressor := zlib.NewWriter(&packed)
		_, _ = compressor.Write(plain) // a bytes.Buffer takes everything
		_ = compressor.Close()
		s.plain, s.packed = plain, packed.Bytes()
	}
	return uint32(len(s.packed)) + 9
}

func (s *Sized) wireCompressed(c *wire.Codec) {
	plainSize, packedSize := uint32(len(s.plain)), uint32(len(s.packed))
	c.U32("uncompressedSize", &plainSize)
	c.U32("compressedSize", &packedSize)
	start := c.Pos()
	c.Framing().Bytes("zlib", &s.packed, int(packedSize), wire.Plain)
	if !c.Reading() {
		return
	}
	s.Entries, s.plain = s.Entries[:0], nil
	if plainSize > MaxInflatedSize {
		c.Fail("entries", "they would inflate to more than the limit of 16 MiB")
	}
	if int(plainSize) > c.Allowance() {
		c.Fail("entries", "the packet's lists unpack to more than the limit of 48 MiB")
	}
	if !c.OK() {
		return
	}
	stream := bytes.NewReader(s.packed)
	var err error
	s.plain, err = inflate(stream, int(plainSize)+1)
	s.padded = stream.Len() > 0
	if err != nil || len(s.plain) != int(plainSize) {
		c.Fail("entries", "they do not inflate to the size given")
	}
	c.Embedded("entries", s.plain, start, plainEntries{&s.Entries}.Wire)
	const entrySize = 256 // about what one takes in memory, with its share of a growing slice
	c.Spend(len(s.plain) + entrySize*len(s.Entries))
}

func inflate(stream *bytes.Reader, limit int) ([]byte, error) {
	// Beyond a usual ratio the buffer grows with the data, so a false size allocates little.
	plain := bytes.NewBuffer(make([]byte, 0, min(limit, 16*stream.Len())+bytes.MinRead))
	err := inflater.Append(plain, stream, limit)
	return plain.Bytes(), err
}

type plainEntries struct{ list *Entries }

func (p plainEntries) Wire(c *wire.Codec) { Binary(c, "entries", p.list) }
