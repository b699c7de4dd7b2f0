//go:build js && wasm

// Command compressed inflates a gzip or zstd file. It needs no game, so it is far smaller than captures.
package main

import (
	"io"
	"syscall/js"

	"brickshark/bundle/open/inflate"
	"brickshark/wasm/browser"
)

func main() {
	browser.Serve(func(_ string, _ []byte, files []*io.SectionReader) (any, js.Value, error) {
		return browser.Converted(func(out io.Writer, limit int64) ([]string, error) { return inflate.File(out, files[0], limit) })
	})
}
