package raknet

import "math/bits"

// bitReader takes bits from the top of each byte down. Past the end it gives zeros and remembers that.
type bitReader struct {
	data  []byte
	at    int
	short bool
}

func (r *bitReader) left() int { return len(r.data)*8 - r.at }

// bits reads at most 32.
func (r *bitReader) bits(count int) uint32 {
	if count > r.left() {
		r.short, r.at = true, len(r.data)*8
		return 0
	}
	end := r.at + count
	var gathered uint64
	for _, b := range r.data[r.at/8 : byteCount(end)] {
		gathered = gathered<<8 | uint64(b)
	}
	r.at = end
	return uint32(gathered >> (-end & 7) & (1<<count - 1))
}

func (r *bitReader) flag() bool { return r.bits(1) == 1 }

// number reads a little-endian integer of size bytes.
func (r *bitReader) number(size int) uint32 {
	return bits.ReverseBytes32(r.bits(size*8) << (32 - size*8))
}

// packed reads an integer whose leading zero bytes, and last leading zero nibble, are one bit each.
func (r *bitReader) packed(size int) uint32 {
	for ; size > 0; size-- {
		if !r.flag() {
			return r.number(size)
		}
	}
	return r.bits(4)
}

func (r *bitReader) alignedBytes(count int) []byte {
	start := byteCount(r.at)
	if count > len(r.data)-start {
		r.short, r.at = true, len(r.data)*8
		return nil
	}
	r.at = (start + count) * 8
	return r.data[start : start+count : start+count]
}

type bitWriter struct {
	data []byte
	free int // unused bits in the last byte
}

func (w *bitWriter) bits(value uint32, count int) {
	for count > 0 {
		if w.free == 0 {
			w.data, w.free = append(w.data, 0), 8
		}
		taken := min(count, w.free)
		count, w.free = count-taken, w.free-taken
		w.data[len(w.data)-1] |= byte(value>>count&(1<<taken-1)) << w.free
	}
}

func (w *bitWriter) flag(set bool) bool {
	if set {
		w.bits(1, 1)
	} else {
		w.bits(0, 1)
	}
	return set
}

func (w *bitWriter) number(value uint32, size int) {
	w.bits(bits.ReverseBytes32(value)>>(32-size*8), size*8)
}

func (w *bitWriter) packed(value uint32, size int) {
	for ; size > 0; size-- {
		if !w.flag(value>>max(size*8-8, 4) == 0) {
			w.number(value, size)
			return
		}
	}
	w.bits(value, 4)
}

func (w *bitWriter) alignedBytes(data []byte) { w.data, w.free = append(w.data, data...), 0 }

func byteCount(bits int) int { return (bits + 7) / 8 }
