package page

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"io"
)

// fingerprintOf tells captures apart without reading a large one whole: it hashes the size and both ends. Links and
// bookmarks store it, so it must never change.
func fingerprintOf(file *io.SectionReader) (string, error) {
	const endSize, kept = 64 << 10, 9
	hash := sha256.New()
	hash.Write(binary.LittleEndian.AppendUint64(nil, uint64(file.Size())))
	for _, offset := range []int64{0, max(file.Size()-endSize, 0)} {
		if _, err := io.Copy(hash, io.NewSectionReader(file, offset, endSize)); err != nil {
			return "", err
		}
	}
	return base64.RawURLEncoding.EncodeToString(hash.Sum(nil)[:kept]), nil
}
