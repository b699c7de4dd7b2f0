package wire

import (
	"math"
	"strings"
)

// Wanted is what a Skim keeps. Texts in lists that look like "key=value" are always kept.
type Wanted struct {
	// Text, if set, asks for the strings that it accepts, whatever their names, and for all runs of bytes.
	Text func(string) bool
	// Digits says that Text may accept a whole number in decimal, which is how 64-bit integers are shown.
	Digits bool

	everything bool
	keys       []string
	hashes     uint64 // a bit for each of the keys
	wantsTags  bool   // "fields" is among the keys

	hasNumbers  bool
	least, most float64

	lastUnder   string // neighbours mostly have the same
	wantsHolder bool   // one of the keys is in it
}

// Want asks for the fields that JSON has under a key, in any case.
func (w *Wanted) Want(key string) {
	w.keys, w.hashes, w.lastUnder = append(w.keys, key), w.hashes|1<<hashOf(key), ""
	if !isPlainASCII([]byte(key)) {
		w.hashes = math.MaxUint64
	}
	w.wantsTags = w.wantsTags || strings.EqualFold(key, "fields")
}

// WantNumbers asks for the numbers in a range, whatever their names, and for the vectors that have one. A boolean
// counts as 0 or 1. Of the 64-bit integers, it gets only those that Text accepts.
func (w *Wanted) WantNumbers(least, most float64) {
	if w.hasNumbers {
		least, most = min(least, w.least), max(most, w.most)
	}
	w.hasNumbers, w.least, w.most = true, least, most
}

// hashOf is below 64, and the same for an ASCII name in any case.
func hashOf(name string) uint {
	if name == "" {
		return 0
	}
	return (uint(len(name)) + 2*uint(name[0])) & 63
}

// mayBeField rules out most of what wantsField does, and is small enough to be inlined.
func (w *Wanted) mayBeField(name, under string) bool {
	return w.everything || under != "" || w.hashes>>hashOf(name)&1 != 0
}

// wantsField reports whether a field is wanted for its name, or for that of an object that JSON has it under.
func (w *Wanted) wantsField(name, under string) bool {
	return w.everything || under != "" && w.wantsWithin(under) || w.hashes>>hashOf(name)&1 != 0 && w.wantsKey(name)
}

func (w *Wanted) wantsKey(name string) bool {
	for _, key := range w.keys {
		if key == name || len(key) == len(name) && strings.EqualFold(key, name) {
			return true
		}
	}
	return false
}

func (w *Wanted) wantsWithin(under string) bool {
	if under != w.lastUnder {
		w.lastUnder, w.wantsHolder = under, false
		for holder := range strings.SplitSeq(under, ".") {
			w.wantsHolder = w.wantsHolder || w.wantsKey(holder)
		}
	}
	return w.wantsHolder
}

// wantsTagged is for a group that JSON shows as {tag: name, "fields": {...}}.
func (w *Wanted) wantsTagged(tag, name string) bool {
	return w.wantsTags || w.hashes>>hashOf(tag)&1 != 0 && w.wantsKey(tag) || w.Text != nil && w.Text(name)
}

func (w *Wanted) wantsNumber(n float64) bool { return w.hasNumbers && n >= w.least && n <= w.most }

func (w *Wanted) wantsFloats(values []float32) bool {
	for _, value := range values {
		if w.wantsNumber(float64(value)) {
			return true
		}
	}
	return false
}

func (w *Wanted) wantsValue(value any) bool {
	switch v := value.(type) {
	case string:
		return w.Text != nil && w.Text(v)
	case []byte:
		return w.Text != nil
	case bool:
		return w.wantsNumber(asNumber(v))
	case int64:
		return w.wantsNumber(float64(v))
	case float64:
		return w.wantsNumber(v)
	case Vec3:
		return w.wantsFloats(v[:])
	case Quat:
		return w.wantsFloats(v[:])
	}
	return false
}

func asNumber(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func mayBeSetting(value any) bool {
	text, _ := value.(string)
	return strings.Contains(text, "=")
}
