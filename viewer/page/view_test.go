package page_test

import (
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
)

func (t tab) resolve(fragment string) *page.Arrival {
	return ask[*page.Arrival](t, "resolve", `"fragment":%q`, fragment)
}

// identity says who a player is in a way that game data does not change.
func (t tab) identity(player int) string {
	for _, entry := range ask[stage.Roster](t, "roster", "").Players {
		if entry.Number == player {
			return entry.Name
		}
	}
	return "nobody"
}

func TestALinkFindsItsPlayerAndObjectWithOtherGameData(t *testing.T) {
	sender, recipient := twoPlayers(), newTab(nil).open(fixtures.Read("two-players.bundle"))
	roster := ask[stage.Roster](sender, "roster", `"time":15,"follow":0`)
	for _, player := range roster.Players {
		link := ask[page.ViewLink](sender, "viewLink", `"time":15,"record":99,"marked":[7,99],"actor":-1,"follow":%d`, player.Number)
		view := recipient.resolve(link.Fragment).View
		if recipient.identity(view.Follow) != player.Name || view.Record != 99 || len(view.Marked) != 2 || view.Time != 15 {
			t.Errorf("%s to %s gives %+v", link.Fragment, player.Name, view)
		}
	}
	objectID := func(in tab, actor int) string {
		if selected := ask[stage.Frame](in, "frame", `"time":15,"selected":%d`, actor).Selected; selected != nil {
			for _, fact := range selected.Facts {
				if fact[0] == "Object" {
					return fact[1]
				}
			}
		}
		return ""
	}
	for _, object := range roster.Objects {
		link := ask[page.ViewLink](sender, "viewLink", `"time":15,"record":-1,"actor":%d`, object.Number)
		if got, want := objectID(recipient, recipient.resolve(link.Fragment).View.Actor), objectID(sender, object.Number); got != want || want == "" {
			t.Errorf("%s is %q, and arrives as %q", object.Name, want, got)
		}
	}
	if len(roster.Players) < 2 || len(roster.Objects) == 0 {
		t.Errorf("too little was tried: %+v", roster)
	}
}

func TestAFullLinkIsShortAndIsNotForAnotherCapture(t *testing.T) {
	tab := twoPlayers()
	ask[stage.Frame](tab, "frame", `"time":15,"orbit":[0.123,0.0456],"pan":[0.789,0.321],"zoom":0.77`)
	link := ask[page.ViewLink](tab, "viewLink", `"time":15.123456789,"record":4000,"filter":"chat OrrinVale",
		"marked":[4001,4002,4003,4004,4005,4006,4007,4008,4009,4010,4011,4012,4013,4014,4015,4016,4017],
		"hidden":{"labels":true,"trails":true,"volumes":true,"terrain":true,"scenery":true,"spawns":true,"paths":true}`)
	if len(link.Whole) > 400 || strings.Contains(link.Fragment, "Orrin") || !strings.Contains(link.Whole, "Orrin") || len(link.Omissions) != 1 {
		t.Errorf("got %+v", link)
	}
	if arrival := newTab(nil).open(fixtures.Read("property.bundle")).resolve(link.Fragment); arrival != nil {
		t.Errorf("another capture gives %+v", arrival)
	}
}
