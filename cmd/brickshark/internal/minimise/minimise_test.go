package minimise

import (
	"errors"
	"slices"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/game/lego/aftermath"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
)

const buy, sell, equip = "GAME_MSG BUY_FROM_VENDOR", "GAME_MSG SELL_TO_VENDOR", "GAME_MSG EQUIP_INVENTORY"

func kindsIn(x *index.Index) (names []string) {
	for i := range x.Len() {
		names = append(names, x.KindAt(i).Name)
	}
	return names
}

// faultyServer crashes on a sale after a purchase, and in another place on a sale without one.
func faultyServer(x *index.Index) (Run, error) {
	names := kindsIn(x)
	sale := slices.Index(names, sell)
	if sale < 0 {
		return Run{}, nil
	}
	crash := &aftermath.Crash{Server: "world", Zone: new(uint16(1100)), Signal: "SIGSEGV", Backtrace: []string{"Sell"}, Time: x.Time(sale)}
	if !slices.Contains(names[:sale], buy) {
		crash.Backtrace = []string{"Elsewhere"}
	}
	return Run{x, crash}, nil
}

func TestShortenKeepsWhatTheSameCrashNeeds(t *testing.T) {
	first, runs := fixtures.Must(faultyServer(indextest.Run("two-players"))), 0
	counted := func(x *index.Index) (Run, error) {
		runs++
		return faultyServer(x)
	}
	found := fixtures.Must(Shorten(t.Context(), first, 30, counted))
	names := kindsIn(indextest.With(nil, found.Bundle))
	if !found.IsMinimal || found.Now != 2 || found.Before < 500 || found.Runs != runs {
		t.Errorf("%d of %d requests after %d of %d runs, minimal: %v", found.Now, found.Before, found.Runs, runs, found.IsMinimal)
	}
	for name, wanted := range map[string]bool{buy: true, sell: true, "CREATE_CHARACTER": true, "LEVEL_LOAD_COMPLETE": true, equip: false, "POSITION_UPDATE": false, "LOGIN_RESPONSE": false} {
		if slices.Contains(names, name) != wanted {
			t.Errorf("%s: wanted %v", name, wanted)
		}
	}

	runs = 0
	found = fixtures.Must(Shorten(t.Context(), first, 2, counted))
	again := fixtures.Must(faultyServer(indextest.With(nil, found.Bundle)))
	if runs != 2 || found.IsMinimal || again.Crash == nil || !again.Crash.IsLike(first.Crash) {
		t.Errorf("with a budget of 2: %d runs, minimal: %v, crash: %v", runs, found.IsMinimal, again.Crash)
	}

	found, err := Shorten(t.Context(), first, 30, func(*index.Index) (Run, error) { return Run{}, nil })
	if !errors.Is(err, ErrNotAgain) || found.Bundle != nil {
		t.Errorf("a crash that does not come again: %v", err)
	}
}
