package viewlink

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"brickshark/viewer/game"
)

// IsPlainFilter reports whether a filter is made only of whole words from packet names and of numbers below 65,536,
// and names none of the given people. Any other could hold a name, typed text or a character's ID.
func IsPlainFilter(filter string, names []string, games *game.Set) bool {
	words := append([]string{"GAP", "PACKETS", "LOST"}, games.KindWords()...)
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || r == ',' }
	for term := range strings.FieldsFuncSeq(filter, isSeparator) {
		term = strings.TrimPrefix(term, "-")
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, term) }) {
			return false
		}
		_, notSmall := strconv.ParseUint(term, 10, 16)
		if notSmall != nil && !isInNames(term, words) {
			return false
		}
	}
	return len(filter) <= MaxFilter
}

// isInNames reports whether text is a run of whole words in one of the names, which join their words by underscores.
func isInNames(text string, names []string) bool {
	wanted := "_" + strings.ToUpper(strings.Trim(text, "_")) + "_"
	return slices.ContainsFunc(names, func(name string) bool {
		return !unicode.IsDigit(rune(name[0])) && strings.Contains("_"+strings.ToUpper(name)+"_", wanted)
	})
}
