//go:build js && wasm

// Command importer turns a dropped game data file into compact tables. It holds SQLite, which is larger than the
// whole engine, so the page fetches it only when needed and ends its worker afterwards.
package main

import (
	"bytes"
	"io"
	"syscall/js"

	"brickshark/decode/gamedata/load"
	"brickshark/wasm/browser"
)

// SQLite and XML are read in small pieces, each of which would cost milliseconds from a file on disk.
const inMemoryLimit = 256 << 20

type droppedFile struct{ io.ReaderAt }

func (droppedFile) Name() string { return "" }

func main() {
	browser.Serve(func(_ string, _ []byte, file *io.SectionReader) (any, js.Value, error) {
		source := droppedFile{file}
		if file.Size() <= inMemoryLimit {
			content := make([]byte, file.Size())
			if _, err := io.ReadFull(file, content); err != nil {
				return nil, js.Undefined(), err
			}
			source.ReaderAt = bytes.NewReader(content)
		}
		tables, err := load.File(source, file.Size())
		return tables, js.Undefined(), err
	})
}
