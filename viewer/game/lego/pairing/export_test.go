package pairing

import (
	"brickshark/bundle"
	"brickshark/viewer/diff"
	"brickshark/viewer/index"
)

// CompareByFacts is Compare that lists the facts of every answer.
func CompareByFacts(recording, replay *index.Index) (*diff.Result, error) {
	c := newComparison()
	c.listsAllFacts = true
	return c.compare(recording, replay, nil)
}

// ObjectsInClues lists the object that the mapping is told of for each record.
func ObjectsInClues(x *index.Index) (objects []any, err error) {
	c := newComparison()
	c.runs[recorded] = run{x: x, plain: make([]uint64, x.Len())}
	err = x.Scan(nil, func(i int, record *bundle.Record) error {
		objects = append(objects, find(c.clues(recorded, 0, i, record), "objectID"))
		return nil
	})
	return objects, err
}
