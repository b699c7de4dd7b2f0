package filter

import (
	"slices"
	"strings"

	"brickshark/viewer/game"
)

// splitAtDocument divides a term's path at a field that holds XML: into the steps up to it, and those into it.
func (t *term) splitAtDocument(games *game.Set) {
	for n, s := range t.path {
		for _, g := range games.Games {
			if reader, is := g.(game.DocumentReader); is && reader.IsDocument(s.key) {
				t.path, t.inside, t.documents = t.path[:n+1], t.path[n+1:], reader
				return
			}
		}
	}
}

// document looks at the attributes of XML. They have the paths that `brickshark table` gives them: "char.cc", and
// "i[2].l" for the second such attribute.
func (s *search) document(text string) (passed bool) {
	counts := map[[2]string]int{}
	s.documents.EachValue(text, func(element, attribute, value string) {
		name := [2]string{element, attribute}
		counts[name]++
		if s.inside.leadsTo(element, attribute, counts[name]) {
			s.found = true
			passed = passed || s.try(value)
		} else if !s.found && attribute != "" {
			s.seen.attribute(element + "." + attribute)
		}
	})
	return passed
}

// leadsTo takes a path inside a document: an element, an attribute, or both, perhaps with a count between them.
func (p path) leadsTo(element, attribute string, nth int) bool {
	if len(p) > 1 && p[1].indexOnly {
		return p[1].index == nth && slices.Concat(p[:1], p[2:]).leadsTo(element, attribute, nth)
	}
	switch len(p) {
	case 1:
		return strings.EqualFold(p[0].key, element) || strings.EqualFold(p[0].key, attribute)
	case 2:
		return strings.EqualFold(p[0].key, element) && strings.EqualFold(p[1].key, attribute)
	}
	return false
}
