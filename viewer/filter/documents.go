package filter

import (
	"slices"
	"strings"
	"sync"

	"brickshark/decode/lego/markup"
	"brickshark/viewer/index"
)

// documentNames lists the fields that hold XML, in all games.
var documentNames = sync.OnceValue(func() (names []string) {
	for _, g := range index.Games {
		names = append(names, g.Terms().Documents...)
	}
	return names
})

// splitAtDocument gives the steps up to a field that holds XML, and those that lead on into it.
func (p path) splitAtDocument() (outside, inside path) {
	for n, s := range p {
		if slices.ContainsFunc(documentNames(), func(name string) bool { return strings.EqualFold(name, s.key) }) {
			return p[:n+1], p[n+1:]
		}
	}
	return p, nil
}

// document looks at the attributes of XML. They have the paths that `brickshark table` gives them: "char.cc", and
// "i[2].l" for the second such attribute.
func (s *search) document(text string) (passed bool) {
	counts := map[[2]string]int{}
	// What comes before a fault in the XML still counts.
	_, _ = markup.Edit(text, func(v markup.Value) string {
		name := [2]string{v.Element, v.Attribute}
		counts[name]++
		if s.inside.leadsTo(v, counts[name]) {
			s.found = true
			passed = passed || s.try(v.Text)
		} else if !s.found && v.Attribute != "" {
			s.seen.attribute(v.Element + "." + v.Attribute)
		}
		return v.Text
	})
	return passed
}

// leadsTo takes a path inside a document: an element, an attribute, or both, perhaps with a count between them.
func (p path) leadsTo(v markup.Value, nth int) bool {
	if len(p) > 1 && p[1].indexOnly {
		return p[1].index == nth && slices.Concat(p[:1], p[2:]).leadsTo(v, nth)
	}
	switch len(p) {
	case 1:
		return strings.EqualFold(p[0].key, v.Element) || strings.EqualFold(p[0].key, v.Attribute)
	case 2:
		return strings.EqualFold(p[0].key, v.Element) && strings.EqualFold(p[1].key, v.Attribute)
	}
	return false
}
