package lzma

import (
	"math"
	"math/bits"
)

const (
	literalContextBits  = 4 // of the byte before; positions give no context
	shortest, longest   = 2, 273
	firstStateAfterCopy = 7
)

// A step is one symbol: a literal, a copy from one of the last four distances, or a copy from a new one.
type step struct {
	length int32
	source int32 // literal, an index into history.distances, or fresh plus the distance less one
}

const literal, fresh = -1, 4

// history is what the steps so far mean for the next one.
type history struct {
	state     uint8
	distances [4]int32 // each less one
}

func (h history) after(s step) history {
	next := func(afterLiteral, afterCopy uint8) uint8 {
		if h.state < firstStateAfterCopy {
			return afterLiteral
		}
		return afterCopy
	}
	switch {
	case s.source == literal:
		h.state = "\x00\x00\x00\x00\x01\x02\x03\x04\x05\x06\x04\x05"[h.state]
	case s.source >= fresh:
		h.state, h.distances = next(7, 10), [4]int32{s.source - fresh, h.distances[0], h.distances[1], h.distances[2]}
	case s.length == 1:
		h.state = next(9, 11)
	default:
		h.state = next(8, 11)
		for i := s.source; i > 0; i-- {
			h.distances[i], h.distances[i-1] = h.distances[i-1], h.distances[i]
		}
	}
	return h
}

// odds is the chance of a 0 bit in 2048ths, less a half, so that the zero value is even.
type odds int16

type lengthOdds struct {
	choice      [2]odds
	low, middle [8]odds
	high        [256]odds
}

// coder writes symbols or, while pricing, only adds up what they would cost.
type coder struct {
	isCopy, isRepeat, notFirst, notSecond, notThird, isLong [12]odds

	literals [1 << literalContextBits][0x300]odds
	lengths  [2]lengthOdds // of fresh copies, and of repeats
	slots    [4][64]odds
	near     [115]odds
	align    [16]odds

	pricing bool
	cost    uint32 // in 64ths of a bit
	low     uint64
	width   uint32
	out     []byte
}

var costs = func() (table [2048]uint16) {
	for i := range table {
		table[i] = uint16(64 * (11 - math.Log2(float64(i)+0.5)))
	}
	return table
}()

func (c *coder) bit(o *odds, bit uint32) {
	if c.pricing {
		c.cost += uint32(costs[(uint32(*o+1024)^-bit)&2047])
	} else {
		c.write(o, bit)
	}
}

func (c *coder) write(o *odds, bit uint32) {
	if bound := c.width >> 11 * uint32(*o+1024); bit == 0 {
		c.width = bound
		*o += (1024 - *o) >> 5
	} else {
		c.low, c.width = c.low+uint64(bound), c.width-bound
		*o -= (1024 + *o) >> 5
	}
	c.normalize()
}

func (c *coder) normalize() {
	if c.width < 1<<24 {
		c.width <<= 8
		c.shift()
	}
}

func (c *coder) shift() {
	for i, carry := len(c.out)-1, c.low>>32 != 0; carry; i-- {
		c.out[i]++
		carry = c.out[i] == 0
	}
	c.out, c.low = append(c.out, byte(c.low>>24)), c.low&0xffffff<<8
}

func (c *coder) flag(o *odds, set bool) bool {
	if set {
		c.bit(o, 1)
	} else {
		c.bit(o, 0)
	}
	return set
}

func (c *coder) tree(tree []odds, size int, value uint32) {
	for value |= 1 << size; size > 0; size-- {
		c.bit(&tree[value>>size], value>>(size-1)&1)
	}
}

func (c *coder) lowBitFirst(tree []odds, size int, value uint32) {
	c.tree(tree, size, bits.Reverse32(value)>>(32-size))
}

// kind says which sort of step follows.
func (c *coder) kind(state uint8, s step) {
	switch {
	case !c.flag(&c.isCopy[state], s.source != literal), !c.flag(&c.isRepeat[state], s.source < fresh):
	case !c.flag(&c.notFirst[state], s.source > 0):
		c.flag(&c.isLong[state], s.length > 1)
	case c.flag(&c.notSecond[state], s.source > 1):
		c.flag(&c.notThird[state], s.source > 2)
	}
}

// literal, just after a copy, has the byte that the copy would have gone on with as context, for as long as they agree.
func (c *coder) literal(data []byte, at int, h history) {
	tree, value := &c.literals[0], uint32(data[at])|0x100
	if at > 0 {
		tree = &c.literals[data[at-1]>>(8-literalContextBits)]
	}
	var expected, agreeing uint32
	if h.state >= firstStateAfterCopy {
		expected, agreeing = uint32(data[at-1-int(h.distances[0])]), 0x100
	}
	for ; value < 0x10000; value <<= 1 {
		expected <<= 1
		c.bit(&tree[agreeing+expected&agreeing+value>>8], value>>7&1)
		agreeing &^= expected ^ value<<1
	}
}

func (c *coder) length(o *lengthOdds, length int32) {
	switch n := uint32(length - shortest); {
	case !c.flag(&o.choice[0], n >= 8):
		c.tree(o.low[:], 3, n)
	case !c.flag(&o.choice[1], n >= 16):
		c.tree(o.middle[:], 3, n-8)
	default:
		c.tree(o.high[:], 8, n-16)
	}
}

// distance is a slot, which holds its size and its second bit, and then its other bits.
func (c *coder) distance(distance uint32, length int32) {
	size := max(bits.Len32(distance)-2, 0)
	slot, rest := uint32(2*size)+distance>>size, distance&(1<<size-1)
	c.tree(c.slots[min(length-shortest, 3)][:], 6, slot)
	if slot < 14 {
		c.lowBitFirst(c.near[distance-rest-slot:], size, rest)
		return
	}
	if c.pricing {
		c.cost += uint32(size-4) * 64
	}
	for ; size > 4 && !c.pricing; size-- {
		c.width >>= 1
		c.low += uint64(c.width * (rest >> (size - 1) & 1))
		c.normalize()
	}
	c.lowBitFirst(c.align[:], 4, rest)
}

func (c *coder) step(data []byte, at int, h history, s step) {
	switch c.kind(h.state, s); {
	case s.source == literal:
		c.literal(data, at, h)
	case s.source >= fresh:
		c.length(&c.lengths[0], s.length)
		c.distance(uint32(s.source-fresh), s.length)
	case s.length > 1:
		c.length(&c.lengths[1], s.length)
	}
}

// spent is the cost of what was priced since the last call.
func (c *coder) spent() (cost uint32) {
	cost, c.cost = c.cost, 0
	return cost
}
