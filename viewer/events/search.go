package events

import (
	"slices"
	"strings"

	"brickshark/viewer/game"
)

// Search keeps the events that have every word of a query in their kind or text, in any case. "or" parts a query into
// alternatives, and binds less tightly than "and", as in a packet filter.
func Search(all []game.Event, query string) []game.Event {
	alternatives := parse(query)
	if len(alternatives) == 0 {
		return all
	}
	// "chat or whisper" asks for those kinds, and not for the login of someone called Chatterbox.
	byKind := len(alternatives) > 1 && !slices.ContainsFunc(alternatives, func(a alternative) bool { return a.kind == "" })
	found := []game.Event{}
	for _, event := range all {
		text := string(event.Kind) + " " + strings.ToLower(event.Text)
		matches := func(a alternative) bool {
			return (!byKind || a.kind == event.Kind || a.kind == event.Topic()) && a.isIn(text)
		}
		if slices.ContainsFunc(alternatives, matches) {
			found = append(found, event)
		}
	}
	return found
}

type alternative struct {
	words []string
	kind  game.Topic // the first of them that names one, or ""
}

func (a alternative) isIn(text string) bool {
	return !slices.ContainsFunc(a.words, func(word string) bool { return !strings.Contains(text, word) })
}

// parse takes a word in quotes, and a query of one word, as plain text.
func parse(query string) []alternative {
	words := strings.Fields(strings.ToLower(query))
	alternatives, inQuotes := []alternative{{}}, false
	for _, word := range words {
		last, isPlain := &alternatives[len(alternatives)-1], inQuotes || len(words) == 1
		switch {
		case word == "or" && !isPlain:
			alternatives = append(alternatives, alternative{})
		case word == "and" && !isPlain:
		default:
			last.words = append(last.words, strings.Trim(word, `"`))
			if last.kind == "" && !isPlain && slices.Contains(game.Topics, game.Topic(word)) {
				last.kind = game.Topic(word)
			}
		}
		inQuotes = inQuotes != (strings.Count(word, `"`)%2 == 1)
	}
	return slices.DeleteFunc(alternatives, func(a alternative) bool { return len(a.words) == 0 })
}
