package filter

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A verdict's low bit says that the record may match, and the next that it does. So "and" and "or" work on the bits,
// and on eight verdicts at once.
type verdict = byte

const (
	no   verdict = 0
	open verdict = 1 // the record must be read
	yes  verdict = 3

	lowBits = 0x0101010101010101
)

func verdictOf(holds bool) verdict {
	if holds {
		return yes
	}
	return no
}

// resized leaves room for a whole last word, which the functions below need.
func resized(verdicts []verdict, length int) []verdict {
	return slices.Grow(verdicts[:0], length+7)[:length]
}

func fill(verdicts []verdict, v verdict) {
	verdicts[0] = v
	for filled := 1; filled < len(verdicts); filled *= 2 {
		copy(verdicts[filled:], verdicts[:filled])
	}
}

func negate(verdicts []verdict) {
	for i := 0; i < len(verdicts); i += 8 {
		word := ^binary.LittleEndian.Uint64(verdicts[i : i+8])
		binary.LittleEndian.PutUint64(verdicts[i:i+8], word>>1&lowBits|word&lowBits<<1)
	}
}

func combine(verdicts, others []verdict, both bool) {
	for i := 0; i < len(verdicts); i += 8 {
		word, other := binary.LittleEndian.Uint64(verdicts[i:i+8]), binary.LittleEndian.Uint64(others[i:i+8])
		if both {
			word &= other
		} else {
			word |= other
		}
		binary.LittleEndian.PutUint64(verdicts[i:i+8], word)
	}
}

// places appends from plus the place of each verdict that is the wanted one.
func places(found []int32, verdicts []verdict, wanted verdict, from int) []int32 {
	for i := 0; i < len(verdicts); i += 8 {
		differences := binary.LittleEndian.Uint64(verdicts[i:i+8]) ^ uint64(wanted)*lowBits
		for same := ^(differences | differences>>1) & lowBits; same != 0; same &= same - 1 {
			if place := i + bits.TrailingZeros64(same)/8; place < len(verdicts) {
				found = append(found, int32(from+place))
			}
		}
	}
	return found
}
