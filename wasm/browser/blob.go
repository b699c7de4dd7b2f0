//go:build js && wasm

package browser

import (
	"errors"
	"io"
	"syscall/js"
)

// blobReader reads a dropped file without loading it whole. FileReaderSync exists only in workers.
type blobReader struct{ blob js.Value }

var errUnreadable = errors.New("the browser cannot read the file: it is a folder, or it has changed or moved since it was opened")

func (b blobReader) ReadAt(into []byte, offset int64) (n int, err error) {
	defer func() {
		if recover() != nil {
			n, err = 0, errUnreadable
		}
	}()
	part := b.blob.Call("slice", offset, offset+int64(len(into)))
	buffer := js.Global().Get("FileReaderSync").New().Call("readAsArrayBuffer", part)
	if n = js.CopyBytesToGo(into, js.Global().Get("Uint8Array").New(buffer)); n < len(into) {
		err = io.EOF
	}
	return n, err
}
