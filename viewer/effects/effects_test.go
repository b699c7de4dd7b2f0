package effects_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/viewer/effects"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/world3d"
)

func count(x *index.Index) map[world3d.EffectKind]int {
	counts := map[world3d.EffectKind]int{}
	for _, world := range x.Scene().Worlds {
		for _, effect := range effects.Between(x, world, math.MinInt64, world3d.Forever) {
			counts[effect.Kind]++
		}
	}
	return counts
}

func TestTwoPlayersSeeEachHitOnce(t *testing.T) {
	// The combat log has six lines, from twelve packets.
	if got := count(indextest.Run("two-players")); got[world3d.Hit]+got[world3d.Immune]+got[world3d.Blocked] != 6 {
		t.Errorf("got %v", got)
	}
}

func TestWithoutBehaviorsChangesOfHealthStandInForHits(t *testing.T) {
	tables := *indextest.Tables()
	tables.Behaviors = gamedata.New().Behaviors
	with, without := count(indextest.Run("two-players")), count(indextest.With(&tables, fixtures.Read("two-players.bundle")))
	if without[world3d.Hit] != 0 || without[world3d.Hurt] <= with[world3d.Hurt] || without[world3d.Cast] < with[world3d.Cast] {
		t.Errorf("got %v with them, and %v without", with, without)
	}
}

func TestSeekingBackInSmallBudgetsGivesWhatOneQuestionDoes(t *testing.T) {
	const step = 1_300_000
	x := indextest.Run("two-players")
	interruptions := 0
	for _, world := range x.Scene().Worlds {
		var finder effects.Finder
		var got world3d.Effects
		for to := x.End() + 1; to > x.Start(); to -= step {
			part, complete := finder.Between(x, world, to-step, to, 1)
			for ; !complete; interruptions++ {
				part, complete = finder.Between(x, world, to-step, to, 1)
			}
			got = slices.Concat(part, got)
		}
		if want := effects.Between(x, world, x.Start(), x.End()+1); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if interruptions == 0 {
		t.Error("the budget never ran out")
	}
}

func TestAStoredEffectIsNotToldAgainByItsChangeOfHealth(t *testing.T) {
	x, victim := indextest.Run("first-login"), &world3d.Actor{}
	for second, health := range []int32{4, 3, 3, 1, 4} {
		victim.SetVitals(x.Start()+int64(second)*1_000_000, world3d.Vitals{Health: health})
	}
	world := &world3d.World{
		Actors: []*world3d.Actor{victim}, Effects: world3d.Effects{{Time: x.Start() + 900_000, Kind: world3d.Hit, Actor: victim, Amount: 1}},
	}
	var got [][2]int32
	for _, effect := range effects.Between(x, world, x.Start(), x.End()) {
		got = append(got, [2]int32{int32(effect.Kind), effect.Amount})
	}
	if want := [][2]int32{{int32(world3d.Hit), 1}, {int32(world3d.Hurt), 2}, {int32(world3d.Healed), 3}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheFightInAvantGardens(t *testing.T) {
	tables := fixtures.Must(load.Path(fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")))
	x := indextest.With(tables, fixtures.Must(os.ReadFile(fixtures.Outside(t, "real-game/recordings/1100-avant-gardens.bundle"))))
	world := x.Scene().Worlds[len(x.Scene().Worlds)-1]
	var got []string
	for _, effect := range effects.Between(x, world, x.TimeAt(67), x.TimeAt(68.1)) {
		got = append(got, fmt.Sprint(effect.Kind, effect.Actor.Template, effect.Other.Template, effect.Amount))
	}
	// Two Stromlings and a mech attack. The first blow lands, and then the player is immune for a moment.
	if want := []string{"0 4712 1 0", "0 6253 1 0", "1 1 4712 1", "0 4712 1 0", "3 1 4712 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if len(world.Drops) != 9 {
		t.Errorf("%d things dropped", len(world.Drops))
	}
}
