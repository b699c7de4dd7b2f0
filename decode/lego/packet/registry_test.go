package packet_test

import (
	"fmt"
	"os"
	"testing"

	"pgregory.net/rapid"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/decode/wire"
)

func TestMain(m *testing.M) {
	fixtures.SeedRapid()
	os.Exit(m.Run())
}

func TestEveryLayout(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range packet.All() {
		name := fmt.Sprintf("%s %s %T %d", r.ID.Service(), r.ID.Name(), r.New(), r.Direction)
		if seen[name] {
			t.Errorf("%s is registered twice", name)
		}
		seen[name] = true
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			fixtures.RoundTrip(t, rapid.Uint64().Draw(t, "seed"), r.New)
		}))
	}
}

// A decoder reuses its values, so a layout that showed one before reading it would show that of the packet before.
func TestADescriptionOwesNothingToThePacketBefore(t *testing.T) {
	var decoder packet.Decoder
	for _, r := range packet.All() {
		for seed := range uint64(2) {
			data, _, _ := wire.Encode(&packet.Packet{ID: r.ID, Body: fixtures.Random(seed, r.New)})
			direction := r.Direction & -r.Direction
			first := string(decoder.Describe(data, direction).Root.AppendJSON(nil))
			if again := string(decoder.Describe(data, direction).Root.AppendJSON(nil)); first != again {
				t.Errorf("%s is first %s, and then %s", r.ID.Name(), first, again)
			}
		}
	}
}
