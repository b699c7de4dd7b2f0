package page_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/packet"
	"brickshark/viewer/game"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
)

// In two-players, the first player is in zone 1000 at the first time and the last, and in 1100 between them.
const atDock, atMeadow, backAtDock = 15, 60, 1000

func (t tab) selection(seconds float64, actor int) *stage.Selection {
	return ask[stage.Frame](t, "frame", `"time":%v,"follow":0,"selected":%d`, seconds, actor).Selected
}

func TestASelectedPlayerStaysSelectedInTheNextWorld(t *testing.T) {
	tab := twoPlayers()
	before, after := label(tab.frame(atDock, 0), "OrrinVale").Number, label(tab.frame(atMeadow, 0), "OrrinVale").Number
	got, want := tab.selection(atMeadow, before), tab.selection(atMeadow, after)
	if before == after || fmt.Sprint(got) != fmt.Sprint(want) || strings.Contains(fmt.Sprint(got), "no known place") {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASelectedObjectOfAnotherWorldIsNotShown(t *testing.T) {
	tab := twoPlayers()
	object := ask[stage.Roster](tab, "roster", `"time":%d,"follow":0`, atDock).Objects[0].Number
	if here, there := tab.selection(atDock, object), tab.selection(atMeadow, object); here == nil || there != nil {
		t.Errorf("in its world %v, and in the next %v", here, there)
	}
}

func TestASelectedLevelObjectNeverBecomesAnother(t *testing.T) {
	tab := twoPlayers()
	var paths []string
	var files []*io.SectionReader
	for path, source := range map[string]string{
		"dock/dock.luz": "ledge/ledge.luz", "dock/ledge.lvl": "ledge/ledge.lvl",
		"meadow/meadow.luz": "meadow/meadow.luz", "meadow/meadow.lvl": "meadow/meadow.lvl",
	} {
		data := fixtures.Must(os.ReadFile("../../decode/lego/gamedata/zone/testdata/" + source))
		paths, files = append(paths, "res/maps/invented/"+path), append(files, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	}
	fixtures.Must(tab.Handle("useClient", fixtures.Must(json.Marshal(map[string]any{"paths": paths})), files...))
	const object = 1<<30 + 1
	first, other, again := tab.selection(atDock, object), tab.selection(atMeadow, object), tab.selection(backAtDock, object)
	if first == nil || other != nil || fmt.Sprint(again) != fmt.Sprint(first) {
		t.Errorf("at first %v, in another zone %v, and back again %v", first, other, again)
	}
}

// afterFirstLogin goes on from that run's end, on its world connection, with a packet each second.
func afterFirstLogin(everything bool, ids ...packet.ID) (_ tab, end float64) {
	records := bundletest.Run("first-login")
	last, start := records[len(records)-1], records[0].Time
	for n, id := range ids {
		next := last
		next.Direction, next.Data, next.Bits = bundle.Received, []byte{byte(id.Number())}, 0
		if at := slices.IndexFunc(records, func(r bundle.Record) bool { return packet.Identify(r.Data) == id }); at >= 0 {
			next.Direction, next.Data, next.Bits = records[at].Direction, records[at].Data, records[at].Bits
		}
		next.Time += int64(n+1) * 1e6
		records = append(records, next)
	}
	for i := range records {
		if everything {
			records[i].Character, records[i].Account = 0, 0
		}
	}
	return newTab(nil).open(bundletest.File(nil, records)), float64(last.Time-start) / 1e6
}

func TestAPlayerWhoLeavesIsNoLongerInTheWorld(t *testing.T) {
	const who = "BriskWaffleBadger"
	for _, everything := range []bool{false, true} {
		tab, end := afterFirstLogin(everything,
			packet.IDCharacterList, packet.IDCharacterList, packet.IDCharacterLogin, packet.IDCreateCharacter, packet.IDDisconnection)
		figure := label(tab.frame(end, 0), who).Number
		selecting := [2]string{"character selection", who + " has left this world for character selection."}
		for n, want := range [][2]string{
			{"Zone 1000", ""}, selecting, selecting, selecting, {"Zone 1000", ""}, {"left Zone 1000", who + " has left this world."},
		} {
			now := end + float64(n) + 0.5
			frame, players := tab.frame(now, 0), ask[stage.Roster](tab, "roster", `"time":%v,"follow":0`, now).Players
			if len(players) != 1 || players[0].Note != want[0] || frame.Note != want[1] || frame.Absent != (want[1] != "") {
				t.Errorf("after %d packets: %v, %q, absent %v", n, players, frame.Note, frame.Absent)
			}
			if card := fmt.Sprint(tab.selection(now, figure)); frame.Absent && !strings.Contains(card, "[Now "+want[0]+"]") {
				t.Errorf("after %d packets the card is %s", n, card)
			}
		}
		var told page.Listing[game.Event]
		for !told.Done {
			told = ask[page.Listing[game.Event]](tab, "events", `"count":9,"search":"selection"`)
		}
		if len(told.Items) != 1 || told.Items[0].Text != who+" left for character selection" {
			t.Errorf("told %v", told.Items)
		}
	}
}

func TestChoosingAnotherCharacterDoesNotPutItInTheOldWorld(t *testing.T) {
	records := bundletest.Run("first-login")
	last := records[len(records)-1]
	for _, id := range []packet.ID{packet.IDCharacterList, packet.IDCharacterLogin} {
		at := slices.IndexFunc(records, func(r bundle.Record) bool { return packet.Identify(r.Data) == id })
		last.Time, last.Direction, last.Data, last.Bits = last.Time+1e6, records[at].Direction, records[at].Data, records[at].Bits
		records = append(records, last)
	}
	records[len(records)-1].Character++
	players := ask[stage.Roster](newTab(nil).open(bundletest.File(nil, records)), "roster", `"time":1000`).Players
	if len(players) != 2 || players[0].Note != "left Zone 1000" || players[1].Note != "character selection" {
		t.Errorf("got %v", players)
	}
}
