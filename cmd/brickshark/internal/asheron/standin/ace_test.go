package standin

import (
	"encoding/hex"
	"testing"

	"brickshark/decode/asheron/transport"
	"brickshark/decode/fixtures"
)

// The verdicts are those of ACE's own code; see the README beside the file.
func TestLookAheadJudgesAsACEDid(t *testing.T) {
	type recorded struct {
		From, Hex string
		Accepted  bool
	}
	var keys *lookAhead
	verdicts := map[bool]int{}
	for line, r := range fixtures.Lines[recorded]("../link/testdata/ace-session.jsonl") {
		var p transport.Packet
		if err := p.Parse(fixtures.Must(hex.DecodeString(r.Hex))); err != nil {
			t.Fatal(err)
		}
		if p.Flags.Has(transport.ConnectRequest) {
			keys = newLookAhead(le.Uint32(p.Optional[24:]))
		}
		if r.From == "server" || !p.Flags.Has(transport.EncryptedChecksum) {
			continue
		}
		verdicts[r.Accepted]++
		if keys.spend(p.Word()) != r.Accepted {
			t.Fatalf("line %d: ACE's verdict was %v", line+1, r.Accepted)
		}
	}
	if verdicts[true] == 0 || verdicts[false] == 0 {
		t.Errorf("the verdicts are %v", verdicts)
	}
}
