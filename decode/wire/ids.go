package wire

import (
	"math/bits"
	"regexp"
	"strconv"
)

// StoredBit marks the IDs that a database keeps: characters, items, properties. A world's own objects lack it, and
// mean nothing in another world.
const StoredBit = 1 << 60

// A short number in text is more likely a count than an ID; real IDs have 18 digits or 19.
var longNumber = regexp.MustCompile(`[0-9]{15,}`)

// MapIDsInText replaces the IDs that are written in decimal.
func MapIDsInText(text string, mapped func(id int64) int64) string {
	if len(text) < 15 {
		return text
	}
	return longNumber.ReplaceAllStringFunc(text, func(digits string) string {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil && mapped(id) != id {
			return strconv.FormatInt(mapped(id), 10)
		}
		return digits
	})
}

// MapIDsInBits replaces IDs at any bit offset from start on, in place. It is only for bits that have no layout.
func MapIDsInBits(data []byte, start int, mapped func(id int64) int64) {
	var window uint64
	filled := 0
	for bit := start; bit < 8*len(data); bit++ {
		window = window<<1 | uint64(data[bit/8]>>(7-bit%8)&1)
		// Real IDs have a high bit set; a small number would match by chance.
		id := int64(bits.ReverseBytes64(window))
		filled++
		if filled < 64 || id>>48 == 0 || mapped(id) == id {
			continue
		}
		replacement := bits.ReverseBytes64(uint64(mapped(id)))
		for i := range 64 {
			at := bit - i
			data[at/8] = data[at/8]&^(0x80>>(at%8)) | byte(replacement>>i&1)<<(7-at%8)
		}
		filled = 0
	}
}
