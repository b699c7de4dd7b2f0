package format

import "io"

// PeekSize is how much of a file a FileImporter's Starts may need.
const PeekSize = 64

// FileImporter reads a format of captures that is one game's own.
type FileImporter interface {
	// Starts knows such a file by its first bytes, which is all that can be seen of one that is compressed.
	Starts(start []byte) bool
	// HoldsInZip knows such a file by what it holds, if the format is a zip.
	HoldsInZip(file *io.SectionReader) bool
	// ImportFile writes a bundle.
	ImportFile(out io.Writer, file *io.SectionReader) error
}

// FileExporter writes such a format.
type FileExporter interface {
	// Ending is that of a file's name, in lower case and with its dot.
	Ending() string
	Game() (key, title string)
	// ExportFile takes an exported bundle of that game. Its notes say what the format could not hold.
	ExportFile(out io.Writer, bundle *io.SectionReader) (notes []string, err error)
}
