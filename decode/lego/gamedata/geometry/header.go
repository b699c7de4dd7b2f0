package geometry

import (
	"bytes"
	"encoding/binary"
)

// Header gives the flags and the count of stored vertices of a file that Parse accepts.
func Header(data []byte) (flags, vertices uint32) {
	return binary.LittleEndian.Uint32(data[12:]), binary.LittleEndian.Uint32(data[4:])
}

// Sniff reports whether a file that starts like this is brick geometry.
func Sniff(start []byte) bool { return bytes.HasPrefix(start, []byte(magic)) }
