package page_test

import (
	"fmt"
	"strings"
	"testing"

	"brickshark/bundle/minecraft/sessiontest"
	"brickshark/viewer/game/all"
	"brickshark/viewer/index/indextest"
	"brickshark/viewer/page"
	"brickshark/viewer/page/stage"
	"brickshark/world3d"
	"brickshark/world3d/render/rendertest"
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
	return tab{page.NewSession(all.Games, nil, func() (stage.Screen, error) { return screen, nil })}.open(file), screen, edit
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

func TestAFollowingCameraIsNeverInsideRock(t *testing.T) {
	tab, _, edit := meadow()
	cuts := 0
	for turn := range 24 {
		pose := fmt.Sprintf(`"tracking":true,"cut":"none","camera":"orbit","pose":{"Yaw":%v,"Pitch":0.03,"Distance":25}`, float64(turn)/4)
		if tab.wholeFrame(edit, pose).Blocks.Cut != nil {
			cuts++
		}
		eye := ask[stage.WorldMap](tab, "map", `"time":%v`, edit).Eye
		nearest := tab.wholeFrame(edit, pose+`,"pointer":[0.5,0]`).Blocks.Pointed
		if strings.Contains(nearest, fmt.Sprintf("at %d,", floor(eye[0]))) && strings.HasSuffix(nearest, fmt.Sprintf(", %d", floor(eye[1]))) {
			t.Errorf("the camera at %v is in %s", eye, nearest)
		}
	}
	if cuts == 0 || cuts == 24 {
		t.Errorf("%d of 24 views are cut", cuts)
	}
}

func floor(value float32) int { return int(value+1e4) - 1e4 }
