package pcapimport

import (
	"io"

	"brickshark/bundle/format"
	"brickshark/bundle/minecraft/session"
)

// Importer is the game's format.PcapImporter.
type Importer struct{}

// Title is the game's.
func (Importer) Title() string { return session.Title }

// ImportPcap is Import.
func (Importer) ImportPcap(out io.Writer, frames format.Frames) error { return Import(out, frames) }
