package e2e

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
	t.Parallel()
	b := openTab(t, servedSite(t), "/", noWebGL...)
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
	t.Parallel()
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
	t.Parallel()
	b := openPage(t)
	b.visitWith(`for (const name of ["indexedDB", "localStorage"])
		Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError") } })`)
	b.drop("ready", twoPlayers)
	b.await(`$("#messages").textContent === ""`)
	b.do(chromedp.KeyEvent("b"))
	b.awaitText("#messages .notice", "Not bookmarked: The browser's store is turned off")
	b.click("#show-library", 0.5)
	b.awaitText("#library .message", "turned off")
	b.await(`document.body.dataset.state === "ready"`)
}

// Clips have been stored as their links from the first release on.
func TestAKeptClipOpens(t *testing.T) {
	t.Parallel()
	b := openTab(t, servedSite(t), "/", noWebGL...)
	b.drop("ready", twoPlayers, database)
	b.pause()
	b.seek(0.12)
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.await(`$("#detail-name").textContent`)
	b.openShare("clip")
	b.click("#clip-of-packets", 0.5)
	link := b.link("clip")
	b.visit(link)
	b.await(`!$("#clip-badge").hidden && document.body.dataset.state === "ready" && $("#detail-name").textContent`)
	b.await(`$("#play").ariaPressed === "false" && $("#scene").dataset.time === $("#timeline").ariaValueNow`)
	view := evaluate[string](b, viewText)
	b.click("#show-library", 0.5)
	b.click("#library .keep", 0.5)
	b.awaitText("#library .space", "1 kept capture")
	if stored := evaluate[string](b, `new Promise((resolve) => { indexedDB.open("brickshark-library").onsuccess = ({ target }) => {
		target.result.transaction("captures").objectStore("captures").getAll().onsuccess = ({ target }) => resolve(target.result[0].file.text()) } })`); stored != fragmentOf(link) {
		t.Errorf("the clip is stored as %.40q", stored)
	}

	b.visit(b.url)
	b.click("#recent button", 0.5)
	b.awaitView(view)
	b.await(`!$("#clip-badge").hidden`)
}

func (b *tab) visitWith(script string) {
	fixtures.Must(chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}))
	b.visit(b.url)
}

// This stands in for a private window of Safari.
func TestACaptureIsKeptWhereTheStoreTakesNoBlob(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.visitWith(`const put = IDBObjectStore.prototype.put;
		IDBObjectStore.prototype.put = function (value) {
			if (Object.values(value).some((field) => field instanceof Blob)) throw new DOMException("no Blob", "DataCloneError");
			return put.call(this, value);
		}`)
	b.drop("ready", twoPlayers)
	b.click("#show-library", 0.5)
	b.click("#library .keep", 0.5)
	b.awaitText("#library .space", "1 kept capture")
	b.visit(b.url)
	b.click("#recent button", 0.5)
	b.awaitText("#row-count", "4,256")
	b.click("#show-library", 0.5)
	b.click("#library .remove", 0.5)
	b.awaitText("#library .space", "0 kept captures")
}

func TestTheBrowserIsAskedToKeepTheLibrary(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.visitWith(`let granted = false;
		Object.assign(navigator.storage ?? {}, {
			persisted: async () => granted,
			persist: () => new Promise((resolve) => { window.grant = () => resolve(granted = true) }),
		})`)
	b.drop("ready", twoPlayers)
	b.await(`!window.grant`)
	b.do(chromedp.KeyEvent("b"))
	b.await(`$("#library").open && !$("#library .may-be-cleared").hidden && window.grant`)
	b.do(chromedp.KeyEvent(kb.Tab))
	evaluate[bool](b, `grant(); true`)
	b.await(`$("#library .may-be-cleared").hidden`)
}

func TestASecondTabLearnsThatGameDataWasForgotten(t *testing.T) {
	t.Parallel()
	first := openPage(t)
	first.drop("ready", database)
	ctx, stop := chromedp.NewContext(first.ctx)
	t.Cleanup(stop)
	second := &tab{t: t, ctx: ctx, url: first.url}
	second.reload()
	second.awaitText("#welcome .game-data", "Remembered:CDServer.sqlite")
	evaluate[bool](first, `$("#welcome .forget").click(); true`)
	second.awaitText("#welcome .game-data", "In use:CDServer.sqlite")
}
