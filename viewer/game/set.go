package game

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"brickshark/bundle"
)

// Set is the games that a program knows.
type Set struct {
	Games []Game

	fieldNames, kindWords func() []string
}

// NewSet takes the games in order of preference, for bytes that could be of several.
func NewSet(games ...Game) *Set {
	s := &Set{Games: games}
	s.fieldNames = s.collect(Game.Fields)
	s.kindWords = s.collect(func(g Game, id ID) []string {
		kind := g.Kind(id)
		return append(strings.Fields(kind.Name), kind.Service)
	})
	return s
}

// collect gathers words from every kind of packet, when they are first asked for.
func (s *Set) collect(wordsOf func(Game, ID) []string) func() []string {
	return sync.OnceValue(func() (words []string) {
		for _, g := range s.Games {
			for _, id := range g.Known() {
				words = append(words, wordsOf(g, id)...)
			}
		}
		slices.Sort(words)
		return slices.DeleteFunc(slices.Compact(words), func(word string) bool {
			return word == "" || word == AnyField || word == AnySetting
		})
	})
}

// FieldNames lists the names in all games' layouts, in order.
func (s *Set) FieldNames() []string { return s.fieldNames() }

// KindWords lists the words in all games' packet names and services, in order.
func (s *Set) KindWords() []string { return s.kindWords() }

// Of is the game that a bundle's metadata names.
func (s *Set) Of(metadata bundle.Metadata) (Game, error) {
	key, _ := metadata[MetadataKey].(string)
	return s.WithKey(key)
}

// WithKey is the game with a Terms.Key.
func (s *Set) WithKey(key string) (Game, error) {
	for _, g := range s.Games {
		if g.Terms().Key == key {
			return g, nil
		}
	}
	return nil, fmt.Errorf("the capture is of the game %.40q, which this Brickshark does not know", key)
}
