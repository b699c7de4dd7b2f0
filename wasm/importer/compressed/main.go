//go:build js && wasm

// Command compressed inflates a gzip or zstd file. It needs no game, so it is far smaller than captures.
package main

import (
	"errors"
	"io"
	"syscall/js"

	"brickshark/bundle"
	"brickshark/bundle/open/inflate"
	"brickshark/wasm/browser"
)

func main() {
	browser.Serve(func(_ string, _ []byte, files []*io.SectionReader) (any, js.Value, error) {
		answer, inflated, err := browser.Converted(func(out io.Writer, limit int64) ([]string, error) {
			return inflate.File(out, files[0], limit, func([]byte) bool { return false })
		})
		if errors.Is(err, bundle.ErrNotBundle) { // it may be a game's own file, so the page asks captures
			return struct{}{}, js.Undefined(), nil
		}
		return answer, inflated, err
	})
}
