package sorting

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheOrderIsThatOfSlicesEvenAmongEquals(t *testing.T) {
	type entry struct{ key, place int }
	byKey := func(a, b entry) int { return a.key - b.key }
	random := rand.New(rand.NewPCG(1, 2))
	for size := range 200 {
		var list []entry
		for place := range size {
			list = append(list, entry{random.IntN(1 + size/4), place})
		}
		all := slices.Values(list)
		if got, want := SortedFunc(all, byKey), slices.SortedFunc(all, byKey); !slices.Equal(got, want) {
			t.Fatalf("sorted %v, want %v", got, want)
		}
		if got, want := SortedStableFunc(all, byKey), slices.SortedStableFunc(all, byKey); !slices.Equal(got, want) {
			t.Fatalf("sorted stably %v, want %v", got, want)
		}
	}
}
