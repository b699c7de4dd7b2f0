package page_test

import (
	"bytes"
	"io"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/page"
	"brickshark/viewer/progress"
)

func (t tab) player(seconds float64, selected int, shown string) (state page.PlayerState) {
	for !state.Done {
		state = ask[page.PlayerState](t, "player", `"player":-1,"time":%v,"index":%d,"shown":%q`, seconds, selected, shown)
	}
	return state
}

func TestThePlayersSheetFollowsThePlayhead(t *testing.T) {
	tab := twoPlayers()
	state := tab.player(94, -1, "")
	paid := state.Sheet.Sources.Coins
	if state.Sheet.Name != "OrrinVale" || *state.Sheet.Coins != 418 || paid.Index != 3069 {
		t.Fatalf("the sheet is %+v", state.Sheet)
	}
	if again := tab.player(94.1, -1, state.Revision); again.Sheet != nil {
		t.Error("an unchanged sheet is sent again")
	}
	if earlier := tab.player(paid.Seconds, paid.Index, state.Revision); len(earlier.Sheet.Items) != len(state.Sheet.Items)-1 {
		t.Errorf("between paying and getting, the items are %+v", earlier.Sheet.Items)
	}
}

func TestThePlayersBooksGoOnAsTheFileGrows(t *testing.T) {
	file := fixtures.Read("two-players.bundle")
	tab := newTab(memoryStore{}).open(file[:len(file)/2])
	if coins := tab.player(1e6, -1, "").Sheet.Coins; *coins != 0 {
		t.Fatalf("half way, there are %d coins", *coins)
	}
	fixtures.Must(tab.Handle("grow", []byte("{}"), io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))))
	tab.finish()
	coins := tab.player(1e6, -1, "").Sheet.Coins
	ledger := ask[page.Listing[progress.LedgerLine]](tab, "ledger", `"player":0,"count":100`)
	if *coins != 456 || ledger.Total != 14 {
		t.Errorf("in the end there are %d coins, by the ledger %+v", *coins, ledger)
	}
}
