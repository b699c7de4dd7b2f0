package scene

import "slices"

// news is something said about an actor, in a form that can be compared.
type news struct {
	topic   topic
	numbers [6]int32
	other   int64
	text    string
}

type topic uint8

const (
	ofVitals topic = iota
	ofEquipment
	ofSpeech
	ofDeed
	ofTeleport
)

// source is one direction of one connection.
type source struct {
	connection int
	fromClient bool
}

type report struct {
	news
	source
	time int64
}

const (
	// All copies of one piece of news, a client's own and the server's echo included, pass within this time.
	copiesWithin = 1_000_000
	// The most that is remembered of one actor.
	maxReports = 16
)

// isCopy reports whether another source has just said the same. Comparing with the latest value is not enough: a
// server may send one connection several changes before the next gets the first, and a player may repeat a line.
func (b *Builder) isCopy(number int32, time int64, from source, what news) bool {
	state := &b.actors[number]
	for len(state.reports) > 0 && time-state.reports[0].time > copiesWithin {
		state.reports = slices.Delete(state.reports, 0, 1)
	}
	for i := range state.reports {
		if earlier := &state.reports[i]; earlier.source != from && earlier.news == what {
			return true
		}
	}
	if len(state.reports) == maxReports {
		state.reports = slices.Delete(state.reports, 0, 1)
	}
	state.reports = append(state.reports, report{what, from, time})
	return false
}
