//go:build js && wasm

// Package browser is the glue between our two WebAssembly programs and the worker that runs them.
package browser

import (
	"encoding/json"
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
