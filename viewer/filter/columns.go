package filter

import (
	"math"
	"slices"
	"time"
)

// The index is asked a term at a time for a run of records. In WebAssembly that is several times faster than walking
// the filter for each record.

// tables are one term's verdicts.
type tables struct {
	byKind, byRoute []verdict
	bySetting       []bool // by kind: the field can only be a key of a name-value list
	// Stored numbers from edges[n-1] up to but not including edges[n] have the verdict between[n].
	edges   []int64
	between []verdict
}

// ask gives what the index alone says of the records from index from on.
func (m *Matcher) ask(n *node, from int, verdicts []verdict, depth int) {
	switch {
	case n.kind == single:
		m.askTerm(n.term, from, verdicts)
		return
	case len(n.parts) == 0: // the empty filter
		for i := range verdicts {
			verdicts[i] = yes
		}
		return
	}
	if m.ask(n.parts[0], from, verdicts, depth); n.kind == negation {
		for i, v := range verdicts {
			verdicts[i] = yes - v
		}
	}
	for _, part := range n.parts[1:] {
		if depth == len(m.scratch) {
			m.scratch = append(m.scratch, nil)
		}
		m.scratch[depth] = slices.Grow(m.scratch[depth][:0], len(verdicts))
		others := m.scratch[depth][:len(verdicts)]
		if m.ask(part, from, others, depth+1); n.kind == allOf {
			for i, v := range others {
				verdicts[i] = min(verdicts[i], v)
			}
		} else {
			for i, v := range others {
				verdicts[i] = max(verdicts[i], v)
			}
		}
	}
}

func (m *Matcher) askTerm(t *term, from int, verdicts []verdict) {
	x, known := m.x, &m.tables[t.number]
	for i := range verdicts {
		verdicts[i] = known.byKind[x.KindOf(from+i)]
	}
	switch n := t.name; {
	case n == nil:
	case n.ofRoute != nil:
		for routes := x.Routes(); len(known.byRoute) < len(routes); {
			route := &routes[len(known.byRoute)]
			record := route.Record()
			value := n.ofRoute(route, &record)
			known.byRoute = append(known.byRoute, verdictOf(value != nil && t.holds(value)))
		}
		for i := range verdicts {
			verdicts[i] = known.byRoute[x.RouteOf(from+i)]
		}
	case n.ofRow != nil:
		m.askRows(t, from, verdicts)
	}
}

func (m *Matcher) askRows(t *term, from int, verdicts []verdict) {
	known, lacking := &m.tables[t.number], no
	if t.name == bitsName {
		lacking = open
	}
	daily := t.name == timeName && t.any(func(l *literal) bool { return l.timeOfDay })
	if known.between == nil && !daily {
		m.findEdges(t)
	}
	for i, v := range verdicts {
		if v != open {
			continue
		}
		switch stored, has := t.name.ofRow(m.x, from+i); {
		case !has:
			verdicts[i] = lacking
		case daily:
			verdicts[i] = m.verdictAt(t, stored)
		default:
			low, high := 0, len(known.edges)
			for low < high {
				if middle := (low + high) >> 1; known.edges[middle] <= stored {
					low = middle + 1
				} else {
					high = middle
				}
			}
			verdicts[i] = known.between[low]
		}
	}
}

// findEdges finds the stored numbers at which the value reaches, and passes, each literal.
func (m *Matcher) findEdges(t *term) {
	known := &m.tables[t.number]
	t.any(func(l *literal) bool {
		for side := range 2 {
			edge := int64(math.MinInt64)
			for step := uint64(1) << 63; step > 0; step >>= 1 {
				if value := t.name.valueOf(m.x, edge+int64(step-1)); value.compare(&l.number) < side {
					edge += int64(step)
				}
			}
			known.edges = append(known.edges, edge)
		}
		return false
	})
	slices.Sort(known.edges)
	known.edges = slices.Compact(known.edges)
	for _, stored := range slices.Concat([]int64{math.MinInt64}, known.edges) {
		known.between = append(known.between, m.verdictAt(t, stored))
	}
}

func (m *Matcher) verdictAt(t *term, stored int64) verdict {
	value := t.name.valueOf(m.x, stored)
	return verdictOf(t.negated != t.ordered(func(l *literal) (int, bool) {
		if l.timeOfDay {
			clock := integer(sinceMidnight(time.UnixMilli(int64(value.asFloat())).In(m.filter.zone)))
			return clock.compare(&l.number), true
		}
		return value.compare(&l.number), true
	}))
}
