package pcapimport

import (
	"io"

	"brickshark/bundle/format"
)

// Importer is the game's format.PcapImporter.
type Importer struct{}

// Title is the game's.
func (Importer) Title() string { return "Asheron's Call" }

// ImportPcap is Import, without progress.
func (Importer) ImportPcap(out io.Writer, frames format.Frames) error {
	return Import(out, frames, nil)
}
