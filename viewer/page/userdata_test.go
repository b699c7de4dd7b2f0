package page_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/fdb"
	"brickshark/viewer/page/userdata"
)

func databaseInTwoSteps() (early, whole []byte) {
	tables := fixtures.Must(gamedata.InTwoSteps(fdb.New(fixtures.Read("cdclient.fdb")), func(part *gamedata.Tables) {
		early = fixtures.Must(json.Marshal(part))
	}))
	return early, fixtures.Must(json.Marshal(tables))
}

func TestTheFirstPartOfADatabaseIsUsedButNeverStored(t *testing.T) {
	early, whole := databaseInTwoSteps()
	store := memoryStore{}
	tab := newTab(store).open(fixtures.Read("two-players.bundle"))
	status := ask[userdata.GameData](tab, "useEarlyGameData", `"name":"first.fdb","tables":%s`, early)
	if tab.finish().LacksDatabase || status.Files[0].Remembered || len(store) > 0 {
		t.Errorf("after the first part: %+v, with %d keys stored", status, len(store))
	}

	ask[userdata.GameData](tab, "useGameData", `"name":"first.fdb","tables":%s`, whole)
	stored := maps.Clone(store)
	if text := stored["database"]; !strings.Contains(text, `"assets"`) || strings.Contains(text, "unfinished") {
		t.Errorf("stored: %.200s", text)
	}
	status = ask[userdata.GameData](tab, "useEarlyGameData", `"name":"second.fdb","tables":%s`, early)
	if status.Files[0].Name != "first.fdb" || !maps.Equal(store, stored) {
		t.Errorf("a part has replaced a whole database: %+v", status)
	}
}

func TestAFileIsKnownAgainOnlyWhileItIsStored(t *testing.T) {
	_, whole := databaseInTwoSteps()
	store := memoryStore{}
	has := func(t tab, name, source string) bool {
		return ask[bool](t, "hasGameData", `"name":%q,"source":%q`, name, source)
	}
	tab := newTab(store)
	ask[userdata.GameData](tab, "useGameData", `"name":"a.fdb","tables":%s`, whole)
	if has(tab, "a.fdb", "") {
		t.Error("a file of unknown content is known")
	}
	ask[userdata.GameData](tab, "useGameData", `"name":"a.fdb","source":"1","tables":%s`, whole)
	if !has(tab, "a.fdb", "1") || !has(newTab(store), "a.fdb", "1") || has(tab, "a.fdb", "2") || has(tab, "b.fdb", "1") {
		t.Error("only the same name and source should be known, now and at the next visit")
	}
	clear(store)
	if has(tab, "a.fdb", "1") {
		t.Error("a file that another tab forgot is known")
	}
}
