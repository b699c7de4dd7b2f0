package clip

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/viewer/effects"
	"brickshark/viewer/events"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/index"
	"brickshark/viewer/sceneclip"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

// chatRoom is Discord's 2,000 characters, less an address of 60 and a view of 90.
const chatRoom = 1850

func shotOf(x *index.Index, from, to float64, room int) Shot {
	return Shot{From: x.TimeAt(from), To: x.TimeAt(to), Followed: x.Scene().Players[0], Distance: render.NewCamera().Distance, Room: room}
}

func receivedScene(x *index.Index, shot Shot) (Clip, *index.Index) {
	clip := fixtures.Must(MakeScene(x, shot, nil))
	return clip, fixtures.Must(indexOf(fixtures.Must(Open(clip.Payload, Games)), Games))
}

func openReal(t testing.TB, name string) *index.Index {
	x := fixtures.Must(indexOf(fixtures.Must(os.ReadFile(fixtures.Outside(t, "real-game/recordings/"+name+".bundle"))), Games))
	x.UseGameData(fixtures.Must(load.Path(fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite"))))
	return fixtures.Must(x, x.Finish())
}

// assertShowsTheSame checks each tick of a clip against its source. Whatever the clip shows was there, within the tolerance
// and as healthy. Unless it says that it left things out, it shows all that was well within reach.
func assertShowsTheSame(t *testing.T, x *index.Index, shot Shot, got *index.Index) {
	t.Helper()
	scene := got.SceneClip()
	for tick := range int64(scene.Ticks + 1) {
		then, now := shot.From+tick*sceneclip.Tick, epoch+tick*sceneclip.Tick
		world, focus := shot.focus(then)
		if world == nil {
			continue
		}
		shown := got.Scene().Players[0].WorldAt(now)
		if shown == nil {
			continue
		}
		isSame := func(was, is *world3d.Actor) bool {
			if was.Template != is.Template || was.Kind != is.Kind {
				return false
			}
			a, _ := was.Track.At(then)
			b, _ := is.Track.At(now)
			before, _ := was.VitalsAt(then)
			after, _ := is.VitalsAt(now)
			before.Changed, after.Changed = 0, 0
			return a.Position.Sub(b.Position).Len() <= float32(scene.Tolerance)/100 && before == after && was.DeadAt(then) == is.DeadAt(now) &&
				a.Rotation.Dot(b.Rotation)*a.Rotation.Dot(b.Rotation) > 0.95
		}
		for _, is := range shown.Actors {
			if _, there := is.PoseAt(now); there && !slices.ContainsFunc(world.Actors, func(was *world3d.Actor) bool { return isSame(was, is) }) {
				t.Fatalf("at %.2f s, there was no such %s", x.Seconds(then), got.ActorName(is))
			}
		}
		for _, was := range world.Actors {
			pose, there := was.PoseAt(then)
			if !there || scene.Omitted > 0 || was.Kind == world3d.KindVolume || pose.Position.Sub(focus).Len() > 0.9*float32(scene.Reach) {
				continue
			}
			if !slices.ContainsFunc(shown.Actors, func(is *world3d.Actor) bool {
				_, there := is.PoseAt(now)
				return there && isSame(was, is)
			}) {
				t.Fatalf("at %.2f s, %s is missing", x.Seconds(then), x.ActorName(was))
			}
		}
	}
}

// ownEffects are those that a figure had a part in.
func ownEffects(x *index.Index, figure *world3d.Actor, from, to int64) (own []string) {
	for _, e := range effects.Between(x, figure.World, from, to+1) {
		if (e.Actor == figure || e.Other == figure) && e.Kind < world3d.Hurt {
			own = append(own, fmt.Sprint(e.Kind, e.Actor.Template, e.Amount, e.Other != nil, e.Name))
		}
	}
	return own
}

// The fight lasts from 64 s to the player's death at 88 s. Nothing near is left out, and places are within 0.25 units.
func TestEveryTenSecondsOfTheRealFightFitAChatMessage(t *testing.T) {
	x, hits := openReal(t, "1100-avant-gardens"), 0
	for from := 55.0; from+10 <= x.Seconds(x.End()); from++ {
		shot := shotOf(x, from, from+10, chatRoom)
		clip, got := receivedScene(x, shot)
		scene := got.SceneClip()
		t.Logf("from %.1f s: %d characters, %d objects within %d units", from, clip.Length, len(scene.Scene.Actors), scene.Reach)
		if clip.Length > chatRoom || scene.Tolerance > 25 || scene.Omitted > 0 {
			t.Errorf("from %.1f s it does not fit: %q", from, clip.Shortfall)
		}
		assertShowsTheSame(t, x, shot, got)
		want := ownEffects(x, shot.Followed.WorldAt(shot.From).FigureOf(shot.Followed), shot.From, shot.To)
		if own := ownEffects(got, got.Scene().Actors[0], got.Start(), got.End()); !slices.Equal(own, want) {
			t.Errorf("from %.1f s the player's fight is %q, not %q", from, own, want)
		}
		hits += len(want)
	}
	if hits == 0 {
		t.Error("there was no fight")
	}
}

func TestARaceKeepsItsCarAndDriver(t *testing.T) {
	x := openReal(t, "1203-race")
	shot := shotOf(x, x.Seconds(x.End())/2, x.Seconds(x.End())/2+10, chatRoom)
	_, got := receivedScene(x, shot)
	assertShowsTheSame(t, x, shot, got)
	if car := got.Scene().Actors[0].MountAt(got.End()); car == nil || car.Kind != world3d.KindVehicle {
		t.Errorf("the player drives %+v", car)
	}
}

func TestASceneShowsWhatItsSourceDid(t *testing.T) {
	for _, c := range []struct {
		run      string
		from, to float64
		room     int
	}{{"two-players", 115, 125, chatRoom}, {"two-players", 5, 65, chatRoom}, {"two-players", 0, 138, 0}, {"property", 0, 49, chatRoom}} {
		x := openRun(c.run)
		shot := shotOf(x, c.from, c.to, c.room)
		clip, got := receivedScene(x, shot)
		t.Logf("%+v: %d characters, %v", c, clip.Length, clip.Preview.Scene)
		assertShowsTheSame(t, x, shot, got)
		if got.Len() != 0 || got.Start() != epoch || clip.Shortfall != "" || c.room > 0 && clip.Length > c.room {
			t.Errorf("%+v has %d records from %d, and %q", c, got.Len(), got.Start(), clip.Shortfall)
		}
	}
}

func TestWhatDoesNotFitIsToldToBothSides(t *testing.T) {
	x := openRun("two-players")
	_, near := receivedScene(x, shotOf(x, 20, 80, 1)) // too long for any choice, so it is whole
	told := map[string]bool{}
	for room := 100; room < 1200; room += 60 {
		clip, got := receivedScene(x, shotOf(x, 20, 80, room))
		missing := len(near.Scene().Actors) - len(got.Scene().Actors)
		isTold := slices.ContainsFunc(got.Notices(), func(notice string) bool { return strings.Contains(notice, "left out") })
		switch {
		case clip.Length > room:
			told["too long"] = true
			if missing > 0 || !strings.Contains(clip.Shortfall, "would not fit") {
				t.Errorf("too long for %d, it lacks %d and says %q", room, missing, clip.Shortfall)
			}
		case missing > 0:
			told["left out"] = true
			if !isTold || got.SceneClip().Omitted < missing || !strings.Contains(clip.Shortfall, " × ") {
				t.Errorf("in %d, it lacks %d and says %q and %q", room, missing, clip.Shortfall, got.Notices())
			}
		}
		if clip.Fitting > 0 {
			told["would fit"] = true
			if shorter := fixtures.Must(MakeScene(x, shotOf(x, 20, 20+clip.Fitting, room), nil)); shorter.Length > room || shorter.Shortfall != "" {
				t.Errorf("%v s do not fit %d after all", clip.Fitting, room)
			}
		}
	}
	if len(told) != 3 {
		t.Errorf("only these cases came up: %v", told)
	}
}

func TestASceneHasNoPacketsToPassOn(t *testing.T) {
	for _, name := range []string{"v1-scene", "v1-movement"} {
		x := fixtures.Must(indexOf(fixtures.Must(Open(kept(name), Games)), Games))
		if _, err := Make(x, excerpt.Choice{}, nil); !errors.Is(err, ErrMadeUp) {
			t.Errorf("%s gives %v", name, err)
		}
		shot := shotOf(x, 1, 4, 0)
		_, got := receivedScene(x, shot)
		assertShowsTheSame(t, x, shot, got)
	}
}

// The link was made once, from seconds 115 to 125 of two-players, and must never be made again.
func TestASceneLinkOfVersion1StillOpens(t *testing.T) {
	whole, got := openRun("two-players"), fixtures.Must(indexOf(fixtures.Must(Open(kept("v1-scene"), Games)), Games))
	assertShowsTheSame(t, whole, shotOf(whole, 115, 125, 0), got)
	var lines []string
	for _, event := range fixtures.Must(events.Find(got)) {
		lines = append(lines, fmt.Sprintf("%.2f %s", event.Seconds, event.Text))
	}
	want := []string{
		"4.30 Grumble Bot hit Player 1 for 1", "4.40 Player 1 hit Grumble Bot for 2", "5.20 Player 1 hit Grumble Bot for 2",
		"5.25 Grumble Bot was smashed by Player 1",
		"5.25 Coins (3) dropped", "5.25 Tin Cog dropped", "6.30 Player 1 picked up Tin Cog", "6.60 Player 1 picked up Coins (3)",
	}
	if !slices.Equal(lines, want) {
		t.Errorf("its events are %q", lines)
	}
}
