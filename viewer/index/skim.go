package index

import (
	"brickshark/bundle"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
)

// Skim is Describe with a pruned tree, of which only Root and Status are of use. Unless it is sure, that may lack
// something wanted.
func (x *Index) Skim(i int, record *bundle.Record, wanted *wire.Skim) (description wire.Description, isSure bool) {
	skimmer, is := x.shown.decoder.(game.Skimmer)
	if !is {
		return description, false
	}
	skimmer.Skim(wanted)
	description = x.Describe(i, record)
	skimmer.Skim(nil)
	return description, !wanted.Unsure
}
