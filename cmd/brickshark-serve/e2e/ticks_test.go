package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheMinecraftDemoStepsByTickAndItsLinkNeedsNoFile(t *testing.T) {
	t.Parallel()
	b := openWorld(t)
	b.click("#demo-minecraft", 0.5)
	b.await(`document.body.dataset.state === "ready" && !$("#demo-badge").hidden`)
	b.pause()
	isAt := func(clock, tick string) {
		t.Helper()
		b.await(`$("#clock strong").textContent === %q && $("#tick").checkVisibility() && $("#tick").textContent === %q`, clock, tick)
	}
	b.do(chromedp.KeyEvent(kb.Home + ","))
	isAt("0:00.000", "tick +0")
	b.do(chromedp.KeyEvent(kb.ArrowRight + "."))
	isAt("0:01.050", "tick +21")
	b.awaitText("#labels", "Hut by the pond?")
	b.click("#next-tick", 0.5)
	b.do(chromedp.KeyEvent("..,"))
	isAt("0:01.150", "tick +23")
	for range 4 {
		b.click("#previous-tick", 0.5)
	}
	isAt("0:00.950", "tick +19")
	b.await(`!$("#labels").textContent.includes("Hut by the pond?")`)

	b.await(`location.hash.includes("c=demo.minecraft&t=0.95&")`)
	link := evaluate[string](b, `location.href`)
	b.click("#close", 0.5)
	b.click("#demo", 0.5)
	b.await(`document.body.dataset.state === "ready" && $("#file-name").textContent === "demo.bundle" && !$("#next-tick").checkVisibility()`)
	b.paste(link)
	isAt("0:00.950", "tick +19")
	b.awaitText("#players", "Juniper")
}
