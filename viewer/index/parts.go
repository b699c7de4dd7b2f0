package index

import (
	"slices"

	"brickshark/decode/replica"
)

// DialectKey is where an excerpt's metadata states its StatedDialect, since a few constructions can vote wrongly.
const DialectKey = "bricksharkDialect"

// StatedDialect is the stored form of a replica.Dialect. One of another version is passed over.
type StatedDialect struct {
	Version   int  `json:"version"`
	Stock     bool `json:"stock"`
	ExactBits bool `json:"exactBits"`
}

// State gives a dialect its stored form.
func State(dialect replica.Dialect) StatedDialect {
	return StatedDialect{Version: 1, Stock: dialect.Stock, ExactBits: dialect.ExactBits}
}

func (x *Index) statedDialect(guess replica.Dialect) (dialect replica.Dialect, final bool) {
	var stated StatedDialect
	if x.Metadata().Decode(DialectKey, &stated) != nil || stated.Version != 1 {
		return guess, false
	}
	return replica.Dialect{Stock: stated.Stock, ExactBits: stated.ExactBits}, true
}

// UseDialect starts over as if the metadata stated a dialect.
func (x *Index) UseDialect(dialect StatedDialect) {
	x.Metadata()[DialectKey] = dialect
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
