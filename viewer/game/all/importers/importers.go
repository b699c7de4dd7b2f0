// Package importers lists what turns the games' own captures into bundles. It is apart from the list of games so that the
// browser's engine does not link it. It is not public API and may change.
package importers

import (
	asheron "brickshark/bundle/asheron/pcapimport"
	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	lego "brickshark/bundle/lego/pcapimport"
	"brickshark/bundle/minecraft/erpl"
	"brickshark/bundle/minecraft/mcpr"
	minecraft "brickshark/bundle/minecraft/pcapimport"
	"brickshark/bundle/open"
)

// Converter opens every game's captures. The keys are the user's, for encrypted pcaps.
func Converter(keys ...format.Key) open.Converter {
	converter := open.NewConverter(
		asheron.Importer{},
		lego.Importer{}, // takes encrypted traffic on little evidence, so it follows the other game of UDP
		liveimport.Importer{},
		minecraft.Importer{},
		mcpr.Importer{},
		erpl.Format{},
	)
	converter.Keys = keys
	return converter
}
