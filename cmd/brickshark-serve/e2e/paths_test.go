package e2e

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"brickshark/decode/fixtures"
)

// zoneWithPath is a zone file of version 41 with nothing but one movement path.
func zoneWithPath(behaviour uint32, points ...[3]float32) (file []byte) {
	add := func(values ...any) {
		for _, value := range values {
			file = fixtures.Must(binary.Append(file, binary.LittleEndian, value))
		}
	}
	add([3]uint32{41, 1, 1000}, [7]float32{3: 1}, uint32(0)) // its number, where players arrive, and no scenes
	add([4]uint8{}, [3]uint32{})                             // no boundaries, names or transitions; the paths' size and version
	add([2]uint32{1, 18}, uint8(0), [4]uint32{0, 0, behaviour, uint32(len(points))})
	for _, point := range points {
		add(point, uint32(0))
	}
	return file
}

// pathPixels counts what the Paths layer paints in a dark colour, with the light theme.
func (b *tab) pathPixels(zone []byte) int {
	client := filepath.Join(b.t.TempDir(), "Game")
	folder := filepath.Join(client, "res", "maps", "invented", "dock")
	fixtures.Must(0, os.MkdirAll(folder, 0o700))
	fixtures.Must(0, os.WriteFile(filepath.Join(folder, "dock.luz"), zone, 0o600))
	b.reload()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{client}, chromedp.NodeReady))
	b.awaitText("#welcome .game-data", "Game")
	b.drop("ready", fixtures.Path("first-login.bundle"), database)
	b.pause()
	b.seek(0.95)
	b.await(`!$("#layers").classList.contains("no-level")`)
	return pixels(b.picture(), func(_, _, r, g, b int) bool { return r < 30 && g < 80 && b > 150 })
}

func TestPathsShowUprightAndClosedInTheLightTheme(t *testing.T) {
	t.Parallel()
	b := openWorld(t)
	light := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "light"}, reducedMotion}
	fixtures.Must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: light}))
	const loop, once = 0, 2
	corners := [][3]float32{{-7, 10, 1}, {-1, 10, -5}, {5, 10, 1}}
	upright := b.pathPixels(zoneWithPath(once, [3]float32{3, 10, 1}, [3]float32{3, 16, 1}))
	open, closed := b.pathPixels(zoneWithPath(once, corners...)), b.pathPixels(zoneWithPath(loop, corners...))
	if upright < 100 || open < 100 || closed < open+100 {
		t.Errorf("pixels of an upright leg: %d, of an open path: %d, of a loop: %d", upright, open, closed)
	}
}
