package events

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"brickshark/viewer/game"
)

// Query narrows a list of events. Its zero value keeps them all.
type Query struct {
	Search  string
	Kinds   []game.Topic // any of these, as Event.Topic gives them
	Players []string     // any of these, in any letter case
}

// Narrow keeps the events that meet every part of a query.
func Narrow(all []game.Event, query Query) []game.Event {
	found := []game.Event{}
	for _, event := range Search(all, query.Search) {
		involves := func(wanted string) bool {
			return slices.ContainsFunc(event.Players, func(name string) bool { return strings.EqualFold(name, wanted) })
		}
		if (len(query.Kinds) == 0 || slices.Contains(query.Kinds, event.Topic())) &&
			(len(query.Players) == 0 || slices.ContainsFunc(query.Players, involves)) {
			found = append(found, event)
		}
	}
	return found
}

// ParseKinds takes the names of topics, in any letter case.
func ParseKinds(names []string) (kinds []game.Topic, _ error) {
	for _, name := range names {
		kind := game.Topic(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(game.Topics, kind) {
			return nil, fmt.Errorf("there are no events of the kind %q; the kinds are %s", name, JoinKinds(game.Topics))
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}

// JoinKinds lists kinds with commas.
func JoinKinds(kinds []game.Topic) string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return strings.Join(names, ", ")
}

// Choice is a kind or a player that events can be narrowed to.
type Choice struct {
	Name   string `json:"name"`
	Events int    `json:"events"`
}

// Choices lists the kinds and the players that have events, each by name.
func Choices(all []game.Event) (kinds, players []Choice) {
	byKind, byPlayer := map[string]int{}, map[string]int{}
	for _, event := range all {
		byKind[string(event.Topic())]++
		for _, player := range event.Players {
			byPlayer[player]++
		}
	}
	return sortedChoices(byKind), sortedChoices(byPlayer)
}

func sortedChoices(counts map[string]int) []Choice {
	choices := []Choice{}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		choices = append(choices, Choice{name, counts[name]})
	}
	return choices
}
