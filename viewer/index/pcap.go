package index

import (
	"errors"
	"slices"
)

var errPcap = errors.New("a LEGO Universe pcap cannot be read: DarkflameServer encrypts each connection with a key that is not in the traffic. " +
	"Record with `brickshark record` instead, which stands between the players and the server (docs/record.md)")

// RefusePcap says what to do instead if a file starts as pcapng, or as pcap in either byte order with micro- or
// nanoseconds.
func RefusePcap(start []byte) error {
	magics := []string{"\x0a\x0d\x0d\x0a", "\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1", "\xa1\xb2\x3c\x4d"}
	if slices.Contains(magics, string(start[:min(len(start), 4)])) {
		return errPcap
	}
	return nil
}
