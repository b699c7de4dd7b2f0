package viewlink

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"brickshark/viewer/index"
)

// IsPlainFilter reports whether a filter is made only of whole words from packet names and of numbers below 65,536,
// and names none of the given people. Any other could hold a name, typed text or a character's ID.
func IsPlainFilter(filter string, names []string) bool {
	words := vocabulary() // made for a capture's first link, so that its first filter does not wait
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || r == ',' }
	for term := range strings.FieldsFuncSeq(filter, isSeparator) {
		term = strings.TrimPrefix(term, "-")
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, term) }) {
			return false
		}
		_, notSmall := strconv.ParseUint(term, 10, 16)
		if notSmall != nil && !strings.Contains(words, "_"+strings.ToUpper(strings.Trim(term, "_"))+"_") {
			return false
		}
	}
	return len(filter) <= MaxFilter
}

// vocabulary has every name between underscores, with spaces between the names.
var vocabulary = sync.OnceValue(func() string {
	var text strings.Builder
	added := map[string]bool{"": true}
	add := func(name string) {
		if !added[name] && !unicode.IsDigit(rune(name[0])) {
			added[name] = true
			text.WriteString("_" + name + "_ ")
		}
	}
	for _, word := range []string{"GAP", "PACKETS", "LOST"} {
		add(word)
	}
	for _, g := range index.Games {
		for _, id := range g.Known() {
			kind := g.Kind(id)
			for _, word := range append(strings.Fields(kind.Name), kind.Service) {
				add(word)
			}
		}
	}
	return text.String()
})
