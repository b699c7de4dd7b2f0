//go:build js && wasm

package browser

import (
	"bytes"
	"errors"
	"io"
	"syscall/js"
)

// blobReader reads a dropped file without loading it whole. The worker's half is static/src/engine/blobs.ts.
type blobReader struct{ blob js.Value }

var errUnreadable = errors.New("the browser cannot read the file: it is a folder, or it has changed or moved since it was opened")

func (b blobReader) ReadAt(into []byte, offset int64) (n int, err error) {
	defer func() {
		if recover() != nil {
			n, err = 0, errUnreadable
		}
	}()
	n = js.CopyBytesToGo(into, js.Global().Call("readBlob", b.blob, offset, len(into)))
	if n < len(into) {
		err = io.EOF
	}
	return n, err
}

// Preload is for a file that is read in small pieces, each of which would cost milliseconds from the disk. A very
// large one stays there.
func Preload(file *io.SectionReader) (*io.SectionReader, error) {
	if file.Size() > 256<<20 {
		return file, nil
	}
	content := make([]byte, file.Size())
	_, err := io.ReadFull(file, content)
	return io.NewSectionReader(bytes.NewReader(content), 0, file.Size()), err
}

// BlobWriter collects a file outside Go's heap, which never shrinks. The zero value is empty. Write in large pieces.
type BlobWriter struct{ parts []any }

func (w *BlobWriter) Write(data []byte) (int, error) {
	part := js.Global().Get("Uint8Array").New(len(data))
	n := js.CopyBytesToJS(part, data)
	// As a Blob it is the browser's, which can keep it on disk.
	w.parts = append(w.parts, js.Global().Get("Blob").New([]any{part}))
	return n, nil
}

// Blob is what was written.
func (w *BlobWriter) Blob() js.Value { return js.Global().Get("Blob").New(w.parts) }
