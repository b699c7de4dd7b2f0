package diff

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"brickshark/bundle/column"
)

// matches are the pairs that are the Same. Most are, so each is kept as a few numbers.
type matches struct {
	list  column.Of[match]
	kinds column.Of[matchKind]
}

type match struct{ recorded, replayed, request, turn, kind int32 }

// matchKind is what matches in a row have in common.
type matchKind struct {
	name    string
	subject Subject // without its Request
}

// AddPair adds a pair. One that is the Same is not put in Pairs until Unfold.
func (r *Result) AddPair(pair Pair) {
	r.added++
	pair.turn = r.added
	if pair.Outcome != Same {
		r.Pairs = append(r.Pairs, pair)
		return
	}
	m, kind := &r.matches, matchKind{pair.Name, pair.Subject}
	kind.subject.Request = 0
	if m.kinds.Len() == 0 || *m.kinds.At(m.kinds.Len() - 1) != kind {
		m.kinds.Append(kind)
	}
	m.list.Append(match{int32(pair.Recorded), int32(pair.Replayed), int32(pair.Request), pair.turn, int32(m.kinds.Len() - 1)})
}

// All has Pairs, and then the pairs that are not unfolded. One of those is valid only until the next.
func (r *Result) All() iter.Seq[*Pair] {
	return func(yield func(*Pair) bool) {
		for i := range r.Pairs {
			if !yield(&r.Pairs[i]) {
				return
			}
		}
		pair := Pair{Outcome: Same}
		for n := range r.matches.list.Len() {
			m := r.matches.list.At(n)
			kind := r.matches.kinds.At(int(m.kind))
			pair.Name, pair.Subject = kind.name, kind.subject
			pair.Recorded, pair.Replayed, pair.Request, pair.turn = int(m.recorded), int(m.replayed), int(m.request), m.turn
			if !yield(&pair) {
				return
			}
		}
	}
}

// Unfold puts every pair in Pairs, in the recording's order.
func (r *Result) Unfold() {
	if r.matches.list.Len() == 0 {
		return
	}
	all := make([]Pair, 0, len(r.Pairs)+r.matches.list.Len())
	for pair := range r.All() {
		all = append(all, *pair)
	}
	r.Pairs, r.matches = all, matches{}
	r.Sort()
}

// Sort puts Pairs in the recording's order. An extra answer goes after the pair that came before it in the replay.
func (r *Result) Sort() {
	type place struct {
		recorded, replayed, turn int32
		from                     int
	}
	both, places := r.inReplaysOrder(), make([]place, len(r.Pairs))
	for i := range r.Pairs {
		pair := &r.Pairs[i]
		places[i] = place{int32(pair.Recorded), -1, pair.turn, i}
		if pair.Outcome != Extra {
			continue
		}
		places[i].recorded, places[i].replayed = -1, int32(pair.Replayed)
		if n := sort.Search(len(both), func(n int) bool { return int(both[n].replayed) > pair.Replayed }); n > 0 {
			places[i].recorded = both[n-1].recorded
		}
	}
	slices.SortFunc(places, func(p, q place) int {
		return cmp.Or(int(p.recorded-q.recorded), int(p.replayed-q.replayed), int(p.turn-q.turn), p.from-q.from)
	})
	sorted := make([]Pair, len(places))
	for i, p := range places {
		sorted[i] = r.Pairs[p.from]
	}
	r.Pairs = sorted
}

// inReplaysOrder lists the pairs that have both sides, if there is an extra answer to place among them.
func (r *Result) inReplaysOrder() (both []match) {
	if !slices.ContainsFunc(r.Pairs, func(pair Pair) bool { return pair.Outcome == Extra }) {
		return nil
	}
	for pair := range r.All() {
		if pair.Recorded >= 0 && pair.Replayed >= 0 {
			both = append(both, match{recorded: int32(pair.Recorded), replayed: int32(pair.Replayed), turn: pair.turn})
		}
	}
	// A broadcast is in several pairs, whose order must not depend on which are unfolded.
	slices.SortFunc(both, func(p, q match) int { return int(p.turn - q.turn) })
	slices.SortFunc(both, func(p, q match) int { return int(p.replayed - q.replayed) })
	return both
}
