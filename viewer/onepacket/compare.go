package onepacket

import (
	"bytes"
	"fmt"
	"strings"

	"brickshark/viewer/diff"
)

// Comparison is two packets, field by field.
type Comparison struct {
	Fields []diff.Field // those that differ; Recorded is the first packet's value
	Same   int
	// FirstByte is where the bytes part, or -1. It tells of differences in framing and in what has no known layout.
	FirstByte int
	Secrets   []string // the names of those that differ

	bytesDiffer bool // perhaps only where they are masked
}

// Compare says of a secret only whether it differs.
func Compare(a, b *Packet) (c Comparison) {
	c.Fields, c.Same = diff.Packets(a.Values(), b.Values())
	c.Secrets, c.bytesDiffer = differingSecrets(a.secrets, b.secrets), a.digest != b.digest
	for c.FirstByte < min(len(a.Data), len(b.Data)) && a.Data[c.FirstByte] == b.Data[c.FirstByte] {
		c.FirstByte++
	}
	if bytes.Equal(a.Data, b.Data) {
		c.FirstByte = -1
	}
	return c
}

// Equal reports whether nothing differs.
func (c Comparison) Equal() bool { return len(c.Fields) == 0 && !c.bytesDiffer }

// String sums it up.
func (c Comparison) String() string {
	secrets, summary := strings.Join(c.Secrets, ", "), ""
	switch {
	case c.Equal():
		return "The packets are the same."
	case len(c.Fields) > 0:
		summary = fmt.Sprintf("Fields: %d differing, %d the same.", len(c.Fields), c.Same)
	case c.FirstByte >= 0 && secrets != "":
		return fmt.Sprintf("A hidden secret differs: %s. No other known field does; the bytes part at byte %d.", secrets, c.FirstByte)
	case c.FirstByte >= 0:
		summary = fmt.Sprintf("No known field differs, but the bytes do, from byte %d on.", c.FirstByte)
	case secrets != "":
		return "The packets differ only in a hidden secret: " + secrets + "."
	default:
		return "No known field differs, but bytes that are hidden do."
	}
	if secrets != "" {
		summary += " A hidden secret differs too: " + secrets + "."
	}
	return summary
}
