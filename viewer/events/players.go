package events

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"brickshark/viewer/index"
)

// playerNames is everyone in a capture.
type playerNames struct {
	all     map[string]bool
	lengths map[string][]int // of the names that start with a word, which may be thousands
}

func namesIn(x *index.Index) playerNames {
	names := playerNames{all: map[string]bool{}, lengths: map[string][]int{}}
	for _, player := range x.Scene().Players {
		label := player.Label()
		names.all[label] = true
		if first := firstWord(label); first != "" && !slices.Contains(names.lengths[first], len(label)) {
			names.lengths[first] = append(names.lengths[first], len(label))
		}
	}
	return names
}

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }

func firstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isInWord))]
}

// in lists, in order of name, the players whom a sentence names before its first quotation, which anyone can fill.
func (names playerNames) in(text string) (players []string) {
	text, _, _ = strings.Cut(text, "“")
	for text != "" {
		word := firstWord(text)
		for _, length := range names.lengths[word] {
			if length <= len(text) && names.all[text[:length]] && firstWord(text[length:]) == "" {
				players = append(players, text[:length])
			}
		}
		_, width := utf8.DecodeRuneInString(text)
		text = text[max(len(word), width):]
	}
	slices.Sort(players)
	return slices.Compact(players)
}
