package events

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"brickshark/viewer/index"
)

// playerNames is everyone in a capture, by the first word of the name.
type playerNames map[string][]string

func namesIn(x *index.Index) playerNames {
	names := playerNames{}
	for _, player := range x.Scene().Players {
		label := player.Label()
		if first := firstWord(label); first != "" && !slices.Contains(names[first], label) {
			names[first] = append(names[first], label)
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
		for _, name := range names[word] {
			if rest, found := strings.CutPrefix(text, name); found && firstWord(rest) == "" {
				players = append(players, name)
			}
		}
		_, width := utf8.DecodeRuneInString(text)
		text = text[max(len(word), width):]
	}
	slices.Sort(players)
	return slices.Compact(players)
}
