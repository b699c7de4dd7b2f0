//go:build js && wasm

// Command engine is the page's worker: it owns the open captures and draws World 3D.
package main

import (
	"io"
	"syscall/js"

	"brickshark/viewer/game/all"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
	"brickshark/wasm/browser"
)

func main() {
	collectEarly()
	var screen *webGL
	session := page.NewSession(all.Games, indexedDB{}, func() (_ stage.Screen, err error) {
		if screen, err = newWebGL(); err != nil {
			return nil, err
		}
		return screen, nil
	})
	session.NewFile = func() io.Writer { return &browser.BlobWriter{} }
	browser.Serve(func(op string, arguments []byte, files []*io.SectionReader) (any, js.Value, error) {
		if op == "open" {
			reserveHeap(files)
		}
		answer, err := session.Handle(op, arguments, files...)
		if frame, isFrame := answer.(stage.Frame); isFrame && frame.Drawn {
			return answer, screen.picture(op == "frame"), err
		}
		if job, isJob := answer.(page.JobState); isJob && job.File != nil && err == nil {
			return answer, job.File.(*browser.BlobWriter).Blob(), nil
		}
		return answer, js.Undefined(), err
	})
}
