package erpl

import (
	"io"

	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/packet"
)

// Format is a format.FileImporter and a format.FileExporter.
type Format struct{}

// Starts goes by the magic.
func (Format) Starts(start []byte) bool { return packet.IsErpl(start) }

// HoldsInZip is false: the format is not a zip.
func (Format) HoldsInZip(*io.SectionReader) bool { return false }

// ImportFile is Import.
func (Format) ImportFile(out io.Writer, file *io.SectionReader) error { return Import(out, file) }

// Ending is that of a file's name.
func (Format) Ending() string { return ".erpl" }

// Game is the one whose captures a file can hold.
func (Format) Game() (key, title string) { return session.Game, session.Title }

// ExportFile is Export.
func (Format) ExportFile(out io.Writer, bundle *io.SectionReader) ([]string, error) {
	return Export(out, bundle)
}
