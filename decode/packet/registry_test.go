package packet_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"pgregory.net/rapid"

	"brickshark/decode/fixtures"
	"brickshark/decode/packet"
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
			data := fixtures.RandomPacket(rapid.Uint64().Draw(t, "seed"), r.New)
			if data == nil {
				t.Fatal("found no bytes that the layout reads")
			}
			var c wire.Codec
			value := r.New()
			c.Read(data)
			value.Wire(&c)
			wire.Edit(value, &wire.Editor{
				Integer: func(wire.Kind, *uint64) {}, Bytes: func(wire.Kind, *[]byte) {},
				Text: func(kind wire.Kind, text *wire.Text) {
					if kind == wire.Plain {
						t.Fatalf("the text %q has no kind", text.Value)
					}
				},
			})
			if again, _, err := wire.Encode(value); !bytes.Equal(again, data) {
				t.Fatalf("read %x\nwrote %x, %v", data, again, err)
			}
		}))
	}
}
