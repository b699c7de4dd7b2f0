package page_test

import (
	"strings"
	"testing"

	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/decode/fixtures"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
	"brickshark/world3d"
	"brickshark/world3d/minecraft/blocks"
	"brickshark/world3d/render"
	"brickshark/world3d/render/rendertest"
	"brickshark/world3d/voxel"
)

// meadow is the first Minecraft session, with the seconds of its first edit.
func meadow() (_ tab, _ *rendertest.Screen, edit float64) {
	screen, file := &rendertest.Screen{}, sessiontest.Bundle("meadow")
	x := indextest.With(nil, file)
	for change := range x.Scene().Worlds[0].Blocks.Changes(0, world3d.Forever) {
		if !change.Whole && edit == 0 {
			edit = x.Seconds(change.Time)
		}
	}
	return tab{page.NewSession(all.Games, memoryStore{}, func() (stage.Screen, error) { return screen, nil })}.open(file), screen, edit
}

// wholeFrame asks until the picture is finished, and counts all sections that were meshed for it.
func (t tab) wholeFrame(seconds float64, more string) (frame stage.Frame) {
	for meshed := 0; ; meshed = frame.Blocks.Meshed {
		frame = ask[stage.Frame](t, "frame", `"time":%v,"width":900,"height":600,"selected":-1,%s`, seconds, more)
		frame.Blocks.Meshed += meshed
		if !frame.Unfinished {
			return frame
		}
	}
}

// overTheEdit looks straight down at the place where three blocks of gold are stacked.
const overTheEdit = `"camera":"top","pose":{"Target":[-6.5,25,7.5],"Pitch":1.5707963,"Distance":30,"Mode":"top"},"pointer":[0.5,0.5]`

func TestASeekAcrossAnEditMeshesOnlyItsSection(t *testing.T) {
	tab, screen, edit := meadow()
	first := tab.wholeFrame(edit-0.001, overTheEdit)
	quads := screen.QuadsDrawn
	after := tab.wholeFrame(edit+0.001, overTheEdit)
	if after.Blocks.Meshed != 1 || screen.QuadsDrawn <= quads || !strings.HasSuffix(after.Blocks.Pointed, "Gold (41:0) at -7, 25, 7") {
		t.Errorf("after the edit: %+v, and %d quads in place of %d", after.Blocks, screen.QuadsDrawn, quads)
	}
	back := tab.wholeFrame(edit-0.001, overTheEdit)
	if back.Blocks.Meshed != 1 || screen.QuadsDrawn != quads || back.Blocks.Pointed != first.Blocks.Pointed {
		t.Errorf("back before it: %+v, and at first %+v", back.Blocks, first.Blocks)
	}
	// The camera sees a few of the session's columns.
	if first.Blocks.Meshed < 2 || first.Blocks.Meshed > 40 || tab.wholeFrame(edit-0.002, overTheEdit).Blocks.Meshed != 0 {
		t.Errorf("at first: %+v", first.Blocks)
	}
}

func TestACutHidesBlocksAndIsKeptInLinksAndVideos(t *testing.T) {
	tab, screen, edit := meadow()
	tab.wholeFrame(edit+1, overTheEdit)
	quads := screen.QuadsDrawn
	if cut := tab.wholeFrame(edit+1, overTheEdit+`,"cut":"15"`).Blocks; *cut.Cut != 15 || !strings.HasSuffix(cut.Pointed, "at -7, 15, 7") {
		t.Errorf("cut: %+v", cut)
	}
	if whole := tab.wholeFrame(edit+1, overTheEdit).Blocks; whole.Cut != nil || screen.QuadsDrawn != quads {
		t.Errorf("whole again: %+v, with %d quads in place of %d", whole, screen.QuadsDrawn, quads)
	}
	link := ask[page.ViewLink](tab, "viewLink", `"record":-1,"actor":-1,"cut":"15"`).Fragment
	if !strings.Contains(link, "&cut=15&") || tab.resolve(link).View.Cut != "15" {
		t.Errorf("the link is %s", link)
	}
	video := ask[stage.Frame](tab, "videoFrame", `"view":{`+videoView+`,"cut":"15"},"first":true`, edit, 0, -1)
	if video.Blocks.Cut == nil || *video.Blocks.Cut != 15 {
		t.Errorf("the video has %+v", video.Blocks)
	}
}

// The meadow is on a slope, so a level camera that circles the player passes through the hill.
func TestAFollowingCameraIsNeverInsideRock(t *testing.T) {
	x := indextest.With(nil, sessiontest.Bundle("meadow"))
	s := stage.New(x, &stage.Canvas{NewScreen: func() (stage.Screen, error) { return &rendertest.Screen{}, nil }}, nil)
	const seconds, turns = 30, 12
	cuts := map[render.Cut]int{}
	for turn := range turns {
		for _, cut := range []render.Cut{render.CutNothing, render.CutIfHidden, render.CutAbovePlayer} {
			pose := render.Camera{Yaw: float32(turn) / 2, Pitch: 0.03, Distance: 25}
			frame := fixtures.Must(s.Frame(stage.FrameRequest{Time: seconds, Tracking: true, Selected: -1, Camera: render.Orbiting, Pose: &pose, Cut: cut}))
			eye := voxel.PositionOf(s.Camera.Eye())
			block, _ := x.Scene().Worlds[0].Blocks.At(x.TimeAt(seconds), eye)
			if frame.Blocks.Cut != nil {
				cuts[cut]++
			}
			if blocks.Palette().Of(block).IsOpaque() && (frame.Blocks.Cut == nil || *frame.Blocks.Cut >= eye.Y) {
				t.Errorf("with the cut %q, the camera at %v is in block %d", cut, eye, block)
			}
		}
	}
	if cuts[render.CutNothing] == 0 || cuts[render.CutIfHidden] == turns || cuts[render.CutAbovePlayer] != turns {
		t.Errorf("of %d views, these are cut: %v", turns, cuts)
	}
}

func TestThePictureSaysSinceWhenTheBlocksAreOverTheirLimit(t *testing.T) {
	x := indextest.With(nil, sessiontest.Bundle("meadow"))
	s := stage.New(x, &stage.Canvas{NewScreen: func() (stage.Screen, error) { return &rendertest.Screen{}, nil }}, nil)
	history := x.Scene().Worlds[0].Blocks
	history.Store.Limit = 1
	history.Set(x.TimeAt(45), 0, voxel.Position{}, 1)
	before, after := fixtures.Must(s.Frame(stage.FrameRequest{Time: 44})), fixtures.Must(s.Frame(stage.FrameRequest{Time: 46}))
	if len(before.Notices) != 0 || len(after.Notices) != 1 || !strings.Contains(after.Notices[0], "at 45 s") {
		t.Errorf("before %q, and after %q", before.Notices, after.Notices)
	}
}
