package navmeshes_test

import (
	"archive/zip"
	"bytes"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/bundle/format"
	"brickshark/bundle/lego/liveimport"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/decode/lego/gamedata/navmesh/navmeshtest"
	"brickshark/viewer/game/all"
	"brickshark/viewer/game/lego/navmeshes"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/mesh"
)

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

func liveScene(t *testing.T, session string, tables *gamedata.Tables) *world3d.Scene {
	var zips []format.TrafficZip
	for _, path := range fixtures.Must(filepath.Glob(fixtures.Outside(t, "live-2014/"+session+"/*.zip"))) {
		content := section(fixtures.Must(os.ReadFile(path)))
		zips = append(zips, format.TrafficZip{Name: filepath.Base(path), File: content, Size: content.Size()})
	}
	var file bytes.Buffer
	fixtures.Must(liveimport.Import(&file, session, zips))
	x := fixtures.Must(index.Open(section(file.Bytes()), int64(file.Len()), all.Games, tables))
	for !x.Done() {
		fixtures.Must(0, x.Step())
	}
	return x.Scene()
}

// heightUnder is that of the surface above or below a place that is nearest to it.
func heightUnder(f *mesh.Floor, place mgl32.Vec3) (height float32, found bool) {
	side := func(from, to mgl32.Vec3) float32 {
		return (to[2]-from[2])*(place[0]-from[0]) - (to[0]-from[0])*(place[2]-from[2])
	}
	for _, triangle := range f.Triangles {
		a, b, c := f.Vertices[triangle[0]], f.Vertices[triangle[1]], f.Vertices[triangle[2]]
		shares := mgl32.Vec3{side(b, c), side(c, a), side(a, b)}
		whole := shares[0] + shares[1] + shares[2]
		if min(shares[0], shares[1], shares[2]) < 0 || whole == 0 {
			continue
		}
		here := shares.Dot(mgl32.Vec3{a[1], b[1], c[1]}) / whole
		if !found || mgl32.Abs(here-place[1]) < mgl32.Abs(height-place[1]) {
			height, found = here, true
		}
	}
	return height, found
}

// The counts were taken from the same files by another program. That has one more figure in Nimbus Station and in Crux
// Prime, where it counts the construction of an object that is there already.
func TestLiveFiguresStandOnTheGround(t *testing.T) {
	type counts struct{ figures, over, withinTwo, ownUpdates, ownWithinOne int }
	const controllablePhysics = 1
	tables := fixtures.Must(load.Path(fixtures.Outside(t, "cdclient-subset/cdclient.sqlite")))
	for session, want := range map[string]counts{
		"1200-nimbus-station": {4, 4, 3, 13, 13},
		"1300-gnarled-forest": {10, 10, 7, 18, 18},
		"1800-crux-prime":     {19, 16, 13, 23, 0}, // the players stand in a hole
	} {
		file := fixtures.Must(os.ReadFile(fixtures.Outside(t, "scenery/navmeshes/"+session[:4]+".bin")))
		floor := fixtures.Must(navmeshes.Floor(bytes.NewReader(file)))
		within := func(place mgl32.Vec3, reach float32) int {
			if height, found := heightUnder(floor, place); found && mgl32.Abs(height+navmeshes.Lift-place[1]) <= reach {
				return 1
			}
			return 0
		}
		var got counts
		for _, actor := range liveScene(t, session, tables).Actors {
			if !slices.Contains(tables.Components[actor.Template], controllablePhysics) && actor.Player == nil {
				continue
			}
			for _, construction := range actor.Spans {
				pose, _ := actor.Track.At(construction.From)
				got.figures++
				got.over += within(pose.Position, math.MaxFloat32)
				got.withinTwo += within(pose.Position, 2)
			}
			if actor.Player != nil && actor.Player.Captured {
				for _, update := range actor.Track[1:] {
					got.ownUpdates++
					got.ownWithinOne += within(update.Position, 1)
				}
			}
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", session, got, want)
		}
	}
}

func zipOf(namesAndContents ...string) *io.SectionReader {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(namesAndContents); i += 2 {
		fixtures.Must(io.WriteString(fixtures.Must(archive.Create(namesAndContents[i])), namesAndContents[i+1]))
	}
	fixtures.Must(0, archive.Close())
	return section(file.Bytes())
}

var square = string(navmeshtest.File(navmeshtest.Square(10, 5)))

func TestAZoneIsToldByTheFilesName(t *testing.T) {
	for name, want := range map[string]uint16{
		"1200.bin": 1200, "build/navmeshes/98.BIN": 98, `navmeshes\1300.bin`: 1300, "1200 (1).bin": 1200, "1200 - Copy.bin": 1200,
		"__MACOSX/navmeshes/._1200.bin": 0, "1200/mesh.bin": 0, "66736.bin": 0, "12_[53-04-00-05].bin": 0, "1200.bin.txt": 0,
	} {
		if zone, found := navmeshes.ZoneOf(name); found != (want != 0) || found && zone != want {
			t.Errorf("%s gives %d, %v", name, zone, found)
		}
	}
	if _, _, err := navmeshes.Read("mesh.bin", section([]byte(square))); err == nil || !strings.Contains(err.Error(), "such as 1200.bin") {
		t.Errorf("got %v", err)
	}
}

func TestABadNavmeshInAZipCostsOnlyItself(t *testing.T) {
	file := zipOf("README", "", "navmeshes/1000.bin", square[:50], "navmeshes/1100.bin", square, "navmeshes/1150.bin", string(navmeshtest.File()))
	grounds, notices, err := navmeshes.Read("any.zip", file)
	if !navmeshes.InZip(file) || len(grounds) != 1 || grounds[0].Zone != 1100 || len(notices) != 2 ||
		!strings.Contains(notices[0], "1000.bin is left out: the navmesh is cut short") || !strings.Contains(notices[1], "no ground in it") {
		t.Errorf("got %v, %q, %v", grounds, notices, err)
	}
	if navmeshes.InZip(zipOf("1.bin", "a packet")) {
		t.Error("a name was taken for a navmesh")
	}
}

func TestAZipThatInflatesTooFarIsRefusedUnread(t *testing.T) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range []string{"1.bin", "2.bin"} { // their sum overflows
		fixtures.Must(archive.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: math.MaxInt64 + 1}))
	}
	fixtures.Must(0, archive.Close())
	if _, _, err := navmeshes.Read("navmeshes.zip", section(file.Bytes())); err == nil || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("got %v", err)
	}
}
