//go:build js && wasm

// Command mp4 makes a file of the pictures that the browser has encoded.
package main

import (
	"bufio"
	"encoding/json"
	"io"
	"syscall/js"

	"brickshark/viewer/export/mp4"
	"brickshark/wasm/browser"
)

func main() {
	browser.Serve(func(op string, arguments []byte, files []*io.SectionReader) (any, js.Value, error) {
		if op == "load" {
			return true, js.Undefined(), nil
		}
		var video mp4.Video
		if err := json.Unmarshal(arguments, &video); err != nil {
			return nil, js.Undefined(), err
		}
		return browser.Converted(func(out io.Writer, _ int64) ([]string, error) {
			return nil, mp4.Write(out, video, bufio.NewReaderSize(files[0], 4<<20))
		})
	})
}
