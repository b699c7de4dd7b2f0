package lzma

import (
	"encoding/binary"
	"math/bits"
)

const (
	window   = 1 << 22
	hashBits = 20
	maxDepth = 24
)

// finder keeps earlier positions in binary trees, one for each hash of four bytes, sorted by the text that follows
// them and with the newest at the root. Position 0 stands for none.
type finder struct {
	data     []byte
	roots    [1 << hashBits]int32
	triples  [1 << 16]int32 // the latest position of each hash of three bytes
	children [window][2]int32
	found    []step
}

// shared counts the bytes that are the same at two positions, from one that is known up to a limit.
func shared(data []byte, earlier, at, n, limit int) int {
	for limit = min(limit, len(data)-at); n+8 <= limit; n += 8 {
		if differ := binary.LittleEndian.Uint64(data[earlier+n:]) ^ binary.LittleEndian.Uint64(data[at+n:]); differ != 0 {
			return n + bits.TrailingZeros64(differ)/8
		}
	}
	for n < limit && data[earlier+n] == data[at+n] {
		n++
	}
	return n
}

// add takes each position in turn, and gives ever longer copies for it, valid until the next call.
func (f *finder) add(at int) []step {
	if f.found = f.found[:0]; at+enough > len(f.data) {
		return nil
	}
	best := shortest - 1
	note := func(earlier, length int) {
		if length > best {
			best, f.found = length, append(f.found, step{int32(length), int32(fresh + at - earlier - 1)})
		}
	}
	const golden = 0x9e3779b1
	start := binary.LittleEndian.Uint32(f.data[at:])
	triple, root := &f.triples[start<<8*golden>>16], &f.roots[start*golden>>(32-hashBits)]
	if earlier := int(*triple); earlier > 0 && at-earlier < window {
		note(earlier, shared(f.data, earlier, at, 0, enough))
	}
	earlier := int(*root)
	*triple, *root = int32(at), int32(at)
	// The search splits the tree into what sorts before this position and what after, which become its children.
	open, known := [2]*int32{&f.children[at%window][0], &f.children[at%window][1]}, [2]int{}
	for depth := 0; earlier > 0 && at-earlier < window && depth < maxDepth; depth++ {
		length, children := shared(f.data, earlier, at, min(known[0], known[1]), enough), &f.children[earlier%window]
		if note(earlier, length); length == enough {
			*open[0], *open[1] = children[0], children[1]
			return f.found
		}
		side := 0
		if f.data[earlier+length] > f.data[at+length] {
			side = 1
		}
		*open[side] = int32(earlier)
		open[side], known[side], earlier = &children[1-side], length, int(children[1-side])
	}
	*open[0], *open[1] = 0, 0
	return f.found
}
