package pcapimport

import (
	"io"

	"brickshark/bundle/format"
)

// Importer is the game's format.KeyedPcapImporter.
type Importer struct{}

// Title is the game's.
func (Importer) Title() string { return "LEGO Universe" }

// ImportKeyedPcap is Import.
func (Importer) ImportKeyedPcap(out io.Writer, frames format.Frames, keys []format.Key) ([]string, error) {
	return Import(out, frames, keys)
}
