package viewer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

// component finds a field in the first of a replica packet's components that has it.
func component(fields map[string]any, key string) any {
	components, _ := fields["components"].([]any)
	for _, entry := range components {
		if value, found := entry.(map[string]any)["fields"].(map[string]any)[key]; found {
			return value
		}
	}
	return nil
}

func floats(value any) string {
	return fmt.Sprint(fixtures.Parse[[]float32](fixtures.Must(json.Marshal(value))))
}

func isReplica(l line) bool { return strings.HasPrefix(l.Name, "ID_REPLICA") }

func TestObjectsEqualTheServersMemory(t *testing.T) {
	for _, run := range fixtures.Runs {
		states := fixtures.Parse[struct{ ServerObjectState []map[string]any }](
			fixtures.Must(os.ReadFile(fixtures.Outside(t, "dlu/"+run+".expected.json")))).ServerObjectState
		lines, positions := decodeAll(openRun(t, run)), 0
		for _, want := range states {
			got := lines[fixtures.Must(want["record"].(json.Number).Int64())]
			same := got.Fields["objectID"] == want["objectId"] && got.Fields["lot"] == want["lot"]
			if position := component(got.Fields, "position"); position != nil {
				positions++
				same = same && floats(position) == floats(want["position"]) && floats(component(got.Fields, "rotation")) == floats(want["rotationXYZW"])
			}
			for _, key := range []string{"health", "armor", "imagination"} {
				same = same && (component(got.Fields, key) == nil || component(got.Fields, key) == want[key])
			}
			if !same {
				t.Fatalf("%s: the server had %v, and the packet reads as %s", run, want, got.text)
			}
		}
		if positions < len(states)/2 {
			t.Errorf("%s: only %d of %d packets had a position to compare", run, positions, len(states))
		}
	}
}

func TestReplicaPacketsReadExactlyAndOneWayOnly(t *testing.T) {
	for name, edit := range map[string]func(*bundle.Record){
		"as recorded": func(*bundle.Record) {},
		"portable":    func(r *bundle.Record) { r.Peer = 0 },
		"with updates and destructions broadcast": func(r *bundle.Record) {
			if r.Data[0] == 37 || r.Data[0] == 39 {
				r.Flags, r.Peer = bundle.Broadcast, 0xFFFFFFFFFFFF
			}
		},
	} {
		for _, run := range fixtures.Runs {
			records := bundletest.Run(run)
			for i := range records {
				edit(&records[i])
			}
			// The origin is a wrong hint, which the packets must overrule.
			for _, l := range decodeAll(open(t, bundletest.File(bundle.Metadata{"origin": "live-2014"}, records), fixtures.Path("CDServer.sqlite"))) {
				if isReplica(l) && (l.Status != "exact" || l.Fields["(also fits)"] != nil) {
					t.Fatalf("%s %s: %s", run, name, l.text)
				}
			}
		}
	}
}

func TestWithoutGameDataPlayersStillRead(t *testing.T) {
	players := 0
	for _, l := range decodeAll(open(t, fixtures.Read("two-players.bundle"))) {
		isPlayer := l.Fields["lot"] == json.Number("1")
		if isPlayer {
			players++
		}
		if l.Name == "ID_REPLICA_MANAGER_SERIALIZE" && (isPlayer != (l.Status == "exact") || isPlayer == (l.Fields["(components need the game database)"] == true)) {
			t.Fatal(l.text)
		}
	}
	if players < 1000 {
		t.Errorf("only %d packets are about players", players)
	}
}
