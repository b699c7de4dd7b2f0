package scrub

import (
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
)

// idMap replaces character IDs with their placeholders.
type idMap struct {
	placeholders map[int64]int64
}

// PlaceholderBase plus k stands for the k-th lowest captured character ID, from 1. Bystanders follow.
const PlaceholderBase = 0x1FEDC00000000000

func (s *survey) placeholders() idMap {
	var all ordered[int64]
	for _, id := range slices.Sorted(slices.Values(s.captured.members)) {
		all.add(id)
	}
	for _, id := range s.seen.members {
		if s.anonymise && (s.certain[id] || !s.others[id]) {
			all.add(id)
		}
	}
	m := idMap{map[int64]int64{}}
	for id, k := range all.numbers {
		m.placeholders[id] = PlaceholderBase + int64(k)
	}
	return m
}

func (m *idMap) of(id int64) int64 { return cmp.Or(m.placeholders[id], id) }

// A short number in text is more likely a count than an ID; real character IDs have 19 digits.
var longNumber = regexp.MustCompile(`[0-9]{15,}`)

func (m *idMap) inText(text string) string {
	if len(text) < 15 {
		return text
	}
	return longNumber.ReplaceAllStringFunc(text, func(digits string) string {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil && m.placeholders[id] != 0 {
			return strconv.FormatInt(m.placeholders[id], 10)
		}
		return digits
	})
}

// inBits replaces IDs at any bit offset from start on, in place. It is only for bits that have no layout.
func (m *idMap) inBits(data []byte, start int) {
	var window uint64
	filled := 0
	for bit := start; bit < 8*len(data); bit++ {
		window = window<<1 | uint64(data[bit/8]>>(7-bit%8)&1)
		// Real character IDs have bit 60 set; a small number would match by chance.
		id := int64(bits.ReverseBytes64(window))
		if filled++; filled < 64 || id>>48 == 0 || m.placeholders[id] == 0 {
			continue
		}
		replacement := bits.ReverseBytes64(uint64(m.placeholders[id]))
		for i := range 64 {
			at := bit - i
			data[at/8] = data[at/8]&^(0x80>>(at%8)) | byte(replacement>>i&1)<<(7-at%8)
		}
		filled = 0
	}
}
