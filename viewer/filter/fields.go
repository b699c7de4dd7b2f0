package filter

import (
	"encoding/hex"
	"strconv"
	"strings"

	"brickshark/decode/wire"
)

// step is one part of a path. A key is looked for at any depth; an index applies to what the step before it found.
type step struct {
	key       string
	index     int // or -1
	indexOnly bool
}

type path []step

// keyStep lets a number also stand for a place in a list, and x, y, z and w for those in a vector.
func keyStep(key string, followsAnother bool) step {
	if place, err := strconv.ParseUint(key, 10, 31); err == nil && followsAnother {
		return step{key: key, index: int(place)}
	}
	if len(key) == 1 && followsAnother {
		return step{key: key, index: strings.Index("xyzw", strings.ToLower(key))}
	}
	return step{key: key, index: -1}
}

// progress has bit n set if the way down to a value has met the first n steps, and in just if its last part met the
// nth. So one walk tries every way to match.
type progress struct{ met, just uint32 }

func (p path) intoKey(from progress, key string) progress {
	to := progress{met: from.met}
	for n := range p {
		if s := &p[n]; from.met>>n&1 != 0 && len(s.key) == len(key) && !s.indexOnly && strings.EqualFold(s.key, key) {
			to.just |= 2 << n
		}
	}
	to.met |= to.just
	return to
}

func (p path) intoIndex(from progress, index int) progress {
	to := progress{met: from.met}
	for n := range p {
		if from.just>>n&1 != 0 && p[n].index == index {
			to.just |= 2 << n
		}
	}
	to.met |= to.just
	return to
}

// search walks a field tree as its JSON has it, without writing that.
type search struct {
	*term
	found bool // the path led to something
}

func (t *term) holdsIn(root *wire.Field) bool {
	s := search{term: t}
	passed := s.field(root, progress{met: 1, just: 1})
	return s.found && passed != t.negated
}

func (s *search) arrived(at progress) bool {
	arrived := at.met>>len(s.path) != 0 && len(s.inside) == 0
	s.found = s.found || arrived
	return arrived
}

// try asks about a value that the path has led to.
func (s *search) try(value any) bool {
	s.seen.value(s.op, value)
	return s.passes(value)
}

func (s *search) field(f *wire.Field, at progress) bool {
	if f.Shape == wire.Leaf || f.Value != nil {
		return s.value(f.Value, at)
	}
	if s.arrived(at) && s.op == present {
		return true
	}
	if f.Tag != "" {
		if s.value(f.Name, s.path.intoKey(at, f.Tag)) || f.Failed && s.value(true, s.path.intoKey(at, "(did not read)")) {
			return true
		}
		at = s.path.intoKey(s.path.intoKey(at, f.Name), "fields")
		if s.arrived(at) && s.op == present {
			return true
		}
	}
	place := 0
	for _, child := range f.Children {
		if child.Framing {
			continue
		}
		if f.Shape == wire.Array && s.entry(child, s.path.intoIndex(at, place)) || f.Shape != wire.Array && s.member(child, at) {
			return true
		}
		place++
	}
	return false
}

func (s *search) member(f *wire.Field, at progress) bool {
	for under := f.Under; under != ""; {
		var holder string
		holder, under, _ = strings.Cut(under, ".")
		at = s.path.intoKey(at, holder)
		if s.arrived(at) && s.op == present {
			return true
		}
	}
	return s.field(f, s.path.intoKey(at, f.Name))
}

func (s *search) entry(f *wire.Field, at progress) bool {
	if s.field(f, at) {
		return true
	}
	text, _ := f.Value.(string)
	key, value, isSetting := Setting(text)
	return isSetting && s.value(value, s.path.intoKey(at, key))
}

// Setting splits an entry of a name-value list (LDF), which JSON has as "key=type:value".
func Setting(text string) (key, value string, isSetting bool) {
	key, typed, _ := strings.Cut(text, "=")
	valueType, value, hasType := strings.Cut(typed, ":")
	return key, value, hasType && valueType != "" && strings.Trim(valueType, "0123456789") == ""
}

func (s *search) value(value any, at progress) bool {
	switch v := value.(type) {
	case wire.Vec3:
		return s.floats(v[:], at)
	case wire.Quat:
		return s.floats(v[:], at)
	case string:
		if len(s.inside) > 0 {
			return at.just>>len(s.path) != 0 && s.document(v)
		}
	case []byte:
		if inside := s.path.intoKey(at, "hex"); !s.arrived(at) && s.arrived(inside) {
			return s.try(hex.EncodeToString(v))
		}
	}
	return s.arrived(at) && s.try(value)
}

func (s *search) floats(values []float32, at progress) bool {
	if s.arrived(at) && s.op == present {
		return true
	}
	for i, value := range values {
		if s.arrived(s.path.intoIndex(at, i)) && s.try(float64(value)) {
			return true
		}
	}
	return false
}
