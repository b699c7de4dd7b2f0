package wire

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"
)

// Modified UTF-8 encodes each UTF-16 unit by itself in one to three bytes, and NUL in two.

// decodeJava also takes standard UTF-8, which programs that are not written in Java send in its place.
func decodeJava(raw []byte) (value string, lossless bool) {
	units := make([]uint16, 0, 64)
	for rest := raw; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		switch {
		case len(rest) >= 2 && rest[0] == 0xC0 && rest[1] == 0x80:
			units, size = append(units, 0), 2
		case len(rest) >= 3 && rest[0] == 0xED && rest[1]&0xE0 == 0xA0 && rest[2]&0xC0 == 0x80:
			units, size = append(units, 0xD000|uint16(rest[1]&0x3F)<<6|uint16(rest[2]&0x3F)), 3
		default:
			units = utf16.AppendRune(units, r)
		}
		rest = rest[size:]
	}
	value = string(utf16.Decode(units))
	return value, bytes.Equal(encodeJava(value), raw)
}

func isPlainASCII(raw []byte) bool {
	for _, b := range raw {
		if b == 0 || b >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func encodeJava(value string) []byte {
	raw := make([]byte, 0, len(value))
	for _, unit := range utf16.Encode([]rune(value)) {
		switch {
		case unit != 0 && unit < 0x80:
			raw = append(raw, byte(unit))
		case unit < 0x800:
			raw = append(raw, 0xC0|byte(unit>>6), 0x80|byte(unit&0x3F))
		default:
			raw = append(raw, 0xE0|byte(unit>>12), 0x80|byte(unit>>6&0x3F), 0x80|byte(unit&0x3F))
		}
	}
	return raw
}
