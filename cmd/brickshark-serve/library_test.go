package main

import (
	"os"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickshark/decode/fixtures"
)

const hostileText = "<img src=x onerror=alert(1)>"

func TestACaptureIsKeptBookmarkedAndForgotten(t *testing.T) {
	b := openPage(t)
	const name = "&lt;b&gt; =cmd().bundle"
	original := writeFile(t, name, fixtures.Read("two-players.bundle"))
	b.drop("ready", original, database)
	b.pause()
	b.seek(0.3)
	clock := evaluate[string](b, `$("#clock").textContent`)
	b.do(chromedp.KeyEvent("b"))
	b.await(`document.activeElement.matches("#library textarea")`)
	b.do(chromedp.KeyEvent(hostileText + kb.Enter))
	b.await(`!$("#library").open`)
	b.do(chromedp.KeyEvent("l"))
	b.await(`$("#library").open`)
	b.awaitText("#library .space", "0 kB in 0 kept captures · 1 bookmark")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.awaitText("#library .space", "in 1 kept capture")
	fixtures.Must(0, os.Remove(original))

	b.visit(b.url)
	b.awaitText("#recent .name", name)
	b.click("#recent button", 0.5)
	b.awaitText("#row-count", "4,256")

	b.visit(b.url)
	b.click("#show-library", 0.5)
	b.await(`$("#library textarea")?.value === %q && !$("#library img")`, hostileText)
	b.click("#library .go", 0.5)
	b.awaitText("#clock", clock)
	b.await(`location.hash`)
	b.do(chromedp.Reload())
	b.awaitText("#clock", clock)
	b.awaitText("#file-name", name)

	b.click("#show-library", 0.5)
	b.click("#library .remove", 0.5)
	b.awaitText("#library .space", "0 kept captures · 1 bookmark")
	b.click("#library .keep", 0.5)
	b.awaitText("#library .space", "1 kept capture")
	evaluate[bool](b, `localStorage["brickshark.setting"] = localStorage.neighbour = "1"; true`)
	b.click("#library .forget-all", 0.5)
	b.click("#library .cancel", 0.5)
	b.awaitText("#library .space", "1 kept capture")
	b.click("#library .forget-all", 0.5)
	b.click("#library .confirm", 0.5)
	b.awaitText("#library .space", "0 kept captures · 0 bookmarks")
	b.awaitText("#side", "No game database")
	b.await(`Object.keys(localStorage).join() === "neighbour"`)
}

func TestAFullStoreIsANotice(t *testing.T) {
	b := openPage(t)
	fixtures.Must(chromedp.Call(b.ctx, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: "http://" + siteHost, QuotaSize: new(50_000.0)}))
	b.visit(b.url)
	b.drop("ready", twoPlayers)
	b.click("#show-library", 0.5)
	b.click("#library .keep", 0.5)
	b.awaitText("#library .message", "Not kept: The browser's store is full")
	b.awaitText("#library .space", "0 kept captures")
	b.await(`document.body.dataset.state === "ready"`)
}

func TestADisabledStoreIsANotice(t *testing.T) {
	b := openPage(t)
	fixtures.Must(chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `for (const name of ["indexedDB", "localStorage"])
		Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError") } })`}))
	b.visit(b.url)
	b.drop("ready", twoPlayers)
	b.await(`$("#messages").textContent === ""`)
	b.do(chromedp.KeyEvent("b"))
	b.awaitText("#messages .notice", "Not bookmarked: The browser's store is turned off")
	b.click("#show-library", 0.5)
	b.awaitText("#library .message", "turned off")
	b.await(`document.body.dataset.state === "ready"`)
}
