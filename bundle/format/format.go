// Package format tells files apart by their first bytes, and declares what a game implements to have its own files
// recognised and converted. It is not public API and may change.
//
// The browser's engine links all that a game imports. So games import this package, which needs no library, and never
// packages open and pcap, which do the work.
package format

import (
	"bytes"
	"io"

	"brickshark/bundle"
)

// Format is a kind of file that is no one game's.
type Format uint8

// The formats.
const (
	Unknown Format = iota
	Bundle
	Pcap
	Pcapng
	Gzip
	Zstd
	Zip
)

// StartSize is how much of a file Of needs.
const StartSize = len(bundle.Magic)

var magics = map[Format][]string{
	Bundle: {bundle.Magic},
	// Either byte order, with microseconds or nanoseconds.
	Pcap:   {"\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1", "\xa1\xb2\x3c\x4d"},
	Pcapng: {"\x0a\x0d\x0d\x0a"},
	Gzip:   {"\x1f\x8b"},
	Zstd:   {"\x28\xb5\x2f\xfd"},
	Zip:    {"PK\x03\x04", "PK\x05\x06"},
}

// Of recognises a file by its start.
func Of(start []byte) Format {
	for format, choices := range magics {
		for _, magic := range choices {
			if bytes.HasPrefix(start, []byte(magic)) {
				return format
			}
		}
	}
	// pzstd starts with a skippable frame.
	if len(start) >= 4 && start[0]&0xF0 == 0x50 && string(start[1:4]) == "\x2a\x4d\x18" {
		return Zstd
	}
	return Unknown
}

// OfFile is Unknown for a file that cannot be read. Whatever reads on will report that.
func OfFile(file io.ReaderAt) Format {
	start := make([]byte, StartSize)
	n, _ := file.ReadAt(start, 0)
	return Of(start[:n])
}

// IsPcap is true of pcapng too.
func (f Format) IsPcap() bool { return f == Pcap || f == Pcapng }

// NeedsConverting reports whether package open may make a bundle of such a file.
func (f Format) NeedsConverting() bool { return f != Unknown && f != Bundle }
