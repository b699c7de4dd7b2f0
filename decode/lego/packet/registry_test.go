package packet_test

import (
	"fmt"
	"os"
	"testing"

	"pgregory.net/rapid"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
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
