package replica

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/sqlite"
	"brickshark/decode/wire"
)

func unhex(text string) []byte { return fixtures.Must(hex.DecodeString(text)) }

// describeExactly tracks a packet, and demands that it reads to its end and is written back the same.
func describeExactly(t *testing.T, tracker *Tracker, source string, data []byte) *wire.Field {
	t.Helper()
	object := tracker.Read(Link{}, data, 8*len(data)).Object
	decoded, status := tracker.Decode(object, data, 8*len(data))
	if status != wire.Exact {
		t.Errorf("%s: %s", source, tracker.Describe(object, data, 8*len(data)).Problem)
	} else if again, _, err := wire.Encode(decoded); !bytes.Equal(again, data) {
		t.Errorf("%s is written back as %x, %v", source, again, err)
	}
	return tracker.Describe(object, data, 8*len(data)).Root
}

func TestDarkflameServersSamples(t *testing.T) {
	var file struct {
		Samples []struct {
			Name, Hex string
			LOT       int32
			Registry  []int32
			Derived   struct {
				FittingVariants []int
				Decoded         map[string]any
			}
		}
	}
	fixtures.Unmarshal(fixtures.Must(os.ReadFile(fixtures.Outside(t, "replica-samples.json"))), &file)
	for _, sample := range file.Samples {
		root := describeExactly(t, NewTracker(Registry{sample.LOT: sample.Registry}, Dialect{}), sample.Name, unhex(sample.Hex))
		var got map[string]any
		fixtures.Unmarshal(root.AppendJSON(nil), &got)
		if len(sample.Derived.FittingVariants) > 1 && got["(also fits)"] == nil {
			t.Errorf("%s is not shown as ambiguous", sample.Name)
		}
		delete(got, "(also fits)")
		if diff := cmp.Diff(sample.Derived.Decoded, got); diff != "" {
			t.Errorf("%s: %s", sample.Name, diff)
		}
	}
}

type outsidePacket struct {
	Name, Kind, Hex, Phase string
	ComponentType          int32 `json:"component_type"`
	BitLength              int   `json:"bit_length"`
	Expected               map[string]any
}

func TestLivePacketsEqualAnotherDecodersReading(t *testing.T) {
	database := fixtures.Must(os.Open(fixtures.Outside(t, "cdclient-subset/cdclient.sqlite")))
	defer database.Close()
	registry := fixtures.Must(sqlite.Read(database, 0)).Components
	for _, path := range fixtures.Must(filepath.Glob(fixtures.Outside(t, "live-2014/*/packets.jsonl"))) {
		tracker := NewTracker(registry, Dialect{})
		for _, p := range fixtures.Lines[outsidePacket](path) {
			if data := unhex(p.Hex); Is(data) && p.Expected["constructed"] != false {
				root := describeExactly(t, tracker, path+" "+p.Hex, data)
				if missing := fixtures.Missing(liveValues(p.Expected), root, nil); missing != nil {
					t.Errorf("%s: the other decoder also has %v\nours: %.1500s", path, missing, root.AppendJSON(nil))
				}
			}
		}
	}
}

// liveValues leaves out what the other decoder says about its own reading.
func liveValues(expected map[string]any) map[string]any {
	values := map[string]any{}
	for _, key := range []string{"network_id", "object_id", "lot", "name", "age_ms", "trigger", "spawner_id", "spawner_node", "scale"} {
		values[key] = expected[key]
	}
	if components, _ := expected["components"].([]any); expected["exact"] == true && expected["variant"] == nil {
		for _, component := range components {
			for _, field := range component.(map[string]any)["fields"].([]any) {
				name := component.(map[string]any)["component"].(string) + " " + field.([]any)[0].(string)
				earlier, _ := values[name].([]any)
				values[name] = append(earlier, field.([]any)[1])
			}
		}
	}
	return values
}

// oneComponent is a layout of just that.
type oneComponent struct {
	Packet
	slot Slot
}

func (o *oneComponent) Wire(c *wire.Codec) { o.wireComponent(c, o.slot) }

// lu_packets files three components under other types than the registry does.
var vectorSlots = map[int32]Slot{42: MutableModel, 44: Render, 107: BBB}

var vectorDifferences = map[string]string{
	"imagination_cost": "lu_packets has a u32 where DarkflameServer's decoder, which we follow, has an f32",
}

func TestLUPacketsVectors(t *testing.T) {
	for _, vector := range fixtures.Lines[outsidePacket](fixtures.Outside(t, "lu-packets-vectors/vectors.jsonl")) {
		var root *wire.Field
		switch data := unhex(vector.Hex); vector.Kind {
		case "replica":
			root = describeExactly(t, NewTracker(Registry{PlayerLOT: nil}, Dialect{}), vector.Name, data)
		case "replica_component":
			component := oneComponent{Packet{Op: map[bool]Op{true: Construction, false: Update}[vector.Phase == "construction"]}, vectorSlots[vector.ComponentType]}
			for slot := range slotCount {
				if slots[slot].registryType == vector.ComponentType && vectorSlots[vector.ComponentType] == 0 {
					component.slot = slot
				}
			}
			var c wire.Codec
			root = c.Describe(data)
			component.Wire(&c)
			if again, bits, _ := wire.Encode(&component); !c.OK() || bits != vector.BitLength || !bytes.Equal(again, data) {
				t.Errorf("%s: %v, %d of %d bits", vector.Name, c.Failure(), bits, vector.BitLength)
			}
		default:
			continue
		}
		if missing := fixtures.Missing(vector.Expected, root, vectorDifferences); missing != nil {
			t.Errorf("%s: lu_packets also has %v\nours: %.600s", vector.Name, missing, root.AppendJSON(nil))
		}
	}
}
