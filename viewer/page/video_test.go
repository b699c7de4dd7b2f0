package page_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
)

const videoView = `"time":%v,"width":1280,"height":720,"follow":%d,"tracking":true,"selected":%d,"camera":"orbit"`

func (t tab) videoFrame(seconds float64, follow, selected int, isFirst, realNames bool) stage.Frame {
	return ask[stage.Frame](t, "videoFrame", `"view":{`+videoView+`},"first":%v,"realNames":%v`, seconds, follow, selected, isFirst, realNames)
}

// videoText is every frame of a whole capture, as JSON, from each player's side. The selection takes turns.
func (t tab) videoText(realNames bool) string {
	var text strings.Builder
	end := t.finish().Duration
	for follow := range ask[stage.Roster](t, "roster", "").PlayerCount {
		for second := 0; float64(second) <= end+1; second++ {
			frame := t.videoFrame(float64(second), follow, second%20, second == 0, realNames)
			text.Write(fixtures.Must(json.Marshal(frame)))
		}
	}
	return text.String()
}

func TestAVideoHasNamesAndTypedTextOnlyIfAsked(t *testing.T) {
	demo := newTab(memoryStore{})
	ask[page.Summary](demo, "demo", "")
	for name, test := range map[string]struct {
		tab             tab
		private, public []string
	}{
		"recording": {
			twoPlayers(),
			[]string{"OrrinVale", "Bexley", "hello there", "Bexley has not appeared"},
			[]string{"Player 1", "Player 2 has not appeared", "Guide Marlo", "Pebble Dock", `"speech":"…"`},
		},
		"demo": {demo, []string{"clone "}, []string{"Player 1"}},
	} {
		withNames, withStandIns := test.tab.videoText(true), test.tab.videoText(false)
		for _, player := range ask[stage.Roster](test.tab, "roster", "").Players {
			test.private = append(test.private, player.Name)
		}
		for _, text := range test.private {
			if !strings.Contains(withNames, text) || strings.Contains(withStandIns, text) {
				t.Errorf("%s: %q must be in the video with real names alone", name, text)
			}
		}
		for _, text := range test.public {
			if !strings.Contains(withStandIns, text) {
				t.Errorf("%s: the video lacks %q", name, text)
			}
		}
	}
}

func TestAVideoCallsAnObjectByItsKindAndNotItsOwnName(t *testing.T) {
	script := bundletest.Stage{ModelName: "Bexley's hut"}
	script.Place(replica.Construction, 1, replica.BrickModelLOT, wire.Vec3{})
	tab := newTab(memoryStore{})
	tab.useDatabase()
	tab.open(bundletest.File(nil, script.Records))
	for realNames, want := range map[bool]string{true: script.ModelName, false: "Brick-built model"} {
		frame := tab.videoFrame(0, 0, 0, true, realNames)
		if len(frame.Labels) != 1 || frame.Labels[0].Name != want || frame.Selected.Name != want {
			t.Errorf("want %q; got %v and %v", want, frame.Labels, frame.Selected)
		}
	}
}

func TestAVideoAndThePageDoNotMoveEachOthersCamera(t *testing.T) {
	const untracked = `"time":16,"width":1280,"height":720,"selected":-1,"camera":"orbit"`
	tab := twoPlayers()
	pageLabels := func(gesture string) []stage.Label { return ask[stage.Frame](tab, "frame", untracked+gesture).Labels }
	before := pageLabels(`,"pan":[0.05,0]`)
	videoLabels := func(isFirst bool) []stage.Label {
		return ask[stage.Frame](tab, "videoFrame", `"view":{`+untracked+`},"first":%v,"realNames":true`, isFirst).Labels
	}
	if first := videoLabels(true); len(before) == 0 || !reflect.DeepEqual(first, before) {
		t.Fatalf("the video starts with %v, and the page shows %v", first, before)
	}
	panned := pageLabels(`,"pan":[0.05,0]`)
	if !reflect.DeepEqual(videoLabels(false), before) || reflect.DeepEqual(panned, before) {
		t.Error("a gesture must move the page's camera alone")
	}
	if world := tab.videoFrame(42, 0, -1, false, false).World; world != "Thimble Meadow" {
		t.Errorf("the video has gone on to %q", world)
	}
	if !reflect.DeepEqual(pageLabels(""), panned) {
		t.Error("the video moved the page's camera")
	}
}

// If the two shared their tracing, each would undo the other's, and on a long capture neither would ever finish.
func TestAVideoOfAnotherWorldLeavesTheMapAlone(t *testing.T) {
	tab := twoPlayers()
	tab.useGround(1000)
	tab.frame(inTheDock, 0)
	before := tab.worldMap(inTheDock, stage.MapEditions{})
	ask[stage.Frame](tab, "videoFrame", `"view":{`+videoView+`,"shown":{"walks":true}},"first":true`, inTheMeadow, 0, -1)
	if after := tab.worldMap(inTheDock, before.Editions); before.Ground == nil || after.Editions != before.Editions {
		t.Errorf("the map went from editions %v to %v", before.Editions, after.Editions)
	}
}
