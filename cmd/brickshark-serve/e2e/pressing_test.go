package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"brickshark/decode/fixtures"
)

// clickSlowly holds the mouse down on an element while something happens.
func (b *tab) clickSlowly(selector string, meanwhile func()) {
	b.t.Helper()
	at := b.pointIn(selector, 0.5)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	meanwhile()
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func TestAClickInTheLibrarySurvivesAChangeInAnotherTab(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", twoPlayers)
	b.click("#show-library", 0.5)
	b.clickSlowly("#library .keep", func() {
		// Whether the store is persistent is the last thing that the library asks before it draws.
		evaluate[bool](b, `new Promise((done) => {
			navigator.storage.persisted = async () => { setTimeout(done, 0, true); return false };
			new BroadcastChannel("brickshark-library").postMessage("changed");
		})`)
	})
	b.awaitText("#library .space", "1 kept capture")
}

func TestAClickInAPaneSurvivesTheFileGrowing(t *testing.T) {
	t.Parallel()
	for _, pane := range []struct {
		tab, control string
		total        string // stands beside the controls, and changes with them
	}{
		{"stats", ".stats-row", "#stats .total"},
		{"objects", ".object-row", "#object-search + .note"},
		{"world", "#side .forget", "#file-facts"},
	} {
		t.Run(pane.tab, func(t *testing.T) {
			t.Parallel()
			b, file := openPage(t), fixtures.Read("two-players.bundle")
			b.drop("ready", database)
			b.writeLive(file[:len(file)/4])
			b.click("#follow-file", 0.5)
			b.awaitText("#messages", "Following")
			b.click("#"+pane.tab+"-tab", 0.5)
			evaluate[bool](b, `
				addEventListener("pointerdown", (event) => { window.pressed = event.target.closest(%[1]q) }, true);
				addEventListener("click", (event) => { window.clicked = event.target.closest(%[1]q) }, true);
				true`, pane.control)

			b.clickSlowly(pane.control, func() {
				before := evaluate[string](b, `$(%q).textContent`, pane.total)
				b.writeLive(file)
				b.awaitText("#file-facts", "4,256 records")
				b.await(`$(%q).textContent !== %q && !$(%[1]q).textContent.includes("%%")`, pane.total, before)
			})
			if !evaluate[bool](b, `window.pressed !== null && window.clicked === window.pressed`) {
				t.Fatal("the click was lost")
			}
			b.await(`!pressed.isConnected`) // the pane has caught up
		})
	}
}
