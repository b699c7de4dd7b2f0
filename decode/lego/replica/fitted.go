package replica

import "hash/maphash"

// fitted remembers which variants fitted recent constructions. A server sends the same components to each player who comes
// near an object, and trying every variant again would be a fifth of following a capture.
type fitted struct {
	seed   maphash.Seed
	latest [1 << 12]fit // by key
}

type fit struct{ key, candidates uint64 }

// fitOf is the place for the construction being read. Its candidates are 0 unless they are known.
func (f *fitter) fitOf(variants int32) *fit {
	if f.fitted == nil {
		f.fitted = &fitted{seed: maphash.MakeSeed()}
	}
	from := f.start / 8
	key := maphash.Bytes(f.fitted.seed, f.data[from:]) ^ maphash.Comparable(f.fitted.seed, [3]int{int(variants), f.start % 8, max(f.end-8*from, 0)})
	place := &f.fitted.latest[key%uint64(len(f.fitted.latest))]
	if place.key != key {
		*place = fit{key: key}
	}
	return place
}
