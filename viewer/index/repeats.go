package index

import (
	"bytes"

	"brickshark/bundle"
	"brickshark/viewer/game"
)

// Repeats reports whether packet i is sure to have the same description as packet j.
func (x *Index) Repeats(i int, record *bundle.Record, j int, other *bundle.Record) bool {
	if record.Bits != other.Bits || record.Direction != other.Direction || record.Source != other.Source ||
		record.Flags != other.Flags || !bytes.Equal(record.Data, other.Data) {
		return false
	}
	object, _ := x.Subject(i)
	otherObject, _ := x.Subject(j)
	if object == otherObject {
		return true
	}
	likener, is := x.shown.decoder.(game.Likener)
	return is && object != game.None && otherObject != game.None && likener.ReadAlike(object, otherObject)
}
