package page_test

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
)

func (t tab) worldMap(seconds float64, has stage.MapEditions) (found *stage.WorldMap) {
	for found == nil || found.Unfinished {
		found = ask[*stage.WorldMap](t, "map", `"time":%v,"follow":0,"has":%s`, seconds, fixtures.Must(json.Marshal(has)))
	}
	return found
}

func (t tab) clickMap(seconds float64, at [2]float32, layers string) stage.MapDestination {
	return ask[stage.MapDestination](t, "mapPick", `"time":%v,"follow":0,"at":[%v,%v],"reach":1,"layers":{%s}`, seconds, at[0], at[1], layers)
}

func TestTheMapSendsFootprintsOnceForEachWorld(t *testing.T) {
	b := twoPlayers()
	dock := b.worldMap(16, stage.MapEditions{})
	again, meadow := b.worldMap(17, dock.Editions), b.worldMap(60, dock.Editions)
	if dock.Footprints == nil || again.Footprints != nil || meadow.Footprints == nil || meadow.Box == dock.Box {
		t.Errorf("the dock is %+v, then %+v, and the meadow %+v", dock, again, meadow)
	}
}

func TestTheMapOfARealFightHasThePlayersDeathAndNoOther(t *testing.T) {
	b := newTab(memoryStore{}).open(fixtures.Must(os.ReadFile(fixtures.Outside(t, "real-game/recordings/1100-avant-gardens.bundle"))))
	deaths := b.worldMap(20, stage.MapEditions{}).Footprints.Deaths
	if len(deaths) != 1 {
		t.Fatalf("the deaths are %v", deaths)
	}
	const smashed = 87.774 // the time of the server's DIE
	if to := b.clickMap(20, deaths[0], `"deaths":true`); to.Time == nil || math.Abs(*to.Time-smashed) > 0.001 {
		t.Errorf("the death leads to %+v", to)
	}
}

func TestAClickOnTheMapLeadsToAWalkAPlayerOrAPlace(t *testing.T) {
	b := twoPlayers()
	footprints := b.worldMap(60, stage.MapEditions{}).Footprints
	if len(footprints.Walks) != 2 {
		t.Fatalf("%d players walk", len(footprints.Walks))
	}
	for _, legs := range footprints.Walks {
		at := [2]float32{float32(legs[len(legs)-2]), float32(legs[len(legs)-1])}
		walk := b.clickMap(60, at, `"walks":true`)
		if walk.Time == nil {
			t.Fatalf("a walk leads to %+v", walk)
		}
		if there := b.clickMap(*walk.Time, at, ""); there.Pose != nil || there.Player != walk.Player {
			t.Errorf("player %d is not at %v at %v", walk.Player, at, *walk.Time)
		}
		if place := b.clickMap(60, at, ""); place.Pose == nil || place.Pose.Target.X() != at[0] || place.Pose.Target.Z() != at[1] {
			t.Errorf("with the layers off, %v leads to %+v", at, place)
		}
	}
}

func TestExtraLayersAreInALinkOnlyIfTheyShow(t *testing.T) {
	b := twoPlayers()
	for _, layers := range []stage.ExtraLayers{{}, {Walks: true}, {Walks: true, Deaths: true}} {
		link := ask[page.ViewLink](b, "viewLink", `"record":-1,"shown":%s`, fixtures.Must(json.Marshal(layers))).Fragment
		arrived := ask[page.Arrival](b, "resolve", `"fragment":%q`, link).View.Shown
		if arrived != layers || strings.Contains(link, "walks") != layers.Walks {
			t.Errorf("%s shows %+v, not %+v", link, arrived, layers)
		}
	}
}
