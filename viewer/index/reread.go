package index

import (
	"brickshark/bundle"
	"brickshark/viewer/game"
)

// Reread gives an index of the same file that has read nothing yet, so that the scene can be looked at after each record.
// All of x must be listed. The new index follows as x grows and is listed again, and only ReadTo may advance it.
func (x *Index) Reread(reading game.Reading) *Index {
	again := *x
	again.building = x.newPass(reading)
	again.shown = again.building
	return &again
}

// ReadTo gives the reading the listed records up to but not including one, and visits each once it is read.
func (x *Index) ReadTo(to int, visit func(i int, record *bundle.Record) error) error {
	return x.timeline.Each(x.Len(), to, func(i int, record *bundle.Record) error {
		if err := x.add(i, record); err != nil {
			return err
		}
		return visit(i, record)
	})
}
