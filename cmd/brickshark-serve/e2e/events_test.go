package e2e

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

// reachTab goes from the side panel's tabs to one of them and into it, by keyboard.
func (b *tab) reachTab(name string) {
	b.t.Helper()
	evaluate[bool](b, `$("#tabs [aria-selected=true]").focus(); true`)
	for range 8 {
		if !evaluate[bool](b, `document.activeElement.id === "%s-tab"`, name) {
			b.do(chromedp.KeyEvent(kb.ArrowRight))
		}
	}
	b.do(chromedp.KeyEvent(kb.Tab))
}

func TestTheEventsTabAnswersByKeyboard(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", twoPlayers)
	b.pause()
	b.reachTab("events")
	b.do(chromedp.KeyEvent("whisper"))
	b.awaitText("#story .feed-footer", "2 events")
	b.awaitText("#story .feed", "Bexley whispered to OrrinVale “where is the meadow”")
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowDown + kb.Enter))
	b.await(`Math.abs($("#timeline").ariaValueNow - 130.453) < 0.01`)

	evaluate[bool](b, `const make = URL.createObjectURL; URL.createObjectURL = (blob) => make(window.offered = blob); true`)
	b.do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.await(`window.offered`)
	report := evaluate[string](b, `offered.text()`)
	if !strings.Contains(report, fmt.Sprintf("%x", sha256.Sum256(fixtures.Read("two-players.bundle")))) || strings.Count(report, "whispered") != 2 {
		t.Errorf("the report is\n%s", report)
	}

	b.drop("ready", fixtures.Path("property.bundle"))
	b.pause()
	b.reachTab("events")
	b.do(chromedp.KeyEvent("name"))
	b.awaitText("#story .feed-footer", "1 event")
	b.awaitText("#story .feed", "renamed the property from no name to “Wren Garden”")
}

func TestAFoldedFightLeadsToTheSkillsTree(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", twoPlayers, database)
	b.pause()
	b.click("#events-tab", 0.5)
	b.awaitText("#story-kind", "combat")
	evaluate[bool](b, `$("#story-kind").value = "combat"; $("#story-kind").dispatchEvent(new Event("change"))`)
	b.awaitText("#story .feed-footer", "6 events")
	evaluate[bool](b, `$("#story .burst").click(); $("#story .folded button").click(); true`)
	b.awaitText("#detail", "BasicAttack")
	b.await(`$(".row[aria-selected=true]")?.title.includes("Grumble Bot hits OrrinVale for 1")`)
}

func TestTheReportOfACompressedFileIsAboutThatFile(t *testing.T) {
	t.Parallel()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	fixtures.Must(w.Write(fixtures.Read("first-login.bundle")))
	fixtures.Must(0, w.Flush())
	b := openPage(t)
	b.drop("ready", writeFile(t, "t.bundle.gz", packed.Bytes()))
	b.pause()
	b.reachTab("events")
	evaluate[bool](b, `const make = URL.createObjectURL; URL.createObjectURL = (blob) => make(window.offered = blob); true`)
	b.awaitText("#story .feed-footer", "events")
	evaluate[bool](b, `[...document.querySelectorAll("#story button")].find((b) => b.textContent === "Save report").click(); true`)
	b.await(`window.offered`)
	report, want := evaluate[string](b, `offered.text()`), fmt.Sprintf("t.bundle.gz\nSHA-256:  %x\n", sha256.Sum256(packed.Bytes()))
	if !strings.Contains(report, want) || !strings.Contains(report, "Caution:  The compressed file is cut short") {
		t.Errorf("the report is\n%s", report)
	}
}

func TestTheProblemsTabAndTheLadder(t *testing.T) {
	t.Parallel()
	records := bundletest.Run("first-login")
	b := openPage(t)
	b.drop("ready", writeFile(t, "twice.bundle", bundletest.File(nil, slices.Insert(records, 19, records[18]))), database)
	b.pause()
	b.reachTab("problems")
	b.awaitText("#problems .feed-footer", "1 error, 0 notes")
	b.awaitText("#problems .feed", "VERSION_CONFIRM from the client in state Greeted")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.awaitText(".ladder p", "The login was refused: wrong password.")
	b.do(chromedp.KeyEvent(kb.Tab + kb.End + kb.Enter))
	b.await(`!$("#connections").open && Math.abs($("#timeline").ariaValueNow - 0.09) < 0.01`)
	b.do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Enter))
	b.await(`Math.abs($("#timeline").ariaValueNow - 4.265) < 0.01`)
}
