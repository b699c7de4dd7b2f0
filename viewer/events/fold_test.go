package events_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/events"
	"brickshark/viewer/game"
	"brickshark/viewer/index/indextest"
)

func TestWhatFolds(t *testing.T) {
	var all []game.Event
	add := func(event game.Event, seconds ...float64) {
		for _, event.Seconds = range seconds {
			all = append(all, event)
		}
	}
	loot := game.Event{Kind: game.Loot, Text: "loot", Burst: game.Burst{Before: "Ann picked up", After: "things"}}
	add(loot, 0, 2, 4, 20, 21)
	loot.Failed, loot.Text = true, "failed"
	add(loot, 3)
	add(game.Event{Kind: game.Chat, Text: "chat"}, 1, 1, 1)
	add(game.Event{Kind: game.Combat, Text: "hit", Players: []string{"Ann"}}, 1.5, 5, 9, 13)
	add(game.Event{Kind: game.Combat, Text: "Bob's hit", Players: []string{"Bob"}}, 6)
	slices.SortStableFunc(all, func(a, b game.Event) int { return int(10 * (a.Seconds - b.Seconds)) })

	var lines []string
	kept := 0
	for _, entry := range events.Fold(all) {
		lines, kept = append(lines, entry.Text), kept+max(len(entry.Folded), 1)
	}
	const want = "Ann picked up 3 things|chat|chat|chat|A fight with Ann: 4 events|failed|Bob's hit|loot|loot"
	if got := strings.Join(lines, "|"); got != want || kept != len(all) {
		t.Errorf("%d of %d events in %s", kept, len(all), got)
	}
}

func TestLootAndCoins(t *testing.T) {
	records := bundletest.Run("two-players")
	got := strings.Join(texts(records, "loot or coins"), "\n")
	for _, want := range []string{
		"OrrinVale got 500 coins by a GM command, and has 500\nOrrinVale paid 50 coins at a vendor, and has 450\n",
		"dropped 3 coins for OrrinVale", "OrrinVale picked up 3 coins, and has 456", " for a mission\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
	if strings.Count(got, "received") != 1 {
		t.Errorf("what was bought or sold is told twice:\n%s", got)
	}
	// Without the record that gave 500 coins, 450 must not look like a gain.
	if got := texts(slices.Delete(records, 2990, 3020), "450"); !slices.Equal(got, []string{"OrrinVale has 450 coins, after a change at a vendor"}) {
		t.Errorf("after a hole: %q", got)
	}
}

func TestAPlayerHasOnlyTheEventsThatTheyTookPartIn(t *testing.T) {
	all := fixtures.Must(events.Find(indextest.Run("two-players")))
	counts := map[game.Topic]int{}
	for _, event := range events.Narrow(all, events.Query{Players: []string{"bexley"}}) {
		counts[event.Kind]++
		if event.Kind == game.Chat && !strings.HasPrefix(event.Text, "Bexley ") {
			t.Errorf("she only heard %q", event.Text)
		}
	}
	if got := fmt.Sprint(counts[game.Login], counts[game.Whisper], counts[game.Coins], counts[game.Death]); got != "1 2 0 0" {
		t.Errorf("got %v", counts)
	}
}
