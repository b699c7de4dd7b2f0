package page_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle/format"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/navmesh/navmeshtest"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/page/userdata"
)

var flatGround = navmeshtest.File(navmeshtest.Square(500, 0))

func (t tab) handleFile(op, arguments string, file []byte) (any, error) {
	return t.Handle(op, []byte(arguments), io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
}

func (t tab) useGround(zone int) *userdata.GroundStatus {
	return fixtures.Must(t.handleFile("useGround", fmt.Sprintf(`{"name":"%d.bin"}`, zone), flatGround)).(userdata.UsedGround).GameData.Ground
}

// The first player of two-players is in zone 1000 at the one time, and in 1100 at the other.
const inTheDock, inTheMeadow = 16, 50

func TestGroundGoesWithItsZoneAndItsLackIsExplained(t *testing.T) {
	tab := newTab(nil).open(fixtures.Read("two-players.bundle"))
	bare := tab.frame(inTheDock, 0)
	tab.useGround(1000)
	dock, meadow := tab.frame(inTheDock, 0), tab.frame(inTheMeadow, 0)
	if bare.HasGround || !strings.Contains(bare.GroundAdvice, "navmeshes/1000.bin") ||
		!dock.HasGround || dock.GroundAdvice != "" || dock.DrawCalls != bare.DrawCalls+1 ||
		meadow.HasGround || !strings.Contains(meadow.GroundAdvice, "navmeshes/1100.bin") {
		t.Errorf("without ground %+v\nwith %+v\nelsewhere %+v", bare, dock, meadow)
	}
	if before, after := label(bare, "OrrinVale"), label(dock, "OrrinVale"); before.X != after.X || before.Y != after.Y {
		t.Errorf("the ground moved the camera: from %+v to %+v", before, after)
	}
	if _, err := tab.handleFile("useGround", `{"name":"1000.bin"}`, flatGround[:60]); err == nil || !tab.frame(inTheDock, 0).HasGround {
		t.Errorf("a damaged file gave %v, or took the good one's place", err)
	}
}

func TestTheAdviceAsksForAClientOnlyWithoutOne(t *testing.T) {
	tab := twoPlayers()
	without := tab.frame(inTheDock, 0).GroundAdvice
	fixtures.Must(tab.Handle("useClient", []byte(`{"name":"Game","paths":["res/mesh/invented/obj_30001.nif"]}`), oneTriangle()))
	if with := tab.frame(inTheDock, 0).GroundAdvice; !strings.Contains(without, "client") || with != "No ground. Drop the server's navmeshes/1000.bin." {
		t.Errorf("without a client %q, and with one %q", without, with)
	}
}

func TestTheDemosInventedZonesGetNoGround(t *testing.T) {
	tab := newTab(nil)
	ask[page.Summary](tab, "demo", "")
	seconds := tab.finish().LeadAppears
	var zone int
	fixtures.Must(fmt.Sscanf(tab.frame(seconds, 0).Address, "%d:", &zone))
	tab.useGround(zone)
	if frame := tab.frame(seconds, 0); frame.HasGround || frame.GroundAdvice != "" {
		t.Errorf("got %+v", frame)
	}
}

func TestGroundIsRememberedOnlyOnRequestAndIsForgotten(t *testing.T) {
	store := memoryStore{}
	first, second := newTab(store), newTab(store)
	second.useGround(1100)
	if status := first.useGround(1000); status.Remembered || status.Name != "navmesh 1000" || len(store) > 0 {
		t.Fatalf("unasked, %+v with %d stored", status, len(store))
	}
	for _, tab := range []tab{first, second} {
		if status := ask[userdata.GameData](tab, "rememberGround", "").Ground; !status.Remembered {
			t.Errorf("got %+v", status)
		}
	}
	later := newTab(store).open(fixtures.Read("two-players.bundle"))
	if status := ask[userdata.GameData](later, "gameData", "").Ground; status.Name != "2 navmeshes" || !later.frame(inTheDock, 0).HasGround {
		t.Errorf("on a later visit, %+v", status)
	}
	if status := ask[userdata.GameData](first, "forgetGameData", ""); status.Ground != nil || len(store) > 0 {
		t.Errorf("after forgetting, %+v with %d stored", status, len(store))
	}
	// The other tab keeps what it had read.
	if status := ask[userdata.GameData](later, "recheckGameData", "").Ground; status.Remembered || !slices.Equal(status.Zones, []uint16{1000}) {
		t.Errorf("in another tab, %+v", status)
	}
	full := newTab(nil)
	full.useGround(1000)
	if status := ask[userdata.GameData](full, "rememberGround", ""); status.Ground.Remembered || !strings.Contains(status.Trouble, "disk is full") {
		t.Errorf("with a full store, %+v", status)
	}
}

// What version 1 stored must open for good.
func TestStoredGroundOfVersion1(t *testing.T) {
	const vertices = `"vertices":"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA"`
	for floor, notice := range map[string]string{
		`{"version":1,` + vertices + `,"triangles":"AAAAAAEAAAACAAAA"}`: "",
		`{"version":1,` + vertices + `,"triangles":"AAAAAAEAAAADAAAA"}`: "it is damaged",
		`{"version":2}`: "version 2",
		``:              "no longer has it",
	} {
		tab := newTab(memoryStore{"ground": `{"version":1,"zones":{"1000":"ab"}}`, "ground/1000": floor})
		frame := tab.open(fixtures.Read("two-players.bundle")).frame(inTheDock, 0)
		if frame.HasGround != (notice == "") || !strings.Contains(strings.Join(frame.Notices, ""), notice) {
			t.Errorf("%s gives %+v", floor, frame)
		}
	}
	if status := ask[userdata.GameData](newTab(memoryStore{"ground": `{"version":9}`}), "gameData", ""); !strings.Contains(status.Trouble, "version 9") {
		t.Errorf("from a later release: %s", fixtures.Must(json.Marshal(status)))
	}
}

func TestADroppedNavmeshOpensOnItsOwn(t *testing.T) {
	tab := newTab(nil)
	kind := fixtures.Must(tab.handleFile("identify", "{}", flatGround)).(format.Recognized).Kind
	fixtures.Must(tab.handleFile("openGround", "{}", flatGround))
	summary, frame := tab.finish(), ask[stage.Frame](tab, "frame", `"follow":-1,"selected":-1`)
	if kind != format.KindGround || !summary.Model || !frame.HasGround || frame.Address != "2 triangles" || frame.Note != "" {
		t.Errorf("got %v, %+v, %+v", kind, summary, frame)
	}
}
