package clip_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle/minecraft/demo"
	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/events"
	"brickshark/viewer/export/clip"
	"brickshark/viewer/export/excerpt"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/sceneclip"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

var blockWorlds = sync.OnceValue(func() map[string]*index.Index {
	var village bytes.Buffer
	if err := demo.Write(&village); err != nil {
		panic(err)
	}
	return map[string]*index.Index{
		"meadow": indextest.With(nil, sessiontest.Bundle("meadow")), "seabed": indextest.With(nil, sessiontest.Bundle("seabed")),
		"demo": indextest.With(nil, village.Bytes()),
	}
})

func received(made clip.Clip) *index.Index {
	return indextest.With(nil, fixtures.Must(clip.Open(made.Payload, all.Games)))
}

// requireTrueBlocks compares the blocks around a player. One may be hidden only where no face of it shows.
func requireTrueBlocks(t *testing.T, original, got *index.Index, then, now int64) (seen int) {
	t.Helper()
	player := original.Scene().Players[0]
	world := player.WorldAt(then)
	pose, _ := world.FigureOf(player).PoseAt(then)
	blocks := got.Scene().Players[0].WorldAt(now).Blocks
	for i := range 9 * 9 * 9 {
		at := voxel.Position{X: int(pose.Position[0]) + i%9 - 4, Y: int(pose.Position[1]) + i/81 - 2, Z: int(pose.Position[2]) + i/9%9 - 4}
		want, _ := world.Blocks.At(then, at)
		block, _ := blocks.At(now, at)
		above, _ := blocks.At(now, voxel.Position{X: at.X, Y: at.Y + 1, Z: at.Z})
		if block != want && (block != voxel.Hidden || above == voxel.Air) {
			t.Fatalf("at %.2f s, %v is block %d, want %d", original.Seconds(then), at, block, want)
		}
		if block != voxel.Air && block != voxel.Hidden {
			seen++
		}
	}
	return seen
}

func TestTenSecondsOfBlocksAndFiguresFitAChatMessage(t *testing.T) {
	const room, seconds = 1900, 10
	for name, x := range blockWorlds() {
		var changes, gestures, lines, sneaks int
		for from := x.Start() + 10e6; from < x.Start()+40e6; from += seconds * 1e6 {
			player := x.Scene().Players[0]
			made := fixtures.Must(clip.MakeScene(x, clip.Shot{From: from, To: from + seconds*1e6, Followed: player, Room: room}, nil))
			got := received(made)
			terrain := got.SceneClip().Terrain
			t.Logf("%s from %.0f s: %d characters, of which %d for a radius of %d; %d objects",
				name, x.Seconds(from), made.Length, len(terrain.Packed)*4/3, terrain.Radius, len(got.Scene().Actors))
			if made.Length > room || terrain.Radius < 12 || made.Shortfall != "" {
				t.Errorf("%s: %s", name, made.Shortfall)
			}
			was, is := player.WorldAt(from).FigureOf(player), got.Scene().Actors[0]
			changes += is.World.Blocks.Revision(got.End()) - is.World.Blocks.Revision(got.Start())
			for since := int64(0); since <= seconds*1e6; since += 5 * sceneclip.Tick {
				then, now := from+since, got.Start()+since
				if requireTrueBlocks(t, x, got, then, now) < 30 || was.FormAt(then) != is.FormAt(now) || was.StanceAt(then) != is.StanceAt(now) {
					t.Fatalf("%s at %.2f s: %+v became %+v", name, x.Seconds(then), was.FormAt(then), is.FormAt(now))
				}
				requireGaze(t, was, is, then, now)
			}
			for _, a := range got.Scene().Actors {
				gestures += len(a.GesturesBetween(world3d.Swing, got.Start(), got.End()))
				for _, time := range a.SpokeBetween(got.Start(), got.End()) {
					if text, _ := a.SpeechAt(time); text == "…" {
						lines++
					}
				}
				for _, stance := range a.StancesBetween(got.Start(), got.End()) {
					sneaks += int(stance & world3d.Sneaking)
				}
			}
		}
		if slices.Contains([]int{changes, gestures, lines, sneaks}, 0) {
			t.Errorf("%s: %d changes of blocks, %d swings, %d lines, %d times sneaking", name, changes, gestures, lines, sneaks)
		}
	}
}

// requireGaze holds wherever the head has been still for a moment.
func requireGaze(t *testing.T, was, is *world3d.Actor, then, now int64) {
	t.Helper()
	for since := int64(-6); since <= 6; since++ {
		a, _ := was.GazeAt(then)
		if b, _ := was.GazeAt(then + since*sceneclip.Tick); a != b {
			return
		}
	}
	want, _ := was.GazeAt(then)
	got, _ := is.GazeAt(now)
	if off := math.Abs(math.Remainder(float64(got.Yaw-want.Yaw), 2*math.Pi)); off > 0.06 || mgl32.Abs(got.Pitch-want.Pitch) > 0.06 {
		t.Errorf("the gaze %v became %v", want, got)
	}
}

func TestAClipOfPacketsHasTerrainInPlaceOfItsChunks(t *testing.T) {
	for name, x := range blockWorlds() {
		from := x.Start() + 30e6
		made := fixtures.Must(clip.Make(x, excerpt.Choice{From: from, To: from + 10e6}, nil))
		t.Logf("%s from %.0f s: %d characters for %d packets", name, x.Seconds(from), made.Length, made.Preview.Records)
		got := received(made)
		start := got.Start() + int64(made.Preview.LeadIn*1e6)
		for _, since := range []int64{0, 9_990_000} {
			if requireTrueBlocks(t, x, got, from+since, start+since) < 30 || bytes.Contains(made.Bundle, []byte(x.Scene().Players[0].Name)) {
				t.Errorf("%s from %.0f s has no blocks, or a name", name, x.Seconds(from))
			}
		}
		again := fixtures.Must(clip.MakeScene(got, clip.Shot{From: start, To: got.End(), Followed: got.Scene().Players[0]}, nil))
		requireTrueBlocks(t, x, received(again), from, sceneclip.Epoch)
	}
}

// The files stay as they are for good.
func TestLinksWithTerrainStillOpen(t *testing.T) {
	x := blockWorlds()["meadow"]
	from := x.Start() + 30e6
	for name, seconds := range map[string]int64{"v2-scene.txt": 10, "v1-packets-with-terrain.txt": 1} {
		got := received(clip.Clip{Payload: string(fixtures.Must(os.ReadFile("testdata/" + name)))})
		if seen := requireTrueBlocks(t, x, got, from+seconds*1e6, got.End()); seen < 30 {
			t.Errorf("%s has %d blocks", name, seen)
		}
	}
}

func TestASceneClipTellsWhichBlocksChanged(t *testing.T) {
	told := fmt.Sprint(fixtures.Must(events.Find(received(clip.Clip{Payload: string(fixtures.Must(os.ReadFile("testdata/v2-scene.txt")))}))))
	if !strings.Contains(told, "Grass Block (2:1) vanished at -11, 24, 7") || strings.Count(told, " appeared at ") != 3 {
		t.Error(told)
	}
}
