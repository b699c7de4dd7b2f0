// Package fingerprint tells captures apart without reading a large one whole: it hashes the size and both ends. Links
// and bookmarks store the result, so it must never change. The package is not public API and may change.
package fingerprint

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"io"
)

// MetadataKey is where a bundle that was converted for viewing states the fingerprint that it goes by.
const MetadataKey = "fingerprint"

const endSize, kept = 64 << 10, 9

// Of reads a file's ends.
func Of(file *io.SectionReader) (string, error) {
	head, err := endAt(file, 0)
	if err != nil {
		return "", err
	}
	tail, err := endAt(file, max(file.Size()-endSize, 0))
	if err != nil {
		return "", err
	}
	return (&Writer{file.Size(), head, tail}).Sum(), nil
}

// endAt makes one read, since each costs milliseconds in a browser.
func endAt(file *io.SectionReader, offset int64) ([]byte, error) {
	end := make([]byte, endSize)
	n, err := file.ReadAt(end, offset)
	if err == io.EOF {
		err = nil
	}
	return end[:n], err
}

// Writer is for a file that is not stored. The zero value is ready.
type Writer struct {
	size       int64
	head, tail []byte
}

func (w *Writer) Write(data []byte) (int, error) {
	w.size += int64(len(data))
	w.head = append(w.head, data[:min(len(data), endSize-len(w.head))]...)
	w.tail = append(w.tail, data...)
	w.tail = w.tail[max(len(w.tail)-endSize, 0):]
	return len(data), nil
}

// Sum is the fingerprint of what was written.
func (w *Writer) Sum() string {
	hash := sha256.New()
	hash.Write(binary.LittleEndian.AppendUint64(nil, uint64(w.size)))
	hash.Write(w.head)
	hash.Write(w.tail)
	return base64.RawURLEncoding.EncodeToString(hash.Sum(nil)[:kept])
}
