package bundletest

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"strconv"
	"unicode/utf16"

	"brickshark/decode/fixtures"
)

// Haystack is some bytes at each of the eight bit offsets, and whatever inflates from any place in those. It knows
// nothing of packets.
type Haystack [][]byte

// NewHaystack takes a file apart for searching.
func NewHaystack(file []byte) (h Haystack) {
	for shift := range 8 {
		shifted := make([]byte, len(file))
		for i := range file {
			shifted[i] = file[i] << shift
			if i+1 < len(file) {
				shifted[i] |= file[i+1] >> (8 - shift)
			}
		}
		h = append(h, shifted)
		for i := range len(shifted) - 1 {
			if shifted[i] != 0x78 || binary.BigEndian.Uint16(shifted[i:])%31 != 0 {
				continue
			}
			if stream, err := zlib.NewReader(bytes.NewReader(shifted[i:])); err == nil {
				inflated, _ := io.ReadAll(stream) // a broken stream gives what it has
				h = append(h, inflated)
			}
		}
	}
	return h
}

// Count is how often any of the needles occurs.
func (h Haystack) Count(needles ...[]byte) (count int) {
	for _, needle := range needles {
		for _, hay := range h {
			count += bytes.Count(hay, needle)
		}
	}
	return count
}

// Text counts a text in UTF-8 and UTF-16.
func (h Haystack) Text(text string) int { return h.Count([]byte(text), Wide(text)) }

// ID counts an ID as eight bytes and as decimal text.
func (h Haystack) ID(id int64) int {
	return h.Count(binary.LittleEndian.AppendUint64(nil, uint64(id))) + h.Text(strconv.FormatInt(id, 10))
}

// Wide is a text in UTF-16.
func Wide(text string) []byte {
	return fixtures.Must(binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(text))))
}
