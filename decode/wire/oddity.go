package wire

import (
	"fmt"
	"math"
)

// Oddity is a value that reads, but cannot be right. That is mostly the sign of a layout that is off by some bits.
type Oddity struct {
	Field string // just the name
	Bit   int    // within the field
	Fault string // such as "is not a number"
}

const (
	// A rotation's length may be this far from 1, for programs that do not normalise after each turn.
	rotationSlack = 0.1
	// farthest is beyond any place, speed or size in a game.
	farthest = 1e9
)

// EncodeChecked is Encode that also gives the first value that cannot be right, or nil.
func EncodeChecked(layout Layout) (data []byte, first *Oddity, err error) {
	r := rewriters.Get().(*Rewriter)
	defer rewriters.Put(r)
	data, _, err = r.encode(layout, true)
	if err != nil {
		return nil, nil, err
	}
	return append([]byte(nil), data...), r.codec.oddity, nil
}

// Rotation says that the floats just before, however they are laid out, make up a rotation.
func (c *Codec) Rotation(name string, q Quat) {
	// All zeros stand for no rotation. A turn about no axis is what DarkflameServer gives an object that looks at its
	// own place, or straight back.
	if !c.checking || q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] >= -1 && q[3] <= 1 {
		return
	}
	var square float64
	for _, part := range q {
		square += float64(part) * float64(part)
	}
	if length := math.Sqrt(square); math.Abs(length-1) > rotationSlack {
		c.noteOddity(name, c.pos-1, fmt.Sprintf("is a rotation of length %.3g and no unit quaternion", length))
	}
}

// checkFloats comes before the values are written. Alone, a float may be infinite or huge to mean "no limit".
func (c *Codec) checkFloats(name string, values []float32) {
	for _, value := range values {
		switch size := math.Abs(float64(value)); {
		case math.IsNaN(size):
			c.noteOddity(name, c.pos, "is not a number (NaN)")
		case len(values) == len(Vec3{}) && size > farthest && size != math.MaxFloat32:
			c.noteOddity(name, c.pos, fmt.Sprintf("has a coordinate of %.3g, far outside any world", value))
		}
	}
}

func (c *Codec) noteOddity(name string, bit int, fault string) {
	if c.oddity == nil {
		c.oddity = &Oddity{name, bit, fault}
	}
}
