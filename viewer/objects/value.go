package objects

import (
	"math"
	"sort"
	"strconv"

	"brickshark/decode/wire"
)

// Value is one field of an object through time.
type Value struct {
	Group, Name string // Group is a component, or Claimed
	Kind        wire.Kind
	Changes     []Change // in timeline order
	Derived     bool     // worked out, and in no packet

	labels   map[any]string
	sent     int32           // the last record that had it
	caughtUp map[int32]int32 // the latest change that each connection has been sent
	behind   bool            // the last record was a late copy of an older change
}

// Change is a value from the packet that set it on. Sending the same again is no change.
type Change struct {
	Time   int64
	Record int32
	Value  any // that of a wire.Field, Empty, or nil for none
}

// Empty is a list with nothing in it.
type Empty struct{}

func (Empty) String() string { return "none" }

// Every connection gets its copy of a change within this time.
const copiesWithin = 1_000_000

// set notes a change, unless it is a copy. One connection may be sent several changes before the next gets the
// first, and the value must not then go back and forth.
func (v *Value) set(from origin, value any) {
	v.sent, v.behind = from.record, false
	last := len(v.Changes) - 1
	known, seen := v.caughtUp[from.connection]
	if v.caughtUp == nil {
		v.caughtUp = map[int32]int32{}
	}
	if seen && int(known) < last {
		// From the change that stood when the oldest copy still under way was made.
		for i := max(int(known), v.standing(from.time-copiesWithin, math.MaxInt32)); i < last; i++ {
			if v.Changes[i].Value == value && (i > int(known) || v.Changes[last].Value != value) {
				v.caughtUp[from.connection], v.behind = int32(i), true
				return
			}
		}
	}
	if last < 0 || v.Changes[last].Value != value {
		v.Changes = append(v.Changes, Change{from.time, from.record, value})
	}
	last = len(v.Changes) - 1
	if !seen || int(known) != last {
		v.caughtUp[from.connection] = int32(last)
	}
}

// standing is the place of the last change up to a time and a record, or -1.
func (v *Value) standing(time int64, record int) int {
	return sort.Search(len(v.Changes), func(i int) bool { return v.Changes[i].Time > time || int(v.Changes[i].Record) > record }) - 1
}

// Moment is a time, and the last record that counts among those which share it.
type Moment struct {
	Time   int64
	Record int
}

// After is the moment after every record up to a time.
func After(time int64) Moment { return Moment{time, math.MaxInt32} }

// Place is that in Changes of the one standing at a moment, or -1 before the first.
func (v *Value) Place(at Moment) int { return v.standing(at.Time, at.Record) }

// At is the change that stands at a moment, if the object has the value then.
func (v *Value) At(at Moment) (change Change, has bool) {
	if i := v.Place(at); i >= 0 {
		change = v.Changes[i]
	}
	return change, change.Value != nil
}

// Label is what one of its numbers means, or "".
func (v *Value) Label(value any) string { return v.labels[value] }

// Numbers is what can be plotted of a value: nothing, itself, or a vector's parts.
func (v *Value) Numbers(value any, into []float64) []float64 {
	var parts []float32
	switch value := value.(type) {
	case bool:
		if value {
			return append(into, 1)
		}
		return append(into, 0)
	case int64:
		return append(into, float64(value))
	case float64:
		return append(into, value)
	case string: // 64-bit integers are text
		if v.Kind != wire.Plain && v.Kind != wire.Clock {
			break
		}
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			return append(into, number)
		}
	case wire.Vec3:
		parts = value[:]
	case wire.Quat:
		parts = value[:]
	}
	for _, part := range parts {
		into = append(into, float64(part))
	}
	return into
}

// AppendJSON writes a change's value as `decode --json` does.
func (c Change) AppendJSON(b []byte) []byte {
	if c.Value == (Empty{}) {
		return append(b, "[]"...)
	}
	return (&wire.Field{Value: c.Value}).AppendJSON(b)
}
