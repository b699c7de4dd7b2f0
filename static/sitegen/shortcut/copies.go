package shortcut

import "encoding/binary"

// Go copies and clears any value above 16 and 32 bytes with memory.copy and memory.fill, for which a browser leaves
// the compiled code and calls its C library. Up to mostBytes, moving 16 bytes at a time in place is several times faster.
const (
	vector    = 16
	mostBytes = 128
)

var (
	vectorLoad  = []byte{0xFD, 0x00, 0} // the last is the alignment, and an offset follows
	vectorStore = []byte{0xFD, 0x0B, 0}
	zeroVector  = []byte{opI32Const, 0, 0xFD, 0x0F} // i8x16.splat
)

// appendSmallMove replaces the start of code if that is a small copy or clearing, and says how many instructions
// that took. It uses the i32 locals scratch and scratch+1.
func appendSmallMove(out []byte, code []instruction, scratch uint64) (_ []byte, replaced int) {
	isSmall := func(at int, kind uint64) bool {
		return at+1 < len(code) && code[at+1].is(opPrefixed, kind) && code[at].isCount() &&
			code[at].operand >= vector && code[at].operand <= mostBytes
	}
	emit := func(operand uint64, op ...byte) { out = binary.AppendUvarint(append(out, op...), operand) }
	to, from := scratch, scratch+1
	switch {
	case isSmall(0, memoryCopy):
		emit(from, opLocalSet)
		emit(to, opLocalSet)
		// All is loaded before anything is stored, since the two may overlap.
		offsets := offsetsIn(code[0].operand)
		for _, offset := range offsets {
			emit(to, opLocalGet)
			emit(from, opLocalGet)
			emit(offset, vectorLoad...)
		}
		for i := range offsets {
			emit(offsets[len(offsets)-1-i], vectorStore...)
		}
		return out, 2
	case code[0].is(opI32Const, 0) && isSmall(1, memoryFill):
		emit(to, opLocalSet)
		for _, offset := range offsetsIn(code[1].operand) {
			emit(to, opLocalGet)
			out = append(out, zeroVector...)
			emit(offset, vectorStore...)
		}
		return out, 3
	}
	return out, 0
}

// offsetsIn covers size bytes with vectors, of which the last two may overlap.
func offsetsIn(size uint64) (offsets []uint64) {
	for offset := uint64(0); offset < size; offset += vector {
		offsets = append(offsets, min(offset, size-vector))
	}
	return offsets
}
