package filter

import "slices"

// Reach is the number of records that can be judged so far. That is all the listed ones if their headers and kinds decide
// the filter, and otherwise those that the game has read.
func (m *Matcher) Reach() int {
	if m.x.Listed() == m.x.Len() || slices.ContainsFunc(m.filter.terms, (*term).needsReading) {
		return m.x.Len()
	}
	return m.x.Listed()
}

func (t *term) needsReading() bool {
	switch n := t.name; {
	case n == nil, n == gapName:
		return false
	case n == objectName, n == aboutName, t.asksByName():
		return true
	default:
		return n.ofKind == nil && n.ofRoute == nil && n.ofRows == nil
	}
}
