package e2e

import (
	"encoding/hex"
	"testing"

	"github.com/chromedp/chromedp"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

func (b *tab) pasteText(text string) {
	b.t.Helper()
	evaluate[bool](b, `const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", %q);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }))`, text)
}

// runCommand types into the palette, and takes the first match.
func (b *tab) runCommand(query, want string) {
	b.t.Helper()
	evaluate[bool](b, `document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "k", ctrlKey: true, bubbles: true }))`)
	b.do(chromedp.KeyEvent(query))
	b.awaitText("#palette [aria-selected=true]", want)
	// KeyEvent would go on to send the character, which presses whatever button the command gave the focus.
	evaluate[bool](b, `document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }))`)
}

func TestPacketsGoInAndOutByThePalette(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.pasteText(hex.Dump(bundletest.Run("first-login")[6].Data))
	b.awaitText("#packet-inspector .tree", "tamsin_q")
	b.await(`$("#packet-inspector .secret") && !$("#packet-inspector").textContent.includes("plum") && !$("#packet-inspector textarea").value`)
	b.pasteText("53 0")
	b.awaitText("#packet-inspector .problem", "lacks its pair")
	b.awaitText("#packet-inspector .title", "LOGIN_REQUEST")
	b.click("#packet-inspector header button", 0.5)

	selectLogin := func(path string) {
		b.drop("ready", path)
		b.pause()
		b.fill("#filter", "LOGIN_REQUEST")
		b.await(`$("#row-count").textContent.includes(" of ")`)
		b.runCommand("go start", "Go to the startHome")
		b.runCommand("nxt pack", "Next packet")
		b.awaitText("#detail-name", "LOGIN_REQUEST")
	}
	selectLogin(fixtures.Path("first-login.bundle"))
	// As in Safari, a write is refused once the user's key or click has been handled.
	evaluate[bool](b, `navigator.clipboard.writeText = navigator.clipboard.write = async ([item]) => {
		if (!(window.event instanceof UIEvent)) throw new Error("too late");
		window.copied = await (await item.getType("text/plain")).text();
	}; true`)
	b.runCommand("copy pack json", "Copy packet as JSON")
	b.await(`JSON.parse(window.copied ?? "{}").fields?.username === "tamsin_q" && !copied.includes("not-the")`)
	b.click("#fields .field:nth-child(2)", 0.5)
	b.runCommand("copy field json", "chosen field")
	b.await(`copied === '"tamsin_q"'`)
	b.runCommand("pin", "Pin this packet")
	b.awaitText("#toast", "Pinned")

	selectLogin(twoPlayers)
	b.runCommand("compare pinned", "with the pinned one")
	b.awaitText("#packet-inspector-fields", `username"tamsin_q"`)
	b.await(`document.querySelectorAll("#packet-inspector .marked").length >= 2`)
	b.click("#packet-inspector header button", 0.5)

	evaluate[bool](b, `const make = URL.createObjectURL; URL.createObjectURL = (blob) => make(window.offered = blob); true`)
	b.runCommand("list csv", "the filtered list as CSV")
	b.awaitText("#table-save", "two-players.csv")
	if !evaluate[bool](b, `offered.text().then((text) => text.split("\n").length === 6 && text.split(",LOGIN_REQUEST,").length === 5)`) {
		t.Errorf("the file is %s", evaluate[string](b, `offered.text()`))
	}
	b.assertNothingLeft()
}
