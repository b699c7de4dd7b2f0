package events

import (
	"fmt"
	"strings"

	"brickshark/viewer/game"
)

// Entry is a line of a folded list: one event, or a burst that stands where its first event does.
type Entry struct {
	game.Event
	Folded []game.Event `json:"folded,omitempty"` // all events of a burst
}

// A burst is at least fewestFolded like events, each within burstPause seconds of the last. It ends after
// longestBurst seconds or mostFolded events, so that a long fight stays near what happened during it.
const (
	fewestFolded, mostFolded = 3, 500
	burstPause, longestBurst = 5, 60
)

// Fold lays bursts together, whatever lies between their events. What failed is never folded.
func Fold(all []game.Event) []Entry {
	type likeness struct {
		topic game.Topic
		burst game.Burst
	}
	open := map[likeness]*[]game.Event{}
	runs := make([]*[]game.Event, len(all)) // of each event that can be folded
	starts := make([]bool, len(all))
	for n, event := range all {
		like := likeness{event.Topic(), burstOf(event)}
		if like.burst == (game.Burst{}) || event.Failed {
			continue
		}
		if open[like] == nil || !continues(*open[like], event) {
			open[like], starts[n] = new([]game.Event), true
		}
		runs[n] = open[like]
		*runs[n] = append(*runs[n], event)
	}

	entries := []Entry{}
	for n, event := range all {
		switch {
		case runs[n] == nil || len(*runs[n]) < fewestFolded:
			entries = append(entries, Entry{Event: event})
		case starts[n]:
			burst := burstOf(event)
			event.Text = strings.TrimSpace(fmt.Sprintf("%s %d %s", burst.Before, len(*runs[n]), burst.After))
			entries = append(entries, Entry{event, *runs[n]})
		}
	}
	return entries
}

// Entries is Fold, except that a search shows each event that it found.
func Entries(found []game.Event, query Query) []Entry {
	if strings.TrimSpace(query.Search) == "" {
		return Fold(found)
	}
	return Unfolded(found)
}

// Unfolded gives each event a line.
func Unfolded(all []game.Event) []Entry {
	entries := make([]Entry, len(all))
	for n, event := range all {
		entries[n].Event = event
	}
	return entries
}

func continues(run []game.Event, next game.Event) bool {
	return len(run) < mostFolded && next.Seconds-run[len(run)-1].Seconds <= burstPause && next.Seconds-run[0].Seconds <= longestBurst
}

// burstOf folds combat even if its teller does not say how.
func burstOf(event game.Event) game.Burst {
	switch {
	case event.Kind != game.Combat || event.Burst != (game.Burst{}):
		return event.Burst
	case len(event.Players) == 0:
		return game.Burst{Before: "A fight without players:", After: "events"}
	}
	return game.Burst{Before: "A fight with " + strings.Join(event.Players, " and ") + ":", After: "events"}
}
