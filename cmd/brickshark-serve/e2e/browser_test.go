package e2e

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/bundle/lego/demo"
	"brickshark/decode/fixtures"
)

var (
	twoPlayers = fixtures.Path("two-players.bundle")
	database   = fixtures.Path("CDServer.sqlite")
)

// picture is what WebGL drew, without the labels over it.
func (b *tab) picture() image.Image {
	encoded := strings.NewReader(evaluate[string](b, `$("#scene").toDataURL().split(",")[1]`))
	return fixtures.Must(png.Decode(base64.NewDecoder(base64.StdEncoding, encoded)))
}

func pixels(picture image.Image, matches func(x, y int, r, g, b int) bool) (count int) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); matches(x, y, int(r>>8), int(g>>8), int(b>>8)) {
				count++
			}
		}
	}
	return count
}

func differences(a, b image.Image) int {
	return pixels(a, func(x, y, _, _, _ int) bool { return a.At(x, y) != b.At(x, y) })
}

// The first player is blue and the second orange; floor and sky are never so saturated.
func showsBothPlayers(picture image.Image) bool {
	return pixels(picture, func(_, _, r, g, b int) bool { return b > r+110 && g > r+50 }) > 20 &&
		pixels(picture, func(_, _, r, g, b int) bool { return r > b+130 && g > b+50 }) > 20
}

func (b *tab) assertNothingLeft() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if !slices.ContainsFunc(b.requests, func(r *http.Request) bool { return strings.Contains(r.URL.Path, "engine") }) {
		b.t.Error("the proxy did not see the worker's requests, so it proves nothing")
	}
	for _, r := range b.requests {
		if r.Host != siteHost || r.Method != http.MethodGet || r.ContentLength != 0 || r.URL.RawQuery != "" {
			b.t.Errorf("the page sent %s %s with %d bytes", r.Method, r.URL, r.ContentLength)
		}
	}
}

func TestARealRecordingPlaysAndNothingLeaves(t *testing.T) {
	t.Parallel()
	b := openTab(t, servedSite(t), "/", softwareGL...)
	b.await(`document.body.dataset.state === "empty"`)
	b.drop("ready", twoPlayers, database)
	b.await(`Number($("#timeline").ariaValueNow) > 4.6`) // it plays by itself
	b.pause()

	b.seek(0.12)
	for _, name := range []string{"OrrinVale", "Bexley"} {
		b.awaitText("#labels", name)
	}
	b.awaitText("#world-name", "Pebble Dock")
	b.awaitText("#objects", "Guide Marlo")
	dock := b.picture()
	b.seek(0.3)
	b.awaitText("#world-name", "Thimble Meadow")
	meadow := b.picture()
	b.seek(0.12)
	b.awaitText("#world-name", "Pebble Dock")
	if changed, back := differences(dock, meadow), differences(dock, b.picture()); changed < 5000 || back != 0 || !showsBothPlayers(dock) {
		t.Errorf("%d pixels change with the world and %d after going back; players show: %v", changed, back, showsBothPlayers(dock))
	}

	b.click("#filter", 0.5)
	b.do(chromedp.KeyEvent("auth login_request"))
	b.awaitText("#row-count", "2 of 4,256")
	b.click(`#rows [data-index="2"]`, 0.5)
	b.awaitText("#fields", "orrin_vale")
	b.click(`#hex .bytes [data-offset="10"]`, 0.5)
	b.awaitText(`#fields [aria-selected="true"]`, "username")
	b.await(`$('#hex .lit[data-offset="8"]') && !$('#hex .lit[data-offset="7"]') && $('#hex .secret[data-offset="74"]')`)
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.awaitText("#fields", "bexley_m")
	b.assertNothingLeft()
}

func TestGameDataComesLateIsRememberedAndIsForgotten(t *testing.T) {
	t.Parallel()
	b := openTab(t, servedSite(t), "/", softwareGL...)
	b.drop("ready", twoPlayers)
	b.pause()
	b.seek(0.12)
	b.awaitText("#side", "No game database")
	b.awaitText("#labels", "Bexley")
	b.click("#players li:nth-child(2)", 0.5)
	time := evaluate[string](b, `$("#clock").textContent`)

	b.drop("ready", fixtures.Path("locale.xml"), writeFile(t, "misnamed.txt", fixtures.Read("cdclient.fdb")))
	b.awaitText("#objects", "Guide Marlo")
	b.awaitText("#clock", time)
	b.awaitText(`#players [aria-pressed="true"]`, "Bexley")

	b.reload()
	b.awaitText("#welcome .game-data", "misnamed.txt, locale.xml")
	b.drop("ready", twoPlayers)
	b.awaitText("#objects", "Guide Marlo")
	b.click("#side .forget", 0.5)
	b.awaitText("#side", "No game database")
	b.reload()
	b.drop("ready", twoPlayers)
	b.awaitText("#side", "No game database")
}

func TestBadFilesAreNamedAndWhatWasOpenStaysOpen(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	whole := bundletest.File(nil, bundletest.Run("first-login")[:19]) // up to here the name is only in the character list
	wide := func(text string) (raw []byte) {
		for _, unit := range utf16.Encode([]rune(text)) {
			raw = append(raw, byte(unit), byte(unit>>8))
		}
		return raw
	}
	marked := bytes.ReplaceAll(whole, wide("BriskWaffleBadger"), wide("<img src=x alt=a>"))
	b.drop("ready", writeFile(t, "cut.bundle", marked[:len(marked)-3]))
	b.awaitText("#messages", "cut short")
	b.awaitText("#players", "<img src=x alt=a>")
	for want, content := range map[string][]byte{
		"The file is empty.":     nil,
		"is not a bundle":        []byte("some notes"),
		"metadata is broken":     []byte("DLUBNDL1\x01\x00\x00\x00{"),
		"not the game's databas": bytes.ReplaceAll(fixtures.Read("CDServer.sqlite"), []byte("ComponentsRegistry"), []byte("SomethingElseAgain")),
	} {
		b.drop("error", writeFile(t, "bad.file", content))
		b.awaitText("#messages", want)
		b.awaitText("#file-name", "cut.bundle")
		b.awaitText("#row-count", "18 records")
	}
	b.drop("ready", writeFile(t, "nothing.bundle", bundletest.File(bundle.Metadata{}, nil)))
	b.awaitText("#no-rows", "no records")
}

func TestTheDemoOnABareHostWhoseWorkerTriesToLeak(t *testing.T) {
	t.Parallel()
	// The page's own policy must bind its workers. Were it to let this by, only our proxy would get it.
	const leak = `fetch("http://127.0.0.2:1/leak").catch(() => {});`
	bareHost := http.StripPrefix("/tools/shark/", http.FileServerFS(builtSite(t)))
	b := openTab(t, withWorkerPrefix(t, bareHost, leak), "/tools/shark/", softwareGL...).still()
	b.click("#demo", 0.5)
	b.await(`document.body.dataset.state === "ready" && !$("#demo-badge").hidden`)
	b.pause()
	b.seek(0.2)
	b.awaitText("#objects", "Trader Fennel")
	if !showsBothPlayers(b.picture()) {
		t.Error("the picture shows no players")
	}
	b.assertNothingLeft()
}

func TestWithoutWebGLTheRestWorks(t *testing.T) {
	t.Parallel()
	b := openTab(t, servedSite(t), "/", noWebGL...)
	b.drop("ready", twoPlayers)
	b.awaitText("#world-note", "needs WebGL 2")
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.await(`$("#fields .field") && $("#hex .hex-line")`)
}

func demoFile(t testing.TB, records int) string {
	var file bytes.Buffer
	fixtures.Must(demo.Write(&file, demo.Options{Records: records}))
	return writeFile(t, "large.bundle", file.Bytes())
}

func TestThePageAnswersWhileLoadingAndTheListHasNoLimit(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	// The filter is typed from within the page the moment rows show, so that no clock decides the outcome.
	evaluate[bool](b, `new MutationObserver(() => {
		if (document.body.dataset.state !== "loading" || !$("#rows .row")) return;
		if (!$("#filter").value) { $("#filter").value = "validation"; $("#filter").dispatchEvent(new Event("input")) }
		window.answered ||= $("#rows .row").title.startsWith("VALIDATION");
	}).observe($("#rows"), { childList: true, subtree: true }); true`)
	b.drop("ready", demoFile(t, 600_000))
	if !evaluate[bool](b, "window.answered === true") {
		t.Error("the filter was not answered while loading")
	}
	b.pause()
	evaluate[bool](b, `$("#filter").value = ""; $("#filter").dispatchEvent(new Event("input"))`)
	b.awaitText("#row-count", "600,000 records")
	b.await(`($("#rows").scrollTop = 1e9) && $('#rows [data-index="599999"]')?.getBoundingClientRect().bottom <= $("#rows").getBoundingClientRect().bottom + 1`)
}

func TestTrafficZipsOpenAsOneCapture(t *testing.T) {
	t.Parallel()
	b, records := openPage(t), bundletest.Run("first-login")
	b.drop("ready", writeFile(t, "world_traffic.zip", bundletest.TrafficZip(records[18:])),
		writeFile(t, "world2_traffic.zip", []byte("PK\x03\x04 and no more")),
		writeFile(t, "char_traffic.zip", bundletest.TrafficZip(records[8:18])))
	b.awaitText("#row-count", "111 records")
	b.awaitText("#players", "BriskWaffleBadger")
	b.awaitText("#messages", "Times are estimated")
	b.awaitText("#times-badge", "Times are estimated")
	b.awaitText("#clock", "≈0:0")
	b.awaitText("#messages", "world2_traffic.zip: It is not a zip")
	b.assertNothingLeft()
}
