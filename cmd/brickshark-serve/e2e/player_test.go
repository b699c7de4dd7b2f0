package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestThePlayerTabLeadsFromTheLedgerToThePacket(t *testing.T) {
	b := openPage(t)
	b.drop("ready", twoPlayers, database)
	b.pause()
	b.do(chromedp.KeyEvent(kb.Home))
	b.click("#player-tab", 0.5)
	b.awaitText("#player-sheet", "Coinsunknown")

	b.click("#player-ledger", 0.5)
	b.awaitText("#player .feed li:nth-child(6)", "for 12 coins")
	b.click("#player .feed li:nth-child(6) button", 0.5)
	b.click("#player-ledger", 0.5)
	b.awaitText("#player-sheet", "Coins418")
	b.click("#player-sheet [data-key=Level]", 0.5)
	b.awaitText("#detail-name", "CREATE_CHARACTER")

	// However narrow the panel, no tab is cut off.
	evaluate[bool](b, `$("#property-tab").hidden = false; $("#side").style.flexBasis = "200px"; true`)
	b.await(`[...$("#tabs").children].every((tab) =>
		tab.scrollWidth <= tab.clientWidth && tab.getBoundingClientRect().right <= $("#side").getBoundingClientRect().right + 1)`)
}
