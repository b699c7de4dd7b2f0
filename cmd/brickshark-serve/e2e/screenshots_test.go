//go:build screenshots

// `make screenshots` takes the docs' pictures. They show only the demo and the committed recordings, whose players
// and game data are invented.

package e2e

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickshark/decode/fixtures"
	"brickshark/viewer/viewlink"
	"brickshark/world3d/render"
)

const picturesFolder = "../../../docs/pictures"

func TestScreenshotsOfTheDemo(t *testing.T) {
	b := openWorld(t)
	b.savePicture("welcome", "body")
	b.do(chromedp.EmulateViewport(1280, 800))
	b.click("#demo", 0.5)
	b.await(`document.body.dataset.state === "ready"`)
	b.pause()
	b.fill("#filter", "-serialize -position")
	b.do(chromedp.KeyEvent("4" + kb.Backspace + "Pip best plot"))
	b.awaitText("#story .feed-footer", "1 event")
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.Enter))
	b.awaitText("#detail-name", "GENERAL_CHAT_MESSAGE")
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.click("#property-tab", 0.5)
	b.awaitText("#labels", "best plot")
	b.savePicture("demo", "body")
}

func TestScreenshotsOfTheMinecraftDemo(t *testing.T) {
	b := openWorld(t)
	b.do(chromedp.EmulateViewport(1280, 800))
	link := viewlink.Empty()
	link.Capture, link.Time, link.Free, link.Hidden = viewlink.DemoOf("minecraft"), 50.15, true, []string{"volumes", "spawns"}
	link.Camera = render.Camera{Target: [3]float32{1, 16.5, 3}, Floor: 17, Yaw: 0.3, Pitch: 0.3, Distance: 29, Mode: render.Orbiting}
	b.paste("#" + link.String())
	b.awaitText("#labels", "On my way")
	b.do(chromedp.KeyEvent("m"))
	b.await(`!$("#rows").checkVisibility()`)
	b.savePicture("minecraft", "body")
}

func TestScreenshotsOfALogin(t *testing.T) {
	b := openWorld(t)
	b.drop("ready", fixtures.Path("first-login.bundle"), database)
	b.pause()
	b.do(chromedp.KeyEvent("5"))
	b.awaitText("#show-connections", "1 failed")
	b.click("#show-connections", 0.5)
	b.awaitText(".ladder p", "wrong password")
	b.savePicture("connections", "#connections")
}

func TestScreenshotsOfTwoPlayers(t *testing.T) {
	b := openWorld(t)
	b.do(chromedp.EmulateViewport(1280, 800))
	b.drop("ready", twoPlayers, database)
	b.pause()
	// Unlike a keyboard, KeyEvent types the digit even though the page has taken it.
	b.do(chromedp.KeyEvent("4" + kb.Backspace + "OrrinVale smashed"))
	b.awaitText("#story .feed-footer", "3 events")
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.End + kb.Enter))
	b.await(`Math.abs($("#timeline").ariaValueNow - 120.21) < 0.01`)
	b.savePicture("events", "body")

	b.do(chromedp.KeyEvent("3"))
	b.await(`document.querySelectorAll("#object-changes button").length === 3`)
	b.awaitText("[data-key='DESTROYABLE.health'] .value", "2")
	b.savePicture("object", "#upper")

	b.openShare("clip")
	b.click("#clip-of-scene", 0.5)
	b.fill("#clip-range input", "1:55")
	b.fill("#clip-range label:nth-of-type(2) input", "2:05")
	b.fill("#share-base", "https://example.org/brickshark/")
	b.await(`$("#clip-link").value.startsWith("https://example.org")`)
	b.savePicture("clip", "#share")
}

func TestScreenshotsOfAComparison(t *testing.T) {
	b := openWorld(t)
	b.drop("ready", twoPlayers, changedRun(t), database)
	b.click("#compare-offer .primary", 0.5)
	b.awaitText("#pair-fields", "SIMPLE_PHYSICS.position")
	b.savePicture("compare", "body")
}

// savePicture writes what an element shows, once World 3D has caught up with the playhead.
func (b *tab) savePicture(name, selector string) {
	b.t.Helper()
	b.await(`!$("#scene").checkVisibility() || $("#scene").dataset.time === $("#timeline").ariaValueNow`)
	box := evaluate[[4]int](b, `const r = $(%q).getBoundingClientRect(); [r.left, r.top, r.right, r.bottom].map(Math.round)`, selector)
	window := fixtures.Must(png.Decode(bytes.NewReader(fixtures.Must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot())))))

	picture := image.NewPaletted(image.Rect(box[0], box[1], box[2], box[3]), commonestColors(window))
	draw.Draw(picture, picture.Rect, window, picture.Rect.Min, draw.Src)
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	fixtures.Must(0, encoder.Encode(&file, picture))
	fixtures.Must(0, os.WriteFile(filepath.Join(picturesFolder, name+".png"), file.Bytes(), 0o644))
}

// commonestColors makes a palette, which keeps the files small. It passes over a color that is close to one that it
// has, so that gradients leave room for rare colors.
func commonestColors(picture image.Image) color.Palette {
	counts := map[color.RGBA]int{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			counts[color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)]++
		}
	}
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Compare(counts[b], counts[a]) })

	var palette color.Palette
	taken := map[[3]uint8]bool{}
	for _, c := range colors {
		step := uint8(4)
		if len(palette) >= 96 {
			step = 24
		}
		rough := [3]uint8{c.R / step, c.G / step, c.B / step}
		if !taken[rough] && len(palette) < 256 {
			taken[rough] = true
			palette = append(palette, c)
		}
	}
	return palette
}
