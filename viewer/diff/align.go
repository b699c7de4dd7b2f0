package diff

import (
	"slices"
	"sort"
)

// maxEdits bounds the exact search, whose time and memory grow with its square.
const maxEdits = 1000

// Align returns the places of a longest run of items that two lists have in common, in order.
func Align[T comparable](a, b []T) (common [][2]int) {
	start := 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		common, start = append(common, [2]int{start, start}), start+1
	}
	middle, found := shortestEdit(a[start:], b[start:])
	if !found {
		middle = byOccurrence(a[start:], b[start:])
	}
	for _, at := range middle {
		common = append(common, [2]int{start + at[0], start + at[1]})
	}
	return common
}

// shortestEdit is Myers's algorithm. Round d holds, for each diagonal, how far into a it gets with d edits.
func shortestEdit[T comparable](a, b []T) (common [][2]int, found bool) {
	if len(a) == 0 || len(b) == 0 {
		return nil, true
	}
	var rounds [][]int32
	// from is where round d enters its j-th diagonal, and which of the round before it comes from.
	from := func(d, j int) (x, previous int) {
		switch {
		case d == 0:
			return 0, 0
		case j == 0 || j < d && rounds[d-1][j-1] < rounds[d-1][j]:
			return int(rounds[d-1][j]), j
		}
		return int(rounds[d-1][j-1]) + 1, j - 1
	}
	for d := 0; d <= maxEdits; d++ {
		rounds = append(rounds, make([]int32, d+1))
		for j := range d + 1 {
			x, _ := from(d, j)
			y := x - (2*j - d)
			for x < len(a) && y < len(b) && a[x] == b[y] {
				x, y = x+1, y+1
			}
			rounds[d][j] = int32(x)
			if x < len(a) || y < len(b) {
				continue
			}
			for ; d >= 0; d-- {
				entry, previous := from(d, j)
				for x := int(rounds[d][j]) - 1; x >= entry; x-- {
					common = append(common, [2]int{x, x - (2*j - d)})
				}
				j = previous
			}
			slices.Reverse(common)
			return common, true
		}
	}
	return nil, false
}

// byOccurrence pairs each item's n-th occurrence with its n-th, and keeps the longest chain that does not cross.
func byOccurrence[T comparable](a, b []T) (common [][2]int) {
	places := map[T][]int{}
	for j, item := range b {
		places[item] = append(places[item], j)
	}
	type step struct {
		at       [2]int
		previous *step
	}
	var ends []*step
	for i, item := range a {
		if len(places[item]) == 0 {
			continue
		}
		s := &step{at: [2]int{i, places[item][0]}}
		places[item] = places[item][1:]
		n := sort.Search(len(ends), func(n int) bool { return ends[n].at[1] > s.at[1] })
		if n > 0 {
			s.previous = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, nil)
		}
		ends[n] = s
	}
	if len(ends) > 0 {
		for s := ends[len(ends)-1]; s != nil; s = s.previous {
			common = append(common, s.at)
		}
	}
	slices.Reverse(common)
	return common
}

// Gaps calls visit for each stretch between common items, as ranges of the two lists.
func Gaps(common [][2]int, lenA, lenB int, visit func(fromA, toA, fromB, toB int)) {
	next := [2]int{}
	for _, at := range append(slices.Clip(common), [2]int{lenA, lenB}) {
		if at != next {
			visit(next[0], at[0], next[1], at[1])
		}
		next = [2]int{at[0] + 1, at[1] + 1}
	}
}
