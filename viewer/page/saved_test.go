package page_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/serverdb/serverdbtest"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
	"brickshark/viewer/page/userdata"
)

// At this time of the recording all models are placed, and a behavior has one of them in the air.
const allPlaced = 30.5

func onTheProperty(store memoryStore) tab {
	t := newTab(store)
	t.useDatabase()
	return t.open(fixtures.Read("property.bundle"))
}

func (t tab) useServerDatabase(path string) userdata.GameData {
	tables := fixtures.Must(json.Marshal(fixtures.Must(load.ServerDatabase(path))))
	return ask[userdata.GameData](t, "useGameData", `"name":"dlu.sqlite","tables":%s`, tables)
}

func (t tab) savedAt(seconds float64) *stage.SavedProperty {
	return ask[stage.Property](t, "property", `"time":%v,"follow":0`, seconds).Saved
}

const savedView = `"time":%v,"follow":0,"tracking":true,"reset":true,"zoom":2,"width":1200,"height":900,"saved":%q,"selected":%d`

func TestTheSavedPropertyIsSetBesideTheCapturedOne(t *testing.T) {
	tab := onTheProperty(memoryStore{})
	const later = serverdbtest.LaterChanges
	for _, c := range []struct {
		changes         string
		seconds         float64
		differs, remark string
	}{
		{"", allPlaced, "", ""},
		{"", 0, "added since,added since,added since", "when it first has the models"},
		{"", 17.5, "added since,added since,removed since,removed since", ""},
		{later, allPlaced, "moved since,added since,removed since", ""},
		{"UPDATE properties_contents SET id = id + 99;", allPlaced, "", ""},
		{"UPDATE properties_contents SET ry = -ry, rw = -rw;", allPlaced, "", ""},
		{"UPDATE properties_contents SET id = 3, ry = 1, rw = 0 WHERE lot = 14;", allPlaced, "moved since", ""},
		{later + "UPDATE properties SET last_updated = 5;", allPlaced, "saved elsewhere,only in the database,only in the capture", "not saved yet"},
		{later + "UPDATE properties SET owner_id = 9;", allPlaced, "saved elsewhere,only in the database,only in the capture", "another owner"},
		{"UPDATE properties SET clone_id = 2;", allPlaced, "", "no property in zone 1150, clone 1"},
	} {
		tab.useServerDatabase(serverdbtest.File(t, c.changes))
		saved := tab.savedAt(c.seconds)
		var changes []string
		for _, difference := range saved.Differences {
			changes = append(changes, difference.Change)
		}
		remarks := strings.Join(saved.Remarks, " ")
		if strings.Join(changes, ",") != c.differs || !strings.Contains(remarks, c.remark) || (remarks == "") != (c.remark == "") {
			t.Errorf("at %v s after %q: %+v", c.seconds, c.changes, saved)
		}
	}
}

func TestSavedModelsAreDrawnAndLabelledSo(t *testing.T) {
	tab := onTheProperty(memoryStore{})
	tab.useServerDatabase(serverdbtest.File(t, serverdbtest.LaterChanges))
	added := tab.savedAt(allPlaced).Differences[1].Actor
	if facts := fmt.Sprint(tab.savedAt(allPlaced).Facts); facts != "[[Last saved 26 Dec 2026, 11:44 UTC] [Name Later Garden] [Models 3]]" {
		t.Errorf("got %s", facts)
	}
	for mode, want := range map[string][2]int{"captured": {0, 0}, "both": {2, 2}, "saved": {0, 2}} {
		frame := ask[stage.Frame](tab, "frame", savedView, allPlaced, mode, -1)
		labels := fmt.Sprint(frame.Labels)
		if got := [2]int{strings.Count(labels, "Captured: "), strings.Count(labels, " since") - want[0]}; got != want || (frame.Saved == "") != (mode == "captured") {
			t.Errorf("%s: %q, %s", mode, frame.Saved, labels)
		}
	}
	frame := stage.Frame{Unfinished: true}
	for frame.Unfinished {
		frame = ask[stage.Frame](tab, "frame", savedView, allPlaced, "both", added)
	}
	if card := fmt.Sprint(frame.Selected); !strings.Contains(card, "Saved: Brick-built model · added since") || !strings.Contains(card, "[At 4, 30, 4] [Bricks 1]") {
		t.Errorf("got %s", card)
	}
	ask[userdata.GameData](tab, "closeSaved", "")
	frame = ask[stage.Frame](tab, "frame", savedView, allPlaced, "both", added)
	if frame.Saved != "" || frame.Selected != nil || tab.savedAt(allPlaced) != nil {
		t.Errorf("after closing: %+v", frame)
	}
}

func (t tab) exported() []byte {
	job := ask[int](t, "export", `"from":0,"to":999,"player":-1`)
	for {
		if state := fixtures.Must(t.Handle("job", fmt.Appendf(nil, `{"job":%d}`, job))).(page.JobState); state.Done {
			return state.File.(*bytes.Buffer).Bytes()
		}
	}
}

// clips makes one of each kind, with an actor selected.
func (t tab) clips(selected int) (fragments []string) {
	for _, isScene := range []bool{false, true} {
		made := t.makeClip(`"from":28,"to":31,"scene":%v,"view":{"time":30,"follow":0,"actor":%d}`, isScene, selected)
		fragments = append(fragments, made.Fragment)
	}
	return fragments
}

func TestTheServersDatabaseIsNeverStoredOrShared(t *testing.T) {
	store := memoryStore{}
	tab := onTheProperty(store)
	ask[stage.Frame](tab, "frame", savedView, allPlaced, "both", -1) // a clip has the camera
	stored, exported, clips := fmt.Sprint(store), tab.exported(), tab.clips(-1)
	path := serverdbtest.File(t, serverdbtest.LaterChanges)
	if read := fixtures.Must(load.ServerDatabase(path)); len(read.Blueprints) != 1 || strings.Contains(string(fixtures.Must(json.Marshal(read))), serverdbtest.Secret) {
		t.Errorf("more was read than the properties: %+v", read)
	}
	status := tab.useServerDatabase(path)
	added := tab.savedAt(allPlaced).Differences[1].Actor
	ask[stage.Frame](tab, "frame", savedView, allPlaced, "both", added)
	ask[userdata.GameData](tab, "rememberGround", "")
	if fmt.Sprint(store) != stored || len(status.Files) != 1 || status.Saved.Name != "dlu.sqlite" || ask[userdata.GameData](newTab(store), "gameData", "").Saved != nil {
		t.Errorf("it was stored, or taken for game data: %+v", status)
	}
	if !bytes.Equal(tab.exported(), exported) {
		t.Error("it changed an export")
	}
	if got := tab.clips(added); !slices.Equal(got, clips) || slices.Contains(got, "") {
		t.Errorf("it changed the clips %q to %q", clips, got)
	}
	if video := ask[stage.Frame](tab, "videoFrame", `"realNames":true,"view":{`+savedView+`}`, allPlaced, "both", added); video.Saved != "" ||
		video.Selected != nil || strings.Contains(fmt.Sprint(video.Labels), " since") {
		t.Errorf("it is in a video: %+v", video)
	}
	if ask[userdata.GameData](tab, "forgetGameData", "").Saved != nil {
		t.Error("it outlasted Forget")
	}
}
