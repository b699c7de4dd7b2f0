package minecraft_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/go-cmp/cmp"

	"brickshark/bundle"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/wire"
	"brickshark/viewer/game"
	"brickshark/viewer/game/minecraft"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/world3d"
)

func eachSession(t *testing.T, check func(t *testing.T, x *index.Index, want sessiontest.Expected)) {
	for _, name := range sessiontest.Names {
		t.Run(name, func(t *testing.T) { check(t, indextest.Open(sessiontest.Bundle(name)), sessiontest.Expect(name)) })
	}
}

func actorsNamed(x *index.Index, name string) (found []*world3d.Actor) {
	for _, actor := range x.Scene().Actors {
		if x.ActorName(actor) == name {
			found = append(found, actor)
		}
	}
	return found
}

func onlyActor(t *testing.T, x *index.Index, name string) *world3d.Actor {
	t.Helper()
	found := actorsNamed(x, name)
	if len(found) != 1 {
		t.Fatalf("%d actors are called %s", len(found), name)
	}
	return found[0]
}

func TestTheSessionsGiveExactlyThePositionsThatWereSent(t *testing.T) {
	eachSession(t, func(t *testing.T, x *index.Index, want sessiontest.Expected) {
		for _, player := range want.Players {
			var sent, claimed []mgl32.Vec3
			for _, at := range player.PositionsSent {
				sent = append(sent, mgl32.Vec3{float32(at[0]), float32(at[1]), float32(at[2])})
			}
			actor := onlyActor(t, x, player.Name)
			for _, sample := range actor.Track {
				if sample.Claimed {
					claimed = append(claimed, sample.Position)
				}
			}
			if diff := cmp.Diff(sent, claimed); diff != "" || len(sent) == 0 || !slices.Contains(x.Scene().Walkers, actor) {
				t.Errorf("%s, of %d positions (-sent +claimed):\n%s", player.Name, len(sent), diff)
			}
		}
	})
}

// spoken lists the bubbles as they come up or start over, in all of the scene.
func spoken(x *index.Index) (lines []string) {
	type bubble struct {
		time int64
		line string
	}
	var all []bubble
	for _, actor := range x.Scene().Actors {
		for _, time := range actor.SpokeBetween(x.Start(), x.End()) {
			text, _ := actor.SpeechAt(time)
			all = append(all, bubble{time, x.ActorName(actor) + ": " + text})
		}
	}
	slices.SortFunc(all, func(a, b bubble) int { return int(a.time - b.time) })
	for _, b := range all {
		lines = append(lines, b.line)
	}
	return lines
}

func TestTheSessionsGiveEachLineOfChatOnceOnItsSpeaker(t *testing.T) {
	eachSession(t, func(t *testing.T, x *index.Index, want sessiontest.Expected) {
		var typed []string
		for _, line := range want.Chat {
			typed = append(typed, line.From+": "+line.Text)
		}
		if diff := cmp.Diff(typed, spoken(x)); diff != "" || len(typed) == 0 {
			t.Errorf("(-typed +shown):\n%s", diff)
		}
	})
}

func TestEachPlayerAndMobOfTheSessionsIsOneActor(t *testing.T) {
	eachSession(t, func(t *testing.T, x *index.Index, want sessiontest.Expected) {
		var got []string
		for _, actor := range x.Scene().Actors {
			got = append(got, fmt.Sprint(actor.ID, " ", x.ActorName(actor), " ", len(actor.Spans)))
		}
		all := []string{"1 " + want.Players[0].Name + " 1", "2 " + want.Players[1].Name + " 1", "3 Pig 1", "4 Zombie 1"}
		if diff := cmp.Diff(all, got); diff != "" || len(x.Scene().Players) != 2 || len(x.Scene().Worlds) != 1 {
			t.Errorf("%d players in %d worlds:\n%s", len(x.Scene().Players), len(x.Scene().Worlds), diff)
		}
	})
}

func onlyWhere(records []bundle.Record, keep func(bundle.Record) bool) []bundle.Record {
	return slices.DeleteFunc(slices.Clone(records), func(r bundle.Record) bool { return !keep(r) })
}

// What one client was sent is all that a .mcpr has.
func TestWhereOnePlayerSawTheOtherAgreesWithItsOwnWord(t *testing.T) {
	for _, name := range sessiontest.Names {
		records, players := sessiontest.Records(name), sessiontest.Expect(name).Players
		whole := indextest.Open(sessiontest.Bundle(name))
		for viewer, other := range []int{1, 0} {
			x := indexOf(onlyWhere(records, func(r bundle.Record) bool { return r.Account == uint32(viewer+1) && !r.FromClient() }))
			own, seen := onlyActor(t, whole, players[other].Name), x.FindActor(x.Scene().Worlds[0].ID, int64(players[other].EntityID))
			worst := float32(0)
			for _, sample := range seen.Track {
				// The server takes a moment to pass a move on.
				nearest := float32(1e9)
				for _, claim := range own.Track[max(own.Track.Search(sample.Time-300_000)-1, 0):own.Track.Search(sample.Time+60_000)] {
					off := claim.Position.Sub(sample.Position)
					nearest = min(nearest, max(mgl32.Abs(off[0]), mgl32.Abs(off[1]), mgl32.Abs(off[2])))
				}
				worst = max(worst, nearest)
			}
			if worst > 1.0/32 || len(seen.Track) < 100 {
				t.Errorf("%s: the worst of %d places of %s is %v blocks off", name, len(seen.Track), players[other].Name, worst)
			}
		}
	}
}

func TestASecondViewerAddsNothingToAMobsTrack(t *testing.T) {
	places := func(a *world3d.Actor) (all []mgl32.Vec3) {
		for _, sample := range a.Track {
			all = append(all, sample.Position)
		}
		return slices.Compact(all)
	}
	for _, name := range sessiontest.Names {
		both := indextest.Open(sessiontest.Bundle(name))
		first := indexOf(onlyWhere(sessiontest.Records(name), func(r bundle.Record) bool { return r.Account == 1 }))
		for _, mob := range []string{"Pig", "Zombie"} {
			alone := places(onlyActor(t, first, mob))
			if diff := cmp.Diff(alone, places(onlyActor(t, both, mob))); diff != "" || len(alone) < 5 {
				t.Errorf("%s, %s, of %d places:\n%s", name, mob, len(alone), diff)
			}
		}
	}
}

func TestTheSessionsShowSneakingSwingsAndWhatIsHeld(t *testing.T) {
	eachSession(t, func(t *testing.T, x *index.Index, want sessiontest.Expected) {
		sneaks, holds := 0, 0
		for _, player := range want.Players {
			actor := onlyActor(t, x, player.Name)
			sent := len(slices.DeleteFunc(slices.Clone(player.ToServer), func(name string) bool { return name != "play.arm_animation" }))
			if swings := len(actor.GesturesBetween(world3d.Swing, x.Start(), x.End())); swings != sent {
				t.Errorf("%s swings %d times, and sent %d swings", player.Name, swings, sent)
			}
			for _, stance := range actor.StancesBetween(x.Start(), x.End()) {
				sneaks += int(stance & world3d.Sneaking)
			}
			if actor.FormAt(x.End()).Gear[world3d.InHand].ID != 0 {
				holds++
			}
		}
		if sneaks != 1 || holds == 0 {
			t.Errorf("%d sneak, and %d hold something", sneaks, holds)
		}
	})
}

func TestAFilterCanReachEveryFieldOfTheSessions(t *testing.T) {
	eachSession(t, func(t *testing.T, x *index.Index, _ sessiontest.Expected) {
		missing := map[string]bool{}
		err := x.Each(0, x.Len(), func(i int, record *bundle.Record) error {
			listed := minecraft.Game{}.Fields(x.KindAt(i).ID)
			x.Describe(i, record).Root.Walk(func(parent *wire.Field) {
				for _, f := range parent.Children {
					if parent.Shape != wire.Array && !f.Framing && !strings.HasPrefix(f.Name, "(") &&
						!slices.Contains(listed, f.Name) && !slices.Contains(listed, game.AnyField) {
						missing[x.KindAt(i).Name+"."+f.Name] = true
					}
				}
			})
			return nil
		})
		if err != nil || len(missing) > 0 {
			t.Error(err, missing)
		}
	})
}
