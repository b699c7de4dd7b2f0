package filter

import (
	"math"
	"slices"

	"brickshark/viewer/index"
	"brickshark/world3d"
)

// The index is asked a term at a time for a run of records. In WebAssembly that is several times faster than walking
// the filter for each record.

// tables are one term's verdicts.
type tables struct {
	byKind, byRoute []verdict
	kindsDecide     bool // byKind has a verdict other than open
	// Stored numbers from edges[n-1] up to but not including edges[n] have the verdict between[n].
	edges   []int64
	between []verdict
	names   nameCache
}

// ask gives what the index alone says of the records from index from on.
func (m *Matcher) ask(n *node, from int, verdicts []verdict, depth int) {
	switch {
	case n.kind == single:
		m.askTerm(n.term, from, verdicts)
		return
	case len(n.parts) == 0: // the empty filter
		fill(verdicts, yes)
		return
	}
	m.ask(n.parts[0], from, verdicts, depth)
	if n.kind == negation {
		negate(verdicts)
	}
	for _, part := range n.parts[1:] {
		if depth == len(m.scratch) {
			m.scratch = append(m.scratch, nil)
		}
		m.scratch[depth] = resized(m.scratch[depth], len(verdicts))
		m.ask(part, from, m.scratch[depth], depth+1)
		combine(verdicts, m.scratch[depth], n.kind == allOf)
	}
}

func (m *Matcher) askTerm(t *term, from int, verdicts []verdict) {
	x, n, known := m.x, t.name, &m.tables[t.number]
	if t.asksByName() {
		m.askByName(t, from, verdicts)
		return
	}
	if n != nil && n.ofRoute != nil {
		for routes := x.Routes(); len(known.byRoute) < len(routes); {
			route := &routes[len(known.byRoute)]
			record := route.Record()
			value := n.ofRoute(route, &record)
			known.byRoute = append(known.byRoute, verdictOf(value != nil && t.holds(value)))
		}
		index.ByRoute(x, from, known.byRoute, verdicts)
		return
	}
	if n == playerName {
		m.askPlayers(t, from, verdicts)
		return
	}
	if known.kindsDecide {
		index.ByKind(x, from, known.byKind, verdicts)
	} else {
		fill(verdicts, open)
	}
	if n != nil && n.ofRows != nil {
		m.askRows(t, from, verdicts)
	}
}

func (m *Matcher) askPlayers(t *term, from int, verdicts []verdict) {
	known := map[*world3d.Player]verdict{nil: no}
	for i := range verdicts {
		player := m.x.PlayerOf(from + i)
		if _, asked := known[player]; !asked {
			known[player] = verdictOf(t.holds(label(player.Label())))
		}
		verdicts[i] = known[player]
	}
}

func (m *Matcher) askRows(t *term, from int, verdicts []verdict) {
	known, lacking := &m.tables[t.number], no
	if t.name == bitsName {
		lacking = open
	}
	if t.name.form == wallClock && t.any(func(l *literal) bool { return l.zone != nil }) {
		m.askClock(t, from, verdicts)
		return
	}
	m.cells = slices.Grow(m.cells[:0], len(verdicts))
	cells := m.cells[:len(verdicts)]
	if known.between == nil {
		m.findEdges(t)
	}
	if last := len(cells) - 1; t.name.rises {
		t.name.ofRows(m.x, from, cells[:1])
		t.name.ofRows(m.x, from+last, cells[last:])
		if _, high, v := known.around(cells[0].stored); cells[last].stored <= high {
			fill(verdicts, v)
			return
		}
	}
	t.name.ofRows(m.x, from, cells)
	low, high, v := known.around(cells[0].stored)
	for i, c := range cells {
		switch {
		case verdicts[i] != open:
		case !c.has:
			verdicts[i] = lacking
		default:
			if c.stored < low || c.stored > high {
				low, high, v = known.around(c.stored)
			}
			verdicts[i] = v
		}
	}
}

// askClock compares with what a clock showed. That comes round again and can be put back, so it has no edges.
func (m *Matcher) askClock(t *term, from int, verdicts []verdict) {
	first, last := m.x.Time(from), m.x.Time(from+len(verdicts)-1)
	if !t.any(func(l *literal) bool {
		return !l.runsEvenly(first, last) || m.order(t, first, l) != m.order(t, last, l)
	}) {
		fill(verdicts, m.verdictAt(t, first))
		return
	}
	half := len(verdicts) / 2
	m.askClock(t, from, verdicts[:half])
	m.askClock(t, from+half, verdicts[half:])
}

// around gives a stored number's verdict, and the least and greatest numbers between the same edges.
func (k *tables) around(stored int64) (low, high int64, v verdict) {
	place, onEdge := slices.BinarySearch(k.edges, stored)
	if onEdge {
		place++
	}
	low, high = math.MinInt64, math.MaxInt64
	if place > 0 {
		low = k.edges[place-1]
	}
	if place < len(k.edges) {
		high = k.edges[place] - 1
	}
	return low, high, k.between[place]
}

// findEdges finds the stored numbers at which the value reaches, and passes, each literal.
func (m *Matcher) findEdges(t *term) {
	known := &m.tables[t.number]
	t.any(func(l *literal) bool {
		for side := range 2 {
			edge := int64(math.MinInt64)
			for step := uint64(1) << 63; step > 0; step >>= 1 {
				if m.order(t, edge+int64(step-1), l) < side {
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
	return verdictOf(t.negated != t.ordered(func(l *literal) (int, bool) { return m.order(t, stored, l), true }))
}

func (m *Matcher) order(t *term, stored int64, l *literal) int {
	if l.zone != nil {
		return l.sideOf(integer(l.reading(stored)))
	}
	return l.sideOf(t.name.valueOf(m.x, stored))
}
