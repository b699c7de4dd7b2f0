package events_test

import (
	"slices"
	"testing"

	"brickshark/viewer/events"
	"brickshark/viewer/game"
)

func TestSearchWithAlternatives(t *testing.T) {
	all := []game.Event{
		{Index: 0, Kind: game.Login, Text: "Chatterbox logged in"},
		{Index: 1, Kind: game.Chat, Text: "Ann said “tea or death”"},
		{Index: 2, Kind: game.Whisper, Text: "Ann whispered to Bo “hi”"},
		{Index: 3, Kind: game.Chat, Text: "Bo said “tea”"},
		{Index: 4, Kind: game.Command, Text: "Bo typed “/whisper”"},
		{Index: 5, Kind: game.Death, Text: "Bo was smashed"},
	}
	for query, want := range map[string][]int{
		"chat or whisper":          {1, 2, 3},
		"CHAT OR whisper or death": {1, 2, 3, 5},
		"ann and chat or bo death": {1, 5},
		"death or logged":          {0, 1, 5},
		`"death" or login`:         {0, 1, 5},
		`"tea or death"`:           {1},
		"or":                       {1},
		"tea or":                   {1, 3},
		"chat":                     {0, 1, 3},
		"nothing or nowhere":       nil,
	} {
		var got []int
		for _, event := range events.Search(all, query) {
			got = append(got, event.Index)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s keeps %v, want %v", query, got, want)
		}
	}
}
