package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickshark/decode/fixtures"
)

func TestTheKeyboardAloneFindsWhatTheEnemysHealthDid(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", fixtures.Path("two-players.bundle"), database)
	b.pause()
	// Unlike a keyboard, KeyEvent types the digit even though the page has taken it.
	b.do(chromedp.KeyEvent(kb.Home + "3" + kb.Backspace + "enemy" + kb.Enter))
	b.awaitText("#object-one strong", "Grumble Bot")
	b.await(`[...document.querySelectorAll("#object-changes button")].map((b) => b.firstChild.data).join() === "3,2,0"`)
	b.await(`$("#object-one .chart path")?.getAttribute("d").length > 0`)

	const health = `$("[data-key='DESTROYABLE.health'] .value").textContent === %q`
	b.await(health, "–")
	b.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight))
	b.await(health, "2")
	b.awaitText("#detail-name", "SERIALIZE")

	// After seeking back, the value is still that of the construction, a minute earlier, and links to it.
	b.click("#object-one .chart-area", 0.7)
	b.await(health, "3")
	b.click("[data-key='DESTROYABLE.health'] .jump", 0.5)
	b.awaitText("#detail-name", "CONSTRUCTION")

	packets := evaluate[string](b, `$("#object-one .side-head button:last-child").textContent.split(" ")[0]`)
	b.click("#object-one .side-head button:last-child", 0.5)
	b.awaitText("#row-count", packets+" of 4,256")
}

func TestStatisticsFollowTheFilterAndNarrowIt(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", fixtures.Path("two-players.bundle"), database)
	b.pause()
	b.do(chromedp.KeyEvent("6"))
	b.awaitText("#stats .total", "4,256 packets")
	b.awaitText(".stats-row", "REPLICA SERIALIZE3,034")
	b.click(".stats-row:nth-child(2)", 0.2)
	b.awaitText("#stats .total", "763 packets")
	b.awaitText("#row-count", "763 of 4,256")
	b.click("#stats .chart-area", 0.5)
	b.awaitText("#detail-name", "POSITION_UPDATE")
	evaluate[bool](b, `$("#property-tab").hidden = false`)
	b.await(`[...$("#tabs").children].every((tab) => tab.scrollWidth <= tab.clientWidth)`)
}
