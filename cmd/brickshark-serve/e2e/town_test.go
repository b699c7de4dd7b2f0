package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheDemoOfAsheronsCallWalksThroughATown(t *testing.T) {
	t.Parallel()
	b := openWorld(t)
	b.click("#demo-asherons-call", 0.5)
	b.await(`document.body.dataset.state === "ready" && !$("#demo-badge").hidden`)
	b.pause()
	b.do(chromedp.KeyEvent(kb.Home + kb.ArrowRight + kb.ArrowRight))
	b.awaitText("#labels", "Good morning, all.")
	b.await(`location.hash.includes("c=demo.asherons-call&")`)
}
