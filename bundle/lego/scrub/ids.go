package scrub

import (
	"cmp"
	"slices"

	neutral "brickshark/bundle/scrub"
)

// idMap replaces character IDs with their placeholders.
type idMap struct {
	placeholders map[int64]int64
}

// PlaceholderBase plus k stands for the k-th lowest captured character ID, from 1. Bystanders follow.
const PlaceholderBase = 0x1FEDC00000000000

func (s *survey) placeholders() idMap {
	var all neutral.Ordered[int64]
	for _, id := range slices.Sorted(slices.Values(s.captured.Members)) {
		all.Add(id)
	}
	for _, id := range s.seen.Members {
		if s.anonymise && (s.certain[id] || !s.others[id]) {
			all.Add(id)
		}
	}
	m := idMap{map[int64]int64{}}
	for id, k := range all.Numbers {
		// In a part of a portable bundle, a new number could be that of a character who is now a bystander.
		if isPlaceholder := id>>32 == PlaceholderBase>>32; s.anonymise || !isPlaceholder {
			m.placeholders[id] = PlaceholderBase + int64(k)
		}
	}
	return m
}

func (m *idMap) of(id int64) int64 { return cmp.Or(m.placeholders[id], id) }
