package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickshark/decode/fixtures"
)

// writeLive replaces the file that the page's picker gives. The browser's private file system has real handles, whose
// old Files also fail once they are written to.
func (b *tab) writeLive(content []byte) {
	evaluate[bool](b, `(async () => {
		const handle = await (await navigator.storage.getDirectory()).getFileHandle("live.bundle", { create: true });
		window.showOpenFilePicker = async () => [handle];
		const out = await handle.createWritable();
		await out.write(Uint8Array.from(atob(%q), (c) => c.charCodeAt(0)));
		await out.close();
		return true;
	})()`, base64.StdEncoding.EncodeToString(content))
}

func TestThePageFollowsAGrowingFile(t *testing.T) {
	t.Parallel()
	b, file := openPage(t), fixtures.Read("first-login.bundle")
	b.writeLive(file[:3000])
	b.click("#follow-file", 0.5)
	b.awaitText("#messages", "Following")
	b.writeLive(file[:9000])
	b.writeLive(file)
	b.awaitText("#file-facts", "119 records")
	b.awaitText("#players", "BriskWaffleBadger")
	if evaluate[bool](b, `$("#messages").textContent.includes("cut short")`) {
		t.Error("a half-written record is reported")
	}
	b.writeLive(file[:500])
	b.awaitText("#messages", "changed other than by growing")
}

func TestEventsAndTheirReportKeepUpWithAGrowingFile(t *testing.T) {
	t.Parallel()
	b, file := openPage(t), fixtures.Read("two-players.bundle")
	b.writeLive(file[:len(file)/4])
	b.click("#follow-file", 0.5)
	b.awaitText("#messages", "Following")
	b.click("#events-tab", 0.5)
	b.awaitText("#story .feed-footer", "14 events")
	b.click("#story .feed-line", 0.5)

	b.writeLive(file)
	b.awaitText("#story .feed", "see you later")
	if !evaluate[bool](b, `$("#story .feed-line[aria-current]") !== null`) {
		t.Error("the chosen line is no longer marked")
	}
	evaluate[bool](b, `const make = URL.createObjectURL; URL.createObjectURL = (blob) => make(window.offered = blob); true`)
	b.click("#story-report", 0.5)
	b.await(`window.offered`)
	report := evaluate[string](b, `offered.text()`)
	if !strings.Contains(report, fmt.Sprintf("%x", sha256.Sum256(file))) || !strings.Contains(report, "see you later") {
		t.Errorf("the report is\n%s", report)
	}
}

func TestTheListIsExportedWhileTheFileGrows(t *testing.T) {
	t.Parallel()
	b, file := openPage(t), fixtures.Read("two-players.bundle")
	b.writeLive(file[:len(file)/4])
	b.click("#follow-file", 0.5)
	b.awaitText("#messages", "Following")
	b.click("#show-table", 0.5)
	b.writeLive(file)
	b.awaitText("#file-facts", "4,256 records")
	if !evaluate[bool](b, `$("#table").open`) {
		t.Fatal("the dialog has closed")
	}
	b.click("#table-csv", 0.5)
	b.awaitText("#table-count", "4,256 records")
}

func TestAGrowingFileIsSharedBookmarkedAndKept(t *testing.T) {
	t.Parallel()
	b, file := openTab(t, servedSite(t), "/", noWebGL...), fixtures.Read("two-players.bundle")
	growTo := func(size int) {
		before := evaluate[string](b, `$("#file-facts").textContent`)
		b.writeLive(file[:size])
		b.await(`$("#file-facts").textContent !== %q`, before)
	}
	b.writeLive(file[:len(file)/4])
	b.click("#follow-file", 0.5)
	b.awaitText("#messages", "Following")
	b.seek(0.5)
	growTo(len(file) / 2)
	b.seek(0.9)
	b.do(chromedp.KeyEvent(kb.ArrowUp))
	b.await(`$("#detail-name").textContent && $("#scene").dataset.time === $("#timeline").ariaValueNow`)
	view := evaluate[string](b, viewText)

	b.do(chromedp.KeyEvent("b"))
	b.click("#library .keep", 0.5)
	b.awaitText("#library .space", "1 kept capture · 1 bookmark")
	b.click("#library .done", 0.5)
	b.openShare("view")
	link := b.link("view")
	growTo(len(file) * 3 / 4)
	b.click("#clip-tab", 0.5)
	b.link("clip")
	b.click("#export-tab", 0.5)
	b.await(`$("#export-character").length > 1`)
	growTo(len(file))
	b.awaitText("#file-facts", "4,256 records")
	b.await(`$("#share").open`)
	b.click("#view-tab", 0.5)
	b.click("#export-tab", 0.5)
	b.await(`$("#export-range [name=to]").value.startsWith("2:18")`)
	b.click("#hide-share", 0.5)

	b.click("#show-library", 0.5)
	b.await(`$("#library .shelves").children.length === 1 && $("#library .keep")?.textContent === "Keep what was added"`)
	b.click("#library .keep", 0.5)
	b.await(`!$("#library .keep") && $("#library .shelves").children.length === 1`)

	b.visit(b.url)
	b.awaitText("#recent", "1 bookmark")
	b.click("#show-library", 0.5)
	b.click("#library .go", 0.5)
	b.awaitView(view)
	b.awaitText("#file-facts", "4,256 records")

	recipient := openLink(t, link, noWebGL...)
	recipient.drop("ready", twoPlayers)
	recipient.awaitView(view)
}
