package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/index/indextest"
)

// changedRun is two-players with an object moved (record 29), a line of chat lost (139) and a player in the air (345).
func changedRun(t *testing.T) string {
	x := indextest.Run("two-players")
	changes := map[int]func(*replica.Packet){
		29:  func(p *replica.Packet) { p.Simple.Place.Position[0] = 7 },
		345: func(p *replica.Packet) { p.Controllable.Frame.OnGround = false },
	}
	var records []bundle.Record
	fixtures.Must(0, x.Scan(nil, func(i int, original *bundle.Record) error {
		record := *original
		record.Data = append([]byte{}, record.Data...)
		if change := changes[i]; change != nil {
			layout, _ := x.Decode(i, &record)
			change(layout.(*replica.Packet))
			data, _, err := wire.Encode(layout)
			record.Data = fixtures.Must(data, err)
		}
		if i != 139 {
			records = append(records, record)
		}
		return nil
	}))
	return writeFile(t, "changed.bundle", bundletest.File(x.Metadata(), records))
}

func TestThePageComparesTwoBundles(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	awaitAll := func(selector, want string) {
		t.Helper()
		b.await(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join("|") === %q`, selector, want)
	}
	awaitSelected := func(record string) {
		t.Helper()
		b.await(`$("#detail-name").textContent.split(" ")[0] === %q`, record)
	}
	b.drop("ready", twoPlayers, changedRun(t))
	b.click("#compare-offer .primary", 0.5)
	b.awaitText("#compare-names", "Without the game's database")
	b.awaitText("#pair-fields", "(unread)")

	b.drop("ready", database)
	awaitAll("#compare-counts .badge", "2 differing|1 missing|0 extra")
	awaitAll("#pairs .sign", "≠|−|≠")
	awaitAll("#pair-fields tr:not(.columns) th", "SIMPLE_PHYSICS.position")
	awaitAll("#pair .marked .name", "position|position")
	b.awaitText("#pair .side:last-child .marked .value", "7, 10, 14")
	awaitSelected("29")
	awaitAll("#compare-place", "1 of 3")
	awaitAll("#pair .side > strong span", "Recorded|Replayed")
	b.await(`[...$("#pair-fields tr:not(.columns) th").childNodes].map((part) => part.textContent).filter(Boolean).join("|") === "SIMPLE_|PHYSICS.|position"`)

	b.click("#compare-all", 0.5)
	b.awaitText("#pairs", "=")
	b.do(chromedp.KeyEvent("n"))
	awaitSelected("139")
	b.await(`$("#pairs [aria-selected=true] .lacking:last-child") && !$("#pair .side:last-child .field")`)
	b.click("#next-difference", 0.5)
	awaitSelected("345")
	awaitAll("#pair .marked .value", "true|false")
	x := indextest.Run("two-players")
	b.await(`Math.abs($("#timeline").ariaValueNow - %v) < 0.001`, x.Seconds(x.Time(345)))
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.awaitText("#pair-fields", "The same")
	b.do(chromedp.KeyEvent("N"))
	awaitAll("#pair .marked .value", "true|false")

	b.click("#compare-all", 0.5)
	awaitAll("#compare-names .name", "SIMPLE_PHYSICS|GENERAL_CHAT_MESSAGE|CONTROLLABLE_PHYSICS")
	b.click(`#compare-names [value="2"]`, 0.5)
	awaitAll("#pairs .sign", "≠")
	b.awaitText(`#compare-names [aria-pressed="true"] .example`, "onGround true, now false")

	b.click("#swap-sides", 0.5)
	awaitAll("#pairs .sign", "≠|+|≠")
	awaitAll("#compare-sides strong", "changed.bundle|two-players.bundle")
	awaitSelected("29")
	b.do(chromedp.KeyEvent("nn"))
	awaitAll("#pair .marked .value", "false|true")
	awaitSelected("345") // 344 in the other bundle

	b.do(chromedp.SetUploadFiles(chromedp.CSS("#second-file"), []string{database}))
	b.awaitText("#messages .error", "CDServer.sqlite")
	b.do(chromedp.KeyEvent("N"))
	awaitSelected("139")

	b.do(chromedp.KeyEvent("v"))
	b.await(`$("#compare").hidden && $("#rows [aria-selected=true]")?.dataset.index === "139"`)
	b.do(chromedp.KeyEvent("v"))
	b.click("#close-comparison", 0.5)
	b.await(`$("#rows").clientHeight > 0 && $("#show-compare").textContent === "Compare…"`)

	b.do(chromedp.SetUploadFiles(chromedp.CSS("#second-file"), []string{twoPlayers}))
	b.awaitText("#compare-names", "No differences")
	b.assertNothingLeft()
}
