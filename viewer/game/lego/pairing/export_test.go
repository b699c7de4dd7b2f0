package pairing

import (
	"brickshark/viewer/diff"
	"brickshark/viewer/index"
)

// CompareByFacts is Compare that lists the facts of every answer.
func CompareByFacts(recording, replay *index.Index) (*diff.Result, error) {
	c := newComparison()
	c.listsAllFacts = true
	return c.compare(recording, replay, nil)
}
