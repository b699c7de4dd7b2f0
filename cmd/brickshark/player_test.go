package main

import (
	"fmt"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

func TestPlayer(t *testing.T) {
	player := func(args ...string) (string, error) {
		out, _, err := run(append([]string{
			"player", fixtures.Path("two-players.bundle"), "--cdserver", fixtures.Path("cdclient.fdb"), "--locale", fixtures.Path("locale.xml"),
		}, args...)...)
		return out, err
	}
	ledger := fixtures.Must(player("orrinvale", "--ledger", "--at", "1:34"))
	if !strings.HasSuffix(ledger, "1:33.2, bought 3 Plum for 12 coins from Trader Oda (packet 3069)\n") {
		t.Errorf("the ledger is\n%s", ledger)
	}
	state := fixtures.Parse[map[string]any]([]byte(fixtures.Must(player("OrrinVale", "--json", "--at", "94"))))
	item := state["items"].([]any)[4].(map[string]any)
	got := fmt.Sprintf("%v %v %q %v %v %v %v %v %d", state["coins"], state["level"],
		item["id"].(string), item["lot"], item["count"], item["inventory"], item["slot"], item["equipped"], len(state["missions"].([]any)))
	if got != `418 1 "1152921504606847180" 30105 3 0 4 false 1` {
		t.Errorf("the JSON has %s", got)
	}
	if text := fixtures.Must(player("Bexley", "--at", "0")); !strings.Contains(text, "Coins    unknown") || !strings.Contains(text, "Bags: unknown") {
		t.Errorf("before the save:\n%s", text)
	}
	if text := fixtures.Must(player("OrrinVale")); !strings.Contains(text, "Missions: none\n\nCompleted missions\n  9001 ") ||
		!strings.Contains(text, "Completed achievements\n  9002 ") {
		t.Errorf("at the end:\n%s", text)
	}
	bare, _, _ := run("player", fixtures.Path("two-players.bundle"), "OrrinVale")
	if strings.Count(bare, "LOT 30105") != 1 || !strings.Contains(bare, "Items go by number") {
		t.Errorf("without game data:\n%s", bare)
	}
	if _, err := player("Nobody"); err == nil || !strings.Contains(err.Error(), "Bexley") {
		t.Errorf("an unknown name gives %v", err)
	}
}
