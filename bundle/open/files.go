package open

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"brickshark/bundle/format"
)

func startOf(file io.ReaderAt) []byte {
	start := make([]byte, format.PeekSize)
	n, _ := file.ReadAt(start, 0) // whatever reads on will report a failure
	return start[:n]
}

// NeedsConverting reports whether Convert may make a bundle of a file.
func (c Converter) NeedsConverting(file io.ReaderAt) bool {
	start := startOf(file)
	return format.Of(start).NeedsConverting() || c.StartsGameFile(start)
}

// StartsGameFile reports whether a file begins as a capture in a game's own format.
func (c Converter) StartsGameFile(start []byte) bool {
	return slices.ContainsFunc(c.files, func(game format.FileImporter) bool { return game.Starts(start) })
}

// importerOf is nil for a file in no game's own format.
func (c Converter) importerOf(file *io.SectionReader) format.FileImporter {
	start := startOf(file)
	for _, game := range c.files {
		if game.Starts(start) || format.Of(start) == format.Zip && game.HoldsInZip(file) {
			return game
		}
	}
	return nil
}

// ExporterFor is nil unless a file's name asks for a game's own format.
func (c Converter) ExporterFor(name string) format.FileExporter {
	for _, game := range format.Among[format.FileExporter](c.importers) {
		if strings.HasSuffix(strings.ToLower(name), game.Ending()) {
			return game
		}
	}
	return nil
}

// limitedWriter fails once it has been given more than limit bytes.
type limitedWriter struct {
	out            io.Writer
	written, limit int64
}

func (w *limitedWriter) Write(data []byte) (int, error) {
	w.written += int64(len(data))
	if w.written > w.limit {
		return 0, fmt.Errorf("its packets take more than %s, the limit here", humanize.IBytes(uint64(w.limit)))
	}
	return w.out.Write(data)
}
