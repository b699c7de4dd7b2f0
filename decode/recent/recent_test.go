package recent

import (
	"math/rand/v2"
	"testing"
)

func TestItAgreesWithAMapWhenKeysShareSlots(t *testing.T) {
	var got Map[int]
	want, random := map[uint64]int{}, rand.New(rand.NewPCG(1, 2))
	for i := range 50_000 {
		key := random.Uint64N(8 << slotBits)
		if got.Get(key) != want[key] {
			t.Fatalf("key %d has %d, not %d", key, got.Get(key), want[key])
		}
		if random.IntN(4) == 0 {
			got.Set(key, i)
			want[key] = i
		}
	}
}
