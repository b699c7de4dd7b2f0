// Package diff compares two captures or two packets, and reports what differs. Which answers of two captures belong
// together is for their game to say. It is not public API and may change.
package diff

import (
	"errors"
	"fmt"
	"strings"

	"brickshark/viewer/index"
)

// Side is one of the two things compared.
type Side int

// The sides.
const (
	Recorded Side = iota
	Replayed
)

// OriginReplay is the "origin" in the metadata of what a replay saw.
const OriginReplay = "brickshark-replay"

// Comparer is a game.Game whose captures can be compared. Both are of that game.
type Comparer interface {
	Compare(recorded, replayed *index.Index, progress func(done float64) error) (*Result, error)
}

// Compare pairs up two captures' answers. progress may be nil; an error from it cancels.
func Compare(recorded, replayed *index.Index, progress func(done float64) error) (*Result, error) {
	if recorded.SceneClip() != nil || replayed.SceneClip() != nil {
		return nil, errors.New("a scene clip has no packets to compare")
	}
	comparer, can := recorded.Game().(Comparer)
	if !can {
		return nil, refusal(recorded)
	}
	if _, can := replayed.Game().(Comparer); !can {
		return nil, refusal(replayed)
	}
	if a, b := recorded.Game().Terms(), replayed.Game().Terms(); a.Key != b.Key {
		return nil, fmt.Errorf("a capture of %s cannot be compared with one of %s", a.Title, b.Title)
	}
	result, err := comparer.Compare(recorded, replayed, progress)
	if err != nil {
		return nil, err
	}
	result.Sides = [2]*index.Index{recorded, replayed}
	return result, nil
}

func refusal(x *index.Index) error {
	var titles []string
	for _, g := range x.Games().Games {
		if _, can := g.(Comparer); can {
			titles = append(titles, g.Terms().Title)
		}
	}
	text := "a capture of " + x.Game().Terms().Title + " cannot be compared"
	if titles != nil {
		text += "; that is only for " + strings.Join(titles, " and ")
	}
	return errors.New(text)
}
