// Package wire is the bit codec that every layout is written against. It is not public API and may change.
//
// Bits fill each byte from the top. A wider value is its little-endian bytes, each taking the next eight bits,
// unless its method says otherwise, and nothing realigns after a single bit.
//
// A layout is one method that names its fields in wire order. The same method reads, writes and describes,
// depending on the Codec it is given. The Codec keeps its first failure and ignores every field after it, so
// layouts need no error checks.
//
// Describing has three forms: the whole tree (field.go), a tree that a Skim prunes (prune.go), and JSON that a Transcript
// writes without a tree (transcribe.go). Layouts are the same for all, and display.go has the little that they may ask.
package wire

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// Layout is anything with a wire form.
type Layout interface {
	Wire(c *Codec)
}

// LayoutOf is the constraint that a pointer to T is a Layout.
type LayoutOf[T any] interface {
	*T
	Layout
}

// Direction is the way a packet travels. Some IDs have another layout each way.
type Direction uint8

// The directions. Between servers, the receiver counts as the server.
const (
	ToServer Direction = 1 << iota
	ToClient
	EitherWay = ToServer | ToClient
)

type mode uint8

const (
	reading mode = iota
	writing
	visiting // fields keep their values and take no bits
)

// Codec moves one packet between bytes and values. Start it with Read, Describe or Write; it can be reused.
type Codec struct {
	data      []byte
	pos       int // in bits, as are end and quickEnd
	end       int
	quickEnd  int // end while merely reading, otherwise -1: the one test on the scan path
	skimEnd   int // end while a Skim passes over fields, otherwise 0
	mode      mode
	failed    bool
	failure   Failure
	irregular *Failure     // the first value that was read, but would be written in another way
	spent     int          // of MaxExpansion
	tree      *treeBuilder // nil unless describing
	builder   treeBuilder  // what tree points to
	skim      *Skim        // nil unless trees are pruned
	editor    *Editor      // nil unless editing
	kind      Kind         // of the next field, while editing
	checking  bool         // values are looked at as they are written
	oddity    *Oddity      // the first of those that cannot be right
	stock     *Stock       // nil unless lists reuse memory
	room      [128]byte    // for short text that is not on a byte boundary
}

// Failure is the place where a layout stopped.
type Failure struct {
	Field  string // a whole path when describing, otherwise just the name
	Bit    int
	Reason string
}

func (f *Failure) Error() string {
	return fmt.Sprintf("stopped at %s, bit %d: %s", f.Field, f.Bit, f.Reason)
}

const (
	reasonShort = "the packet ends here"
	reasonCount = "the count is more than the packet can hold"
)

// Read starts reading data. Reading allocates only for strings and lists.
func (c *Codec) Read(data []byte) {
	c.data, c.end, c.mode, c.tree, c.stock, c.skimEnd = data, len(data)*8, reading, nil, nil, 0
	c.Rewind(0)
}

// Describe starts reading data, and returns the root of the field tree that reading builds.
func (c *Codec) Describe(data []byte) *Field {
	c.Read(data)
	if c.skim != nil {
		return c.startSkim()
	}
	root := &Field{Shape: Object, End: c.end}
	c.builder.start(root)
	c.tree, c.quickEnd = &c.builder, -1
	return root
}

// Write starts writing a new packet.
func (c *Codec) Write() { *c = Codec{mode: writing, quickEnd: -1} }

// Encode writes a layout, and returns its bytes and their exact length in bits.
func Encode(layout Layout) (data []byte, bits int, err error) {
	r := rewriters.Get().(*Rewriter)
	defer rewriters.Put(r)
	data, bits, err = r.Encode(layout)
	return append([]byte(nil), data...), bits, err
}

// Rewind goes back to a bit and forgets any failure, to try another layout. It is for plain reading only.
func (c *Codec) Rewind(bit int) {
	c.pos, c.quickEnd, c.failed, c.spent, c.irregular = bit, c.end, false, 0, nil
}

// SkipTo goes on reading at a bit within the packet.
func (c *Codec) SkipTo(bit int) { c.pos = bit }

// MaxExpansion is how many bytes all that is packed in one packet may unpack to.
const MaxExpansion = 48 << 20

// Allowance is what is left of MaxExpansion.
func (c *Codec) Allowance() int { return max(MaxExpansion-c.spent, 0) }

// Spend counts unpacked bytes against MaxExpansion.
func (c *Codec) Spend(bytes int) { c.spent += bytes }

// MaxEntries is how many entries Reserve allows in one packet.
const MaxEntries = 1 << 18

// Reserve counts n entries that are about to be read against MaxExpansion, and fails if there are too many. It is for
// entries that take far more memory than they take of the packet.
func (c *Codec) Reserve(name string, n int) bool {
	const entrySize = MaxExpansion / MaxEntries
	if c.mode == reading {
		if n > c.Allowance()/entrySize {
			c.Fail(name, fmt.Sprintf("the packet has more than %d entries", MaxEntries))
			return false
		}
		c.Spend(n * entrySize)
	}
	return !c.failed
}

// Reading reports whether values come from the wire. Layouts ask before they derive a count from a value.
func (c *Codec) Reading() bool { return c.mode == reading }

// Pos is the number of bits read or written.
func (c *Codec) Pos() int { return c.pos }

// Left is the number of bits not yet read, and 0 when not reading.
func (c *Codec) Left() int {
	if c.mode != reading {
		return 0
	}
	return c.end - c.pos
}

// Unread is the whole bytes not yet read, without reading them.
func (c *Codec) Unread() []byte {
	if c.mode != reading {
		return nil
	}
	pos := c.pos
	defer func() { c.pos = pos }()
	return c.takeBytes(c.Left() / 8)
}

// NextIsNot reports whether a byte is about to be read, and is another than end. It is for lists that end with that byte.
func (c *Codec) NextIsNot(end byte) bool {
	if c.Left() < 8 {
		return false
	}
	next := c.takeByte()
	c.pos -= 8
	return next != end
}

// OK reports whether every field so far worked.
func (c *Codec) OK() bool { return !c.failed }

// Failure is the first failure, or nil.
func (c *Codec) Failure() *Failure {
	if !c.failed {
		return nil
	}
	failure := c.failure
	return &failure
}

// Irregularity is the first value that was read but would be written in another way, such as a padded varint, or nil.
// Reading goes on after it, but the packet is not exact.
func (c *Codec) Irregularity() *Failure { return c.irregular }

func (c *Codec) noteIrregular(name string, bit int, reason string) {
	if c.irregular == nil {
		c.irregular = &Failure{Field: name, Bit: bit, Reason: reason}
	}
}

// Fail stops the layout at the named field, unless it has stopped already.
func (c *Codec) Fail(name, reason string) {
	if c.failed {
		return
	}
	if c.tree != nil {
		name = c.tree.fail(name, c.pos, c.end)
		if c.skim != nil {
			c.skim.Unsure, c.skimEnd = true, 0
		}
	}
	c.failed, c.failure, c.quickEnd = true, Failure{Field: name, Bit: c.pos, Reason: reason}, -1
}

// OnlyPaddingLeft reports whether less than a byte is left, all of it zero.
func (c *Codec) OnlyPaddingLeft() bool {
	left := c.Left()
	return left == 0 || left < 8 && c.data[len(c.data)-1]&(1<<left-1) == 0
}

const everyByte = 0x0101010101010101

// realign shifts a stream of bytes, held in a little-endian word, by 0 to 7 bits: each byte becomes its own low bits
// followed by the next byte's high bits.
func realign(word uint64, shift uint) uint64 {
	high := everyByte * (0xFF << (shift & 7) & uint64(0xFF))
	return word<<(shift&7)&high | word>>((16-shift)&31)&^high
}

// take reads 1 to 7 whole bytes that are known to be there. Bytes above them hold junk.
func (c *Codec) take(bits int) uint64 {
	pos, data := uint(c.pos), c.data
	c.pos += bits
	at, last := int(pos>>3), len(data)-8
	var word uint64
	switch {
	case at <= last:
		word = binary.LittleEndian.Uint64(data[at:])
	case last >= 0:
		word = binary.LittleEndian.Uint64(data[last:]) >> (8 * uint(at-last) & 63)
	default:
		for i, b := range data[at:] {
			word |= uint64(b) << (8 * uint(i) & 63)
		}
	}
	return realign(word, pos&7)
}

func (c *Codec) takeBit() bool {
	bit := c.data[c.pos>>3]&(0x80>>(c.pos&7)) != 0
	c.pos++
	return bit
}

func (c *Codec) take64() uint64 { return uint64(uint32(c.take(32))) | c.take(32)<<32 }

func (c *Codec) putBit(bit bool) {
	if c.pos&7 == 0 {
		c.data = append(c.data, 0)
	}
	if bit {
		c.data[c.pos>>3] |= 0x80 >> (c.pos & 7)
	}
	c.pos++
}

func (c *Codec) putByte(b byte) {
	if shift := c.pos & 7; shift == 0 {
		c.data = append(c.data, b)
	} else {
		c.data[len(c.data)-1] |= b >> shift
		c.data = append(c.data, b<<(8-shift))
	}
	c.pos += 8
}

// need reports whether a field of that many bits can go ahead, and fails if the packet is too short for it.
func (c *Codec) need(name string, bits int) bool {
	if c.mode == reading && bits > c.end-c.pos {
		c.Fail(name, reasonShort)
	}
	return !c.failed
}

// word moves a value of whole bytes, after need has agreed.
func (c *Codec) word(value uint64, bits int) uint64 {
	switch {
	case c.mode == writing:
		for shift := 0; shift < bits; shift += 8 {
			c.putByte(byte(value >> shift))
		}
	case c.mode == reading && bits == 64:
		return c.take64()
	case c.mode == reading:
		return c.take(bits) & (1<<bits - 1)
	}
	return value
}

// takeBytes reads n bytes that are known to be there. The result may point into the packet.
func (c *Codec) takeBytes(n int) []byte { return c.takeBytesVia(nil, n) }

// takeCopy is takeBytes with a result that may be kept.
func (c *Codec) takeCopy(n int) []byte {
	if c.pos&7 == 0 {
		return slices.Clone(c.takeBytes(n))
	}
	return c.takeBytes(n)
}

// takeBytesVia is takeBytes that puts bytes which are off their boundary in room, if they fit.
func (c *Codec) takeBytesVia(room []byte, n int) []byte {
	at, shift := c.pos>>3, c.pos&7
	c.pos += n * 8
	if shift == 0 {
		return c.data[at : at+n : at+n]
	}
	if room == nil || n > len(room) {
		room = make([]byte, n)
	}
	out := room[:n]
	i := 0
	for ; i+8 <= n; i += 7 {
		binary.LittleEndian.PutUint64(out[i:], realign(binary.LittleEndian.Uint64(c.data[at+i:]), uint(shift)))
	}
	for ; i < n; i++ {
		out[i] = c.data[at+i]<<shift | c.data[at+i+1]>>(8-shift)
	}
	return out
}

func (c *Codec) putBytes(data []byte) {
	if c.mode != writing {
		return
	}
	if c.pos&7 == 0 {
		c.data, c.pos = append(c.data, data...), c.pos+8*len(data)
		return
	}
	for _, b := range data {
		c.putByte(b)
	}
}

// maxPadding keeps a false size, read from a packet, from having gigabytes of zeros written.
const maxPadding = 1 << 20

func (c *Codec) putZeros(name string, n int) {
	if n > maxPadding {
		c.Fail(name, "its size is far more than it holds")
	} else if c.mode == writing {
		c.putBytes(make([]byte, n))
	}
}
