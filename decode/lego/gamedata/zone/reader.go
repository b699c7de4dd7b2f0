package zone

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"unicode/utf16"

	"brickshark/decode/wire"
)

const (
	vec3Size = 12
	quatSize = 16
)

var le = binary.LittleEndian

// reader keeps its first failure, and gives zeros from then on.
type reader struct {
	data []byte
	at   int
	err  error
}

func (r *reader) fail(format string, values ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, values...)
	}
}

// fits fails unless there are bytes left for n items of a size.
func (r *reader) fits(n uint64, size int) bool {
	if n > uint64((len(r.data)-r.at)/size) {
		r.fail("it is cut short at byte %d", r.at)
	}
	return r.err == nil
}

// items returns the bytes of n items of a size, or nil.
func (r *reader) items(n uint64, size int) []byte {
	if !r.fits(n, size) {
		return nil
	}
	start := r.at
	r.at += int(n) * size
	return r.data[start:r.at]
}

func (r *reader) skip(n int) { r.items(uint64(n), 1) }

func (r *reader) seek(offset uint32) {
	if uint64(offset) > uint64(len(r.data)) {
		r.fail("byte %d lies past its end", offset)
		return
	}
	r.at = int(offset)
}

func (r *reader) unsigned(size int) uint64 {
	var padded [8]byte
	copy(padded[:], r.items(1, size))
	return le.Uint64(padded[:])
}

func (r *reader) u8() uint32   { return uint32(r.unsigned(1)) }
func (r *reader) u16() uint32  { return uint32(r.unsigned(2)) }
func (r *reader) u32() uint32  { return uint32(r.unsigned(4)) }
func (r *reader) f32() float32 { return math.Float32frombits(r.u32()) }

func (r *reader) vec3() wire.Vec3 { return wire.Vec3{r.f32(), r.f32(), r.f32()} }

func (r *reader) quat() wire.Quat {
	w := r.f32()
	return wire.Quat{r.f32(), r.f32(), r.f32(), w}
}

// list8 and list32 read a count of that many bits, and return the bytes of as many items of a size.
func (r *reader) list8(size int) []byte  { return r.items(r.unsigned(1), size) }
func (r *reader) list32(size int) []byte { return r.items(r.unsigned(4), size) }

// each calls item n times, or until a failure. Every item must read something, so that the data bounds the loop.
func (r *reader) each(n uint32, item func()) {
	for ; n > 0 && r.err == nil; n-- {
		item()
	}
}

func wideText(data []byte) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = le.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

func finite(values ...float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) })
}
