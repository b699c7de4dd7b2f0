package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Not in parallel, since a list that is open closes when another window appears.
func TestKeysWorkAfterAListOrADialogWasUsed(t *testing.T) {
	b := openPage(t)
	b.drop("ready", twoPlayers)
	b.pause()
	playAndPause := func() {
		t.Helper()
		b.do(chromedp.KeyEvent(" "))
		b.await(`$("#play").ariaPressed === "true"`)
		b.do(chromedp.KeyEvent(" "))
		b.await(`$("#play").ariaPressed === "false"`)
	}
	for list, next := range map[string]string{"#speed": "2", "#camera": "top"} {
		evaluate[bool](b, `$(%q).focus(); true`, list)
		b.do(chromedp.KeyEvent(kb.ArrowDown))
		b.await(`$(%q).value === %q`, list, next)
		playAndPause()
		b.do(chromedp.KeyEvent(kb.Home))
		evaluate[bool](b, `$(%q).focus(); true`, list)
		b.do(chromedp.KeyEvent(kb.ArrowRight))
		b.await(`$("#clock strong").textContent === "0:01.000" && $(%q).value === %q`, list, next)
	}

	b.click("#speed", 0.5)
	b.await(`$("#speed").matches(":open")`)
	b.do(chromedp.KeyEvent(kb.Escape))
	b.await(`!$("#speed").matches(":open")`)
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.await(`$("#detail-name").textContent && $("#speed").value === "2"`)

	for _, opener := range []string{"#show-share", "#show-library", "#show-keys"} {
		b.click(opener, 0.5)
		b.await(`$("dialog[open]")`)
		b.do(chromedp.KeyEvent(kb.Escape))
		b.await(`!$("dialog[open]")`)
		playAndPause()
	}

	b.do(chromedp.KeyEvent(kb.End))
	b.await(`/^(2:18\.\d{3}) \/ \1$/.test($("#clock").textContent) && $("#clock").scrollWidth <= $("#clock").clientWidth`)
}
