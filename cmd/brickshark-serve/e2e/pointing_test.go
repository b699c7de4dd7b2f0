package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickshark/decode/fixtures"
)

func TestLabelsSelectCardsLetClicksThroughAndEscClosesLayers(t *testing.T) {
	t.Parallel()
	b := openWorld(t)
	b.drop("ready", twoPlayers, database)
	b.pause()
	b.seek(0.3)
	name := evaluate[string](b, `$(".label.player").textContent`)
	b.click(".label.player", 0.1)
	b.await(`!$("#selection").hidden && $("#selection strong").textContent.startsWith(%q) && $(".label.selected")`, name)

	b.click("[popovertarget=layers]", 0.5)
	b.click("#layers [name=trails]", 0.5)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.await(`!$("#layers").matches(":popover-open")`)
	b.do(chromedp.KeyEvent(" "))
	b.await(`$("#play").ariaPressed === "true"`)
	b.pause()
	b.seek(0.3)
	if evaluate[bool](b, `$("#selection").hidden || $("#layers [name=trails]").checked`) {
		t.Error("Esc also dropped the selection, or Space went to the closed menu")
	}

	b.click("#selection dd", 0.1) // there is only floor behind it
	b.await(`$("#selection").hidden && $("#focus").hidden`)
}

func TestThePropertyTabIsThereBeforeThePlayerIs(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", fixtures.Path("property.bundle"))
	b.pause()
	b.seek(0.1)
	b.await(`!$("#property-tab").hidden && $("#property").hidden`)
	b.click("#property-tab", 0.5)
	b.awaitText("#events", "picked up LOT 30201")
	b.awaitText("#property-missing", "needs the game's database")
	b.click("#property-visit", 0.5)
	b.awaitText("#world-address", "1150:2")
	b.await(`!$("#property-visit").checkVisibility() && !$("#property").hidden`)

	b.drop("ready", twoPlayers)
	b.await(`$("#property-tab").hidden && !$("#lists").hidden`)
}
