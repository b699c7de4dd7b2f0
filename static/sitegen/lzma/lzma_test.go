package lzma

import (
	"bytes"
	"math/rand/v2"
	"os/exec"
	"testing"

	"brickshark/decode/fixtures"
)

// The browser tests show that the page reads it, since they all start the engine.
func TestXZReadsWhatIsWritten(t *testing.T) {
	if _, err := exec.LookPath("xz"); err != nil {
		t.Skip(err)
	}
	noise := make([]byte, 50_000)
	fixtures.Must(rand.NewChaCha8([32]byte{}).Read(noise))
	capture := fixtures.Read("two-players.bundle")
	for name, c := range map[string]struct {
		data []byte
		most int
	}{
		"nothing": {nil, 20}, "a byte": {[]byte{7}, 20}, "zeros": {make([]byte, 100_000), 200},
		"noise twice": {bytes.Repeat(noise, 2), 52_000}, "a capture": {capture, len(capture) / 5},
		"noise again past the window": {bytes.Join([][]byte{noise, noise}, make([]byte, window)), 104_000},
	} {
		packed := Compress(c.data)
		xz := exec.Command("xz", "--decompress", "--format=lzma")
		xz.Stdin = bytes.NewReader(packed)
		if got, err := xz.Output(); err != nil || !bytes.Equal(got, c.data) || len(packed) > c.most {
			t.Errorf("%s: %d bytes became %d, and then %d (%v)", name, len(c.data), len(packed), len(got), err)
		}
	}
}
