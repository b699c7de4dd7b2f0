//go:build js && wasm

// Package browser is the glue between our WebAssembly programs and the worker that runs them.
package browser

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"syscall/js"
)

// Handler answers one request. attachment is a value to transfer with the answer, or undefined.
type Handler func(op string, arguments []byte, files []*io.SectionReader) (answer any, attachment js.Value, err error)

// Serve gives static/src/engine/worker.ts its "handle" function, and never returns. The worker sends one request at a time.
func Serve(handle Handler) {
	js.Global().Set("handle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		// Waiting inside a callback would deadlock, and IndexedDB makes us wait.
		go answer(handle, args[0].String(), args[1].String(), args[2], args[3])
		return nil
	}))
	select {}
}

// ServeGameData is Serve for an importer that makes the engine's tables of one file.
func ServeGameData[Tables any](read func(file io.ReaderAt, size int64) (Tables, error)) {
	Serve(func(_ string, _ []byte, files []*io.SectionReader) (any, js.Value, error) {
		file, err := Preload(files[0])
		if err != nil {
			return nil, js.Undefined(), err
		}
		tables, err := read(file, file.Size())
		return tables, js.Undefined(), err
	})
}

// AnswerEarly gives the page something to go on with, while the request is still being worked on.
func AnswerEarly(part any) {
	if text, err := json.Marshal(part); err == nil { // the whole answer reports any error
		js.Global().Call("answerEarly", string(text))
	}
}

// Converted answers with the file that convert writes, and its notices.
func Converted(convert func(out io.Writer, inflatedLimit int64) (notices []string, err error)) (any, js.Value, error) {
	const inflatedLimit = 2 << 30 // Chromium keeps this much of Blobs in memory, and more only if it may use the disk
	var blob BlobWriter
	out := bufio.NewWriterSize(&blob, 4<<20)
	notices, err := convert(out, inflatedLimit)
	err = errors.Join(err, out.Flush())
	return map[string]any{"notices": notices}, blob.Blob(), err
}

// answer lets a panic end the program, since the state that it leaves is half changed. The page starts a fresh one.
func answer(handle Handler, op, arguments string, blobs, done js.Value) {
	files := make([]*io.SectionReader, blobs.Length())
	for i := range files {
		files[i] = io.NewSectionReader(blobReader{blobs.Index(i)}, 0, int64(blobs.Index(i).Get("size").Float()))
	}
	result, attachment, err := handle(op, []byte(arguments), files)
	var text []byte
	if err == nil {
		text, err = json.Marshal(result)
	}
	if err != nil {
		done.Invoke(err.Error())
		return
	}
	done.Invoke(nil, string(text), attachment)
}
