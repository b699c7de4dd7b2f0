package nif

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	refSize   = 4
	vec2Size  = 8
	vec3Size  = 12
	colorSize = 16

	none = -1 // as a reference to a block or a string
)

var le = binary.LittleEndian

// reader keeps its first failure, and gives zeros from then on.
type reader struct {
	data []byte // what is left
	err  error
}

func (r *reader) fail(format string, values ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, values...)
	}
}

// items returns the bytes of n items of a size, or nil.
func (r *reader) items(n uint32, size int) []byte {
	length := uint64(n) * uint64(size)
	if length > uint64(len(r.data)) {
		r.fail("it is cut short")
	}
	if r.err != nil {
		return nil
	}
	taken := r.data[:length:length]
	r.data = r.data[length:]
	return taken
}

func (r *reader) skip(size int) { r.items(1, size) }

func (r *reader) unsigned(size int) uint32 {
	var padded [4]byte
	copy(padded[:], r.items(1, size))
	return le.Uint32(padded[:])
}

func (r *reader) flag() bool       { return r.unsigned(1) != 0 }
func (r *reader) u8() uint32       { return r.unsigned(1) }
func (r *reader) u16() uint32      { return r.unsigned(2) }
func (r *reader) u32() uint32      { return r.unsigned(4) }
func (r *reader) ref() int32       { return int32(r.u32()) }
func (r *reader) f32() float32     { return math.Float32frombits(r.u32()) }
func (r *reader) vec3() mgl32.Vec3 { return mgl32.Vec3{r.f32(), r.f32(), r.f32()} }
func (r *reader) text() string     { return string(r.items(r.u32(), 1)) }

// optional reads a flag, and if that is set, n items of a size.
func (r *reader) optional(n uint32, size int) []byte {
	if !r.flag() {
		return nil
	}
	return r.items(n, size)
}

// refs reads a count, and that many references.
func (r *reader) refs() []int32 {
	data := r.items(r.u32(), refSize)
	refs := make([]int32, len(data)/refSize)
	for i := range refs {
		refs[i] = int32(le.Uint32(data[refSize*i:]))
	}
	return refs
}

// floatAt is number i of an array of them.
func floatAt(data []byte, i int) float32 { return math.Float32frombits(le.Uint32(data[4*i:])) }

// inRange is false for what is not a number, too.
func inRange(value float32) bool { return mgl32.Abs(value) <= MaxCoordinate }

// fraction brings a value within 0 and 1.
func fraction(value float32) float32 {
	if value > 0 {
		return min(value, 1)
	}
	return 0
}
