package index

import (
	"slices"

	"brickshark/bundle"
	"brickshark/bundle/link"
	"brickshark/decode/replica"
)

// UseDialect starts over as if the metadata stated a dialect.
func (x *Index) UseDialect(dialect link.StatedDialect) {
	x.Metadata()[link.DialectKey] = dialect
	x.building = x.newPass(x.building.tables, x.building.dialect)
}

// Dialect is how the capture's server writes replica packets.
func (x *Index) Dialect() replica.Dialect { return x.shown.dialect }

// Finish takes the remaining steps.
func (x *Index) Finish() error {
	for !x.Done() {
		if err := x.Step(); err != nil {
			return err
		}
	}
	return nil
}

// Subject numbers the replica object and the scene's actor that record i places or changes. Either may be -1.
func (x *Index) Subject(i int) (object, actor int32) {
	r := x.shown.rows.At(i)
	return r.object, r.actor
}

// Characters lists every character ID that the capture shows or names, in order.
func (x *Index) Characters() []int64 {
	characters := x.shown.builder.Characters()
	for _, world := range x.Properties() {
		for _, info := range world.Infos {
			characters = append(characters, info.OwnerID)
		}
	}
	slices.Sort(characters)
	return slices.DeleteFunc(slices.Compact(characters), func(id int64) bool { return id == 0 })
}

// Scan is Each over all records, with progress from 0 to 1. progress may be nil; an error from it cancels.
func (x *Index) Scan(progress func(done float64) error, visit func(i int, record *bundle.Record) error) error {
	return x.Each(0, x.Len(), func(i int, record *bundle.Record) error {
		if progress != nil && i%256 == 0 {
			if err := progress(float64(i) / float64(x.Len())); err != nil {
				return err
			}
		}
		return visit(i, record)
	})
}
