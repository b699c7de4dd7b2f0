package pack

import "strings"

// Key stands for a file's path in packs and their index.
type Key uint32

// KeyOf takes a path from the top of the installation, such as client/res/maps/a.luz, in any case and with either
// slash. The key is CRC-32/MPEG-2, which hash/crc32 lacks, of its lower-case backslash form and four zero bytes.
func KeyOf(path string) Key {
	const polynomial = 0x04C11DB7
	crc := ^Key(0)
	for _, b := range []byte(strings.ToLower(strings.ReplaceAll(path, "/", `\`)) + "\x00\x00\x00\x00") {
		crc ^= Key(b) << 24
		for range 8 {
			crc = crc<<1 ^ crc>>31*polynomial
		}
	}
	return crc
}
