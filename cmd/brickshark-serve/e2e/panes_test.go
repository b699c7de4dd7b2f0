package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *tab) doubleClick(at point) {
	b.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
}

// awaitPanes waits until just these panes show. A single one must reach from the window's top left to the transport.
func (b *tab) awaitPanes(want string) {
	b.t.Helper()
	b.await(`["world", "side", "list", "detail"].filter((id) => $("#" + id).checkVisibility()).join(" ") === %q`, want)
	b.await(`((r) => !r || r.x === 0 && r.y === 0 && r.width === innerWidth && r.bottom === $("#transport").offsetTop)(document.getElementById(%q)?.getBoundingClientRect())`, want)
}

func TestAnyPaneTakesTheWholeWindow(t *testing.T) {
	t.Parallel()
	const all = "world side list detail"
	b := openWorld(t)
	b.drop("ready", twoPlayers, database)
	for pane, where := range map[string]string{"world": "#scene", "side": "#lists h2", "list": "#list .columns", "detail": "#detail .pane-head"} {
		b.doubleClick(b.placeIn(where, 0.45, 0.05))
		b.awaitPanes(pane)
		b.doubleClick(b.placeIn(where, 0.45, 0.05))
		b.awaitPanes(all)
		b.do(chromedp.KeyEvent("m"))
		b.awaitPanes(pane)
		b.do(chromedp.KeyEvent(kb.Escape))
		b.awaitPanes(all)
	}

	b.seek(0.12)
	b.doubleClick(b.placeIn("#labels .player:not(:first-child)", 0.5, 0.5))
	b.awaitText(`#players [aria-pressed="true"]`, "Bexley")
	b.awaitPanes(all)

	// Escape first gives the window back and keeps the selection, and a key for a hidden pane brings that back.
	b.await(`$("#detail-name").textContent`)
	b.do(chromedp.KeyEvent("m" + kb.Escape + "m"))
	b.awaitPanes("world")
	b.do(chromedp.KeyEvent("/"))
	b.awaitPanes(all)
	b.await(`document.activeElement.id === "filter" && $("#detail-name").textContent`)
}
