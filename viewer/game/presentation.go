package game

import (
	"io"
	"time"

	"brickshark/bundle"
)

// Demonstrator is a Game that can make up a capture, for someone who has none.
type Demonstrator interface {
	Game
	// WriteDemo writes the same bundle each time.
	WriteDemo(out io.Writer) error
	IsDemo(metadata bundle.Metadata) bool
}

// Demonstrators lists the games that have a demo.
func (s *Set) Demonstrators() (games []Demonstrator) {
	for _, g := range s.Games {
		if demonstrator, is := g.(Demonstrator); is {
			games = append(games, demonstrator)
		}
	}
	return games
}

// Ticker is a Game that runs in steps of a fixed length.
type Ticker interface {
	TickLength() time.Duration
}

// TimeInventor is a Game with captures that come without times.
type TimeInventor interface {
	HasInventedTimes(metadata bundle.Metadata) bool
}

// Summarizer is a Game that says which fields matter. Otherwise the list sums a packet up by its first few.
type Summarizer interface {
	NotableFields() NotableFields
}

// NotableFields are names of fields, in any kind of packet.
type NotableFields struct {
	Telling []string // say most about a packet
	Silent  []string // are left out of its summary
	Zones   []string // hold a zone's number
}

// First is the first game of a set that implements an optional interface.
func First[Optional any](s *Set) (_ Optional, found bool) {
	for _, g := range s.Games {
		if optional, is := g.(Optional); is {
			return optional, true
		}
	}
	var none Optional
	return none, false
}
