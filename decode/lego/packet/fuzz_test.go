package packet_test

import (
	"bytes"
	"testing"

	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

func FuzzPacket(f *testing.F) {
	seen := map[packet.ID]bool{}
	for _, s := range recordedSamples() {
		if id := packet.Identify(s.data); !seen[id] && len(s.data) < 2000 {
			seen[id] = true
			f.Add(s.data, s.direction == wire.ToServer)
		}
	}
	f.Add([]byte("S\x04\x00\x0e\x00\x00\x00\x00\x04\x00\x00\x0c\x00\x00\x74hi"), true) // chat that claims 4 GB of text
	var decoder packet.Decoder
	f.Fuzz(func(t *testing.T, data []byte, toServer bool) {
		direction := map[bool]wire.Direction{true: wire.ToServer, false: wire.ToClient}[toServer]
		description := decoder.Describe(data, direction)
		description.Root.AppendJSON(nil)
		decoded, status := decoder.Decode(data, direction)
		if failed := decoder.Failure() != nil; status != description.Status || failed != (description.Failure != nil) {
			t.Fatalf("read as %v, described as %+v", status, description)
		} else if again, _, err := wire.Encode(decoded); !failed && !bytes.Equal(again, data) {
			t.Fatalf("written back as %x, %v", again, err)
		}
	})
}
