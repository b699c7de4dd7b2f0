package writecmd

import (
	"fmt"
	"io"

	"brickshark/bundle/format"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/index"
)

// writeGameFile writes an export in a game's own format. The bundle that it is made from goes to a temporary file.
func writeGameFile(out io.Writer, exporter format.FileExporter, x *index.Index, writeBundle func(io.Writer) error) (notes []string, err error) {
	if key, title := exporter.Game(); key != x.Game().Terms().Key {
		return nil, fmt.Errorf("an %s file holds only %s, and the capture is of %s", exporter.Ending(), title, x.Game().Terms().Title)
	}
	temporary, err := capturefile.NewTemporary()
	if err != nil {
		return nil, fmt.Errorf("it needs a temporary file: %w", err)
	}
	defer temporary.Close()
	if err := writeBundle(temporary); err != nil {
		return nil, err
	}
	size, err := temporary.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	return exporter.ExportFile(out, io.NewSectionReader(temporary, 0, size))
}
