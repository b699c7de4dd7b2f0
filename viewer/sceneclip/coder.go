package sceneclip

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// coder reads or writes a layout with a binary arithmetic code, in which each field learns its own odds. A general
// compressor finds little in the 1,400 bytes of a chat message, and pays for its tables there too.
//
// It keeps its first error, and reads zeros from then on.
type coder struct {
	reading   bool
	data      []byte // written so far, or left to read
	low, high uint32
	code      uint32 // when reading, the four bytes that lie between low and high
	fields    map[string]*field
	words     []string
	entries   int
	err       error
}

// odds counts the zeros and the ones that a decision has had.
type odds [2]uint8

func (o *odds) count(bit uint64) {
	o[bit]++
	if o[bit] == math.MaxUint8 {
		o[0], o[1] = o[0]/2, o[1]/2
	}
}

// field is the odds of a tree of decisions, by node, and of the bit after a number's first, by its length.
type field struct {
	tree   [256]odds
	second [64]odds
}

func newWriter() *coder { return &coder{high: math.MaxUint32, fields: map[string]*field{}} }

func newReader(data []byte) *coder {
	c := newWriter()
	c.reading, c.data = true, data
	for range 4 {
		c.readByte()
	}
	return c
}

func (c *coder) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *coder) require(what string, holds bool) {
	if !holds {
		c.fail(errors.New("its scene has an impossible " + what))
	}
}

func (c *coder) readByte() {
	if len(c.data) == 0 {
		c.fail(errors.New("its scene ends too early"))
		return
	}
	c.code, c.data = c.code<<8|uint32(c.data[0]), c.data[1:]
}

func (c *coder) written() ([]byte, error) { return binary.BigEndian.AppendUint32(c.data, c.low), c.err }

// bit writes the given bit or reads one, and returns it.
func (c *coder) bit(o *odds, bit uint64) uint64 {
	if c.err != nil {
		return 0
	}
	zeros, ones := uint64(o[0]), uint64(o[1])
	bit = c.decide(2*zeros+1, 2*(zeros+ones)+2, bit)
	o.count(bit)
	return bit
}

// decide is bit for a decision in which a 0 has so many chances of so many.
func (c *coder) decide(chances, of, bit uint64) uint64 {
	middle := c.low + uint32(uint64(c.high-c.low)*chances/of)
	if c.reading {
		bit = 0
		if c.code > middle {
			bit = 1
		}
	}
	if bit == 0 {
		c.high = middle
	} else {
		c.low = middle + 1
	}
	for c.low>>24 == c.high>>24 {
		if c.reading {
			c.readByte()
		} else {
			c.data = append(c.data, byte(c.low>>24))
		}
		c.low, c.high = c.low<<8, c.high<<8|0xFF
	}
	return bit
}

func (c *coder) field(name string) *field {
	if c.fields[name] == nil {
		c.fields[name] = &field{}
	}
	return c.fields[name]
}

// symbol codes up to 8 bits, each with the odds of those before it.
func (c *coder) symbol(f *field, value uint64, width int) uint64 {
	node := uint64(1)
	for i := width - 1; i >= 0; i-- {
		node = node<<1 | c.bit(&f.tree[node], value>>i&1)
	}
	return node - 1<<width
}

// unsigned codes a number's length in bits, and then the bits after its first.
func (c *coder) unsigned(name string, value uint64) uint64 {
	const lengthBits, longest = 4, 15
	f := c.field(name)
	length := int(c.symbol(f, uint64(min(bits.Len64(value), longest)), lengthBits))
	if length == longest {
		length += int(c.symbol(c.field("long"), uint64(bits.Len64(value)-longest), 5))
	}
	number := uint64(min(length, 1))
	for i := length - 2; i >= 0; i-- {
		o := &odds{}
		if i == length-2 {
			o = &f.second[length]
		}
		number = number<<1 | c.bit(o, value>>i&1)
	}
	return number
}

func (c *coder) flag(name string, value *bool) {
	var bit uint64
	if *value {
		bit = 1
	}
	*value = c.symbol(c.field(name), bit, 1) == 1
}

// number codes a value from least to most. One outside those is an error, and becomes least.
func number[T ~int | ~uint8 | ~uint16 | ~uint32](c *coder, name string, value *T, least, most T) {
	above := c.unsigned(name, uint64(*value-least))
	c.require(name, least <= most && above <= uint64(most-least))
	if c.err != nil {
		above = 0
	}
	*value = least + T(above)
}

// change codes a value as its difference from another, modulo 2³².
func (c *coder) change(name string, value *int32, from int32) {
	difference := *value - from
	zigzag := c.unsigned(name, uint64(uint32(difference<<1^difference>>31)))
	c.require(name, zigzag <= math.MaxUint32)
	*value = from + (int32(zigzag>>1) ^ -int32(zigzag&1))
}

// list codes a length, and then each entry. before is the entry before, or zero.
func list[T any](c *coder, name string, entries *[]T, least, most int, each func(entry, before *T)) {
	length := len(*entries)
	if length > most || c.entries+length > maxEntries {
		c.fail(ErrTooLarge)
	}
	number(c, "number of "+name, &length, least, most)
	c.entries += length
	c.require("size", c.entries <= maxEntries)
	if c.err != nil {
		return
	}
	if c.reading {
		*entries = make([]T, length)
	}
	before := new(T)
	for i := 0; i < length && c.err == nil; i++ {
		each(&(*entries)[i], before)
		before = &(*entries)[i]
	}
}

// text codes each word as the number of an earlier one, or spells it.
func (c *coder) text(value *string) {
	const maxWords = 4096 // that are remembered
	var words []string
	if *value != "" {
		words = strings.Split(*value, " ")
	}
	size := -1
	list(c, "words", &words, 0, maxText+1, func(word, _ *string) {
		earlier := slices.Index(c.words, *word)
		isNew := earlier < 0
		c.flag("new word", &isNew)
		if isNew {
			c.spell(word)
			if len(c.words) < maxWords {
				c.words = append(c.words, *word)
			}
		} else {
			number(c, "word", &earlier, 0, len(c.words)-1)
			if c.err == nil {
				*word = c.words[earlier]
			}
		}
		size += len(*word) + 1
		c.require("length of text", size <= maxText)
	})
	*value = strings.Join(words, " ")
}

func (c *coder) spell(word *string) {
	letters := []byte(*word)
	list(c, "letters", &letters, 0, maxText, func(letter, before *byte) {
		name := "letter"
		if *before == 0 {
			name = "initial"
		}
		*letter = byte(c.symbol(c.field(name), uint64(*letter), 8))
	})
	*word = string(letters)
}
