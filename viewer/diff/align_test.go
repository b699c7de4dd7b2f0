package diff

import (
	"math/rand/v2"
	"testing"
)

func longestCommon(a, b []int) int {
	row := make([]int, len(b)+1)
	for _, item := range a {
		diagonal := 0
		for j := range b {
			above := row[j+1]
			row[j+1] = max(above, row[j])
			if item == b[j] {
				row[j+1] = diagonal + 1
			}
			diagonal = above
		}
	}
	return row[len(b)]
}

func TestAlignFindsALongestCommonRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 2000 {
		size, values := 12, 3
		if round%500 == 0 {
			size, values = 6000, 1000 // past maxEdits, where it only has to be a common run
		}
		var lists [2][]int
		for side := range lists {
			for range random.IntN(size) {
				lists[side] = append(lists[side], random.IntN(values))
			}
		}
		common, last := Align(lists[0], lists[1]), [2]int{-1, -1}
		for _, at := range common {
			if at[0] <= last[0] || at[1] <= last[1] || lists[0][at[0]] != lists[1][at[1]] {
				t.Fatalf("%v: %v", lists, common)
			}
			last = at
		}
		if size < maxEdits && len(common) != longestCommon(lists[0], lists[1]) {
			t.Fatalf("%v: %v", lists, common)
		}
	}
}
