package packet_test

import (
	"bytes"
	"encoding/hex"
	"flag"
	"os"
	"slices"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/prismarine"
	"brickshark/decode/wire"
)

var update = flag.Bool("update", false, "write "+vectorsPath+" anew")

const vectorsPath = "testdata/vectors.jsonl"

// vector is a payload that another program wrote, and the values that it put in or read out.
type vector struct {
	State     string `json:"state"`
	Direction string `json:"direction"`
	Name      string `json:"name"`
	Hex       string `json:"hex"`
	Expected  any    `json:"expected,omitempty"`
}

var (
	states     = map[string]packet.State{"handshaking": packet.Handshaking, "status": packet.Status, "login": packet.Login, "play": packet.Play}
	directions = map[string]wire.Direction{"toServer": wire.ToServer, "toClient": wire.ToClient}
)

func (v vector) payload() []byte { return fixtures.Must(hex.DecodeString(v.Hex)) }

func (v vector) record() []byte {
	return fixtures.Must(packet.Store(states[v.State], directions[v.Direction], v.payload()))[0]
}

func vectors() []vector { return fixtures.Lines[vector](vectorsPath) }

func mojangs(t testing.TB) []vector {
	all := fixtures.Lines[vector](fixtures.Outside(t, "minecraft/vanilla-packets.jsonl"))
	for i := range all {
		all[i].State, all[i].Direction = "play", "toClient"
	}
	return all
}

// check demands the name, the values, and the same bytes when written back.
func (v vector) check(t *testing.T, d *packet.Decoder) {
	t.Helper()
	record := v.record()
	p, status := d.Decode(record)
	if status != wire.Exact || p.Name() != v.Name {
		t.Fatalf("%s is read as %s, %s: %v", v.Name, p.Type, status, d.Failure())
	}
	if again, err := packet.Marshal(p.Body); !bytes.Equal(again, v.payload()) {
		t.Errorf("%s is written back as %.200x, %v; want %.400s", v.Name, again, err, v.Hex)
	}
	description := d.Describe(record)
	if description.Status != wire.Exact {
		t.Errorf("%s: %s", v.Name, description.Problem)
	}
	if v.Expected != nil {
		for _, difference := range differences(v.Name, v.Expected, description.Root, record) {
			t.Error(difference)
		}
	}
}

func TestEveryLayoutReadsWhatMinecraftProtocolWrote(t *testing.T) {
	var d packet.Decoder
	checked := map[packet.Type]bool{}
	for _, v := range vectors() {
		v.check(t, &d)
		checked[packet.Identify(v.record())] = true
	}
	for _, packetType := range packet.All() {
		isBeyond := packetType.State == packet.File || packetType.Name() == "legacy_kick" // minecraft-protocol has no such layout
		if !checked[packetType] && !isBeyond {
			t.Errorf("%s (%d) has no vector", packetType, packetType.ID)
		}
	}
}

func TestTheVectorsAreWhatMinecraftProtocolWrites(t *testing.T) {
	written := prismarine.Run(t, "vectors.cjs", nil)
	if *update {
		fixtures.Must(0, os.WriteFile(vectorsPath, written, 0o644))
	}
	if !bytes.Equal(written, fixtures.Must(os.ReadFile(vectorsPath))) {
		t.Errorf("%s is out of date; run this test with -update", vectorsPath)
	}
}

func TestMojangsPacketsReadExactlyWithEqualValues(t *testing.T) {
	var d packet.Decoder
	all, compared := mojangs(t), 0
	for _, v := range all {
		if values, has := v.Expected.(map[string]any); has {
			modernize(values)
			compared++
		}
		v.check(t, &d)
	}
	if len(all) != 128 || compared != 126 {
		t.Errorf("read %d packets, and compared the values of %d", len(all), compared)
	}
}

// modernize gives values that an older minecraft-data named the shape that they have now.
func modernize(values map[string]any) {
	if object, isNested := values["objectData"].(map[string]any); isNested {
		for name, value := range object {
			values[name] = value
		}
		values["objectData"] = values["intField"]
		delete(values, "intField")
	}
	if x, has := values["velocityX"]; has {
		values["velocity"] = map[string]any{"x": x, "y": values["velocityY"], "z": values["velocityZ"]}
		for _, axis := range "XYZ" {
			delete(values, "velocity"+string(axis))
		}
	}
	if values["channel"] == "MC|Brand" {
		values["brand"] = values["data"]
		values["data"] = append([]byte{byte(len(values["brand"].(string)))}, values["brand"].(string)...)
	}
	players, _ := values["data"].([]any)
	for _, player := range players {
		player := player.(map[string]any)
		player["uuid"] = player["UUID"]
		delete(player, "UUID")
	}
}

func TestFieldNamesHasEveryNameOutsideNBT(t *testing.T) {
	var d packet.Decoder
	for _, v := range append(vectors(), inventedVectors()...) {
		names := packet.Identify(v.record()).FieldNames()
		var visit func(parent *wire.Field)
		visit = func(parent *wire.Field) {
			for _, f := range parent.Children {
				if parent.Shape != wire.Array && !f.Framing && !slices.Contains(names, f.Name) {
					t.Errorf("%s lacks %q", v.Name, f.Name)
				}
				if f.Name != "nbtData" && f.Name != "tag" {
					visit(f)
				}
			}
		}
		visit(d.Describe(v.record()).Root)
	}
	if names := typeOf(new(packet.SetSlot)).FieldNames(); !slices.Contains(names, "Lore") || slices.Contains(names, "x2") {
		t.Errorf("set_slot has %q", names)
	}
}
