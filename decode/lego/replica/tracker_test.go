package replica

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/ldf"
	"brickshark/decode/wire"
)

func TestMain(m *testing.M) {
	fixtures.SeedRapid()
	os.Exit(m.Run())
}

func TestEveryComponentRoundTripsAndEveryTextHasAKind(t *testing.T) {
	for slot := range slotCount {
		for _, start := range []Packet{{Op: Construction}, {Op: Update}, {Op: Construction, Layout: stockQuirks}, {Op: Update, Layout: stockQuirks}} {
			fresh := func() wire.Layout { return &oneComponent{start, slot} }
			t.Run(slot.String(), rapid.MakeCheck(func(t *rapid.T) { fixtures.RoundTrip(t, rapid.Uint64().Draw(t, "seed"), fresh) }))
		}
	}
}

const (
	crate = 100 + iota
	otter
	model
)

var testRegistry = Registry{crate: {2, 3}, otter: {1, 2, 26}, model: {2, 3, 11, 42, 60}}

// pack packs a string of 0 and 1, and of bytes written as "x" and hex digits; spaces separate them.
func pack(text string) (data []byte, length int) {
	data, length, _ = wire.Encode(layoutFunc(func(c *wire.Codec) {
		for word := range strings.FieldsSeq(text) {
			if digits, isHex := strings.CutPrefix(word, "x"); isHex {
				raw := unhex(digits)
				c.Bytes("", &raw, len(raw), wire.Plain)
				continue
			}
			for _, digit := range word {
				c.Bit("", new(digit == '1'))
			}
		}
	}))
	return data, length
}

type layoutFunc func(*wire.Codec)

func (f layoutFunc) Wire(c *wire.Codec) { f(c) }

// construction is the bits up to the components, for network ID 1 and a LOT given as one hex byte.
func construction(lot string) string {
	return "x24 1 x0100 x0700000000000000 x" + lot + "000000 x00 x00000000 0000000 0 "
}

const update = "x27 x0100 0 "

func feed(tracker *Tracker, connection int32, text string, roundUp bool) func() (string, wire.Description) {
	data, length := pack(text)
	if roundUp {
		length = 8 * len(data)
	}
	object := tracker.Read(Link{Connection: connection}, data, length).Object
	return func() (string, wire.Description) {
		d := tracker.Describe(object, data, length)
		return string(d.Root.AppendJSON(nil)), d
	}
}

const plainCrate = "0 x00000000 000 x00000000" // simple physics that says nothing, and no effects

func TestAnUpdateRefutesTheListsThatTheConstructionLeftOpen(t *testing.T) {
	tracker := NewTracker(testRegistry, Dialect{})
	constructed := feed(tracker, 0, construction("64")+plainCrate+" 000", true)
	if json, _ := constructed(); !strings.Contains(json, `"(also fits)":["+DESTROYABLE"`) || strings.Contains(json, `"component":"DESTROYABLE"`) {
		t.Errorf("at first: %s", json)
	}
	feed(tracker, 0, update+"000 0 1 1", true) // on a threat list, which only a destroyable can say
	if json, d := constructed(); !strings.Contains(json, `"component":"DESTROYABLE"`) || d.Status != wire.Exact {
		t.Errorf("afterwards: %s", json)
	}
}

func TestAnExactBitCountSettlesWhatPaddingHides(t *testing.T) {
	json, _ := feed(NewTracker(testRegistry, Dialect{ExactBits: true}), 0, construction("64")+plainCrate, false)()
	if strings.Contains(json, "(also fits)") {
		t.Error(json)
	}
}

func TestZoneChangesCombine(t *testing.T) {
	phantom := "1 x0000803f x0000803f x0000803f x00000000 x00000000 x00000000 x0000803f 0 "
	json, d := feed(NewTracker(testRegistry, Dialect{ExactBits: true}), 0, construction("64")+phantom+"0", false)()
	if d.Status != wire.Exact || !strings.Contains(json, "PHANTOM_PHYSICS") || !strings.Contains(json, "SCRIPT") || strings.Contains(json, "RENDER") {
		t.Error(json)
	}
}

func TestConfigRules(t *testing.T) {
	for _, c := range []struct {
		config ldf.Entries
		want   Layout
	}{
		{nil, LayoutOf(SimplePhysics, CombatAI, Item, Model, Render, lateDestroyable)},
		{ldf.Entries{ldf.Int("componentWhitelist", ldf.I32, 1), ldf.Int("inInventory", ldf.Bool, 1)},
			LayoutOf(SimplePhysics, Item, MutableModel, Render, lateDestroyable)},
		{ldf.Entries{ldf.Text("modelBehaviors", ldf.Wide, ""), ldf.Int("modelType", ldf.I32, 0)},
			LayoutOf(ControllablePhysics, CombatAI, Item, Model, Render, lateDestroyable)},
	} {
		header := Header{LOT: model, Config: wire.Some(ldf.Sized{Entries: c.config})}
		if got := testRegistry.UsualLayout(&header, Dialect{}); got != c.want {
			t.Errorf("with %q: %s", c.config.Format(), c.want.difference(got))
		}
	}
}

func TestAPetUpdateWithoutAName(t *testing.T) {
	const pet = "1 x02000000 x00000000 0 1 x0500000000000010 "
	for dialect, ending := range map[Dialect][2]string{
		{ExactBits: true}:              {"0 x00000000", "0"},   // the names' presence bit
		{ExactBits: true, Stock: true}: {"0 x00000000 0", "0"}, // no such bit in the update, but the closing one
	} {
		tracker := NewTracker(testRegistry, dialect)
		feed(tracker, 0, construction("65")+"000000 "+pet+ending[0], false)
		if json, d := feed(tracker, 0, update+"0000 "+pet+ending[1], false)(); d.Status != wire.Exact || !strings.Contains(json, `"owner":"1152921504606846981"`) {
			t.Errorf("%+v: %s", dialect, json)
		}
	}
}

func TestAnEffectListCutShortNamesComponentAndBit(t *testing.T) {
	json, d := feed(NewTracker(testRegistry, Dialect{}), 0, construction("64")+"0 x00000000 000 x02000000 x02 x6678 x07", true)()
	if d.Failure == nil || d.Failure.Field != "components.RENDER.effects.0.effectID" || d.Failure.Bit != 261 ||
		!strings.Contains(json, `{"(did not read)":true,"component":"RENDER","fields":{"effects":[{"name":"fx"}]}}`) {
		t.Errorf("%+v: %s", d.Failure, json)
	}
}

func TestOnePlayersDestructionDoesNotBlindAnother(t *testing.T) {
	tracker := NewTracker(testRegistry, Dialect{ExactBits: true})
	feed(tracker, 0, construction("64")+plainCrate, false)
	feed(tracker, 1, construction("64")+plainCrate, false)
	feed(tracker, 0, "x25 x0100", false)
	for connection, want := range []wire.Cause{"", "", wire.NoConstruction} {
		if _, d := feed(tracker, int32(connection), update+"000", false)(); d.Cause != want {
			t.Errorf("connection %d: %s", connection, d.Problem)
		}
	}
}

func FuzzReplica(f *testing.F) {
	for _, lot := range []string{"64", "65", "66", "01"} {
		first, _ := pack(construction(lot) + plainCrate)
		second, _ := pack(update + "000")
		f.Add(first, second, []byte{4, 7, 17, 25, 48}, false)
	}
	f.Fuzz(func(t *testing.T, first, second, types []byte, stock bool) {
		registry := Registry{crate: testRegistry[crate], otter: testRegistry[otter]}
		for _, componentType := range types {
			registry[model] = append(registry[model], int32(componentType))
		}
		tracker := NewTracker(registry, Dialect{Stock: stock})
		for _, data := range [][]byte{first, second} {
			if !Is(data) {
				continue
			}
			result := tracker.Read(Link{}, data, 8*len(data))
			if d := tracker.Describe(result.Object, data, 8*len(data)); d.Status != result.Status {
				t.Fatalf("read as %v, described as %v", result.Status, d.Status)
			}
			if decoded, _ := tracker.Decode(result.Object, data, 8*len(data)); decoded != nil {
				if again, _, err := wire.Encode(decoded); !bytes.Equal(again, data) {
					t.Fatalf("%x is written back as %x, %v", data, again, err)
				}
			}
		}
	})
}
