package benchtest

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"brickshark/bundle"
	"brickshark/decode/wire"
)

// idStep is how far an ID moves with each session or lap. It is more than a recording's IDs are apart.
const idStep = 1 << 12

// cast is who and what is in a recording.
type cast struct {
	characters map[uint64]bool
	latecomers map[uint64]bool // objects that are first mentioned within the lap
	names      []string
}

func (p play) castOf(recording []bundle.Record, lapStart int) *cast {
	c := &cast{characters: map[uint64]bool{}, latecomers: map[uint64]bool{}}
	seen, isInLap := map[uint64]bool{}, false
	editor := &wire.Editor{
		Integer: func(kind wire.Kind, id *uint64) {
			switch {
			case !kind.IsID() || int64(*id) <= 0:
			case kind == wire.CharacterID:
				c.characters[*id] = true
			case !seen[*id]:
				seen[*id], c.latecomers[*id] = true, isInLap
			}
		},
		Text: func(kind wire.Kind, text *wire.Text) {
			if kind == wire.PlayerName && text.Value != "" && !slices.Contains(c.names, text.Value) {
				c.names = append(c.names, text.Value)
			}
		},
		Bytes: func(wire.Kind, *[]byte) {},
	}
	recode := p.newRecoder()
	for i, record := range recording {
		isInLap = i >= lapStart
		recode(&record, editor)
		if record.Character != 0 {
			c.characters[uint64(record.Character)] = true
		}
	}
	return c
}

// standIns makes the players of each session, and the new objects of each lap, differ from all others.
type standIns struct {
	*cast
	session, lap int
}

func (s *standIns) editor() *wire.Editor {
	return &wire.Editor{Integer: s.integer, Text: s.text, Bytes: s.bytes}
}

func (s *standIns) id(original uint64) uint64 {
	switch {
	case s.characters[original]:
		return original + uint64(s.session)*idStep
	case s.latecomers[original]:
		return original + uint64(s.lap)*idStep
	}
	return original
}

// name ends in the session's number. It keeps its length where it can, since some fields are full.
func (s *standIns) name(original string) string {
	number := strconv.Itoa(s.session)
	return original[:max(1, len(original)-len(number))] + number
}

func (s *standIns) integer(kind wire.Kind, value *uint64) {
	if kind.IsID() {
		*value = s.id(*value)
	}
}

func (s *standIns) text(kind wire.Kind, text *wire.Text) {
	switch {
	case text.Value == "":
	case kind == wire.PlayerName || kind == wire.Account:
		text.Value = s.name(text.Value)
	case kind == wire.Document:
		for _, name := range s.names {
			text.Value = strings.ReplaceAll(text.Value, name, s.name(name))
		}
	case kind == wire.UUID && len(text.Value) > 8:
		start, _ := strconv.ParseUint(text.Value[:8], 16, 32)
		text.Value = fmt.Sprintf("%08x%s", start^uint64(s.session), text.Value[8:])
	}
}

func (s *standIns) bytes(kind wire.Kind, data *[]byte) {
	switch kind {
	case wire.UUID:
		binary.BigEndian.PutUint32(*data, binary.BigEndian.Uint32(*data)^uint32(s.session))
	case wire.SkillStream:
		s.replaceAtAnyBit(*data)
	}
}

// replaceAtAnyBit finds IDs of 64 bits in a stream that has no layout.
func (s *standIns) replaceAtAnyBit(data []byte) {
	for bit := 0; bit+64 <= 8*len(data); bit++ {
		var window [9]byte
		copy(window[:], data[bit/8:])
		shift := bit % 8
		id := bits.ReverseBytes64(binary.BigEndian.Uint64(window[:])<<shift | uint64(window[8])>>(8-shift))
		flips := bits.ReverseBytes64(id ^ s.id(id))
		for n := 0; flips != 0; n, flips = n+1, flips<<1 {
			data[(bit+n)/8] ^= byte(flips>>63) << (7 - (bit+n)%8)
		}
	}
}
