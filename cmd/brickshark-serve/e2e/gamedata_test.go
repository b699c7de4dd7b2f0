package e2e

import (
	"net/http"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"brickshark/decode/fixtures"
	"brickshark/viewer/benchtest"
)

func TestThePageSaysWhatIsWrongWithADatabase(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", fixtures.Path("two-players.bundle"))
	for _, name := range []string{"cdclient.fdb", "CDServer.sqlite"} {
		b.drop("error", writeFile(t, name, fixtures.Read(name)[:30_000]))
		b.awaitText("#messages", name)
		b.awaitText("#messages", "cut short")
	}

	inWALMode := slices.Clone(fixtures.Read("CDServer.sqlite"))
	inWALMode[18], inWALMode[19] = 2, 2
	b.drop("ready", writeFile(t, "CDServer.sqlite", inWALMode))
	b.awaitText("#messages", "cannot read the -wal file")
	b.awaitText(".game-data", "CDServer.sqlite")
}

const countWorkers = `window.workers = 0;
	window.Worker = class extends Worker { constructor(url) { super(url); workers++ } };
	true`

func TestADatabaseIsNotImportedAgainFromAFolder(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", twoPlayers)
	evaluate[bool](b, `window.said = new Set();
		new MutationObserver(() => said.add($("#side .in-use")?.firstChild.textContent)).observe($("#side"), { childList: true, subtree: true });
		true`)
	b.drop("ready", database)
	if !evaluate[bool](b, `said.has("In use:") && said.has("Remembered:")`) {
		t.Errorf("the database should be in use before it is remembered: %v", evaluate[string](b, `[...said].join()`))
	}

	b.reload()
	b.awaitText("#welcome .game-data", "CDServer.sqlite")
	evaluate[bool](b, countWorkers)
	changed := slices.Clone(fixtures.Read("CDServer.sqlite"))
	changed[63]++ // its user_version
	for imports, content := range [][]byte{fixtures.Read("CDServer.sqlite"), changed} {
		folder := filepath.Dir(writeFile(t, "CDServer.sqlite", content))
		evaluate[bool](b, `window.dropped = false; $("#folder").addEventListener("change", () => { window.dropped = true }); true`)
		b.do(chromedp.SetUploadFiles(chromedp.CSS("#folder"), []string{folder}, chromedp.NodeReady))
		b.await(`dropped && document.body.dataset.state === "ready"`)
		if got := evaluate[int](b, "workers"); got != imports {
			t.Errorf("%d importers have run, want %d", got, imports)
		}
	}
}

const timeDrop = `window.drop = {};
	document.addEventListener("change", () => { drop = { Start: performance.now() } }, true);
	new MutationObserver(() => {
		if (!drop.Start) return;
		if ($("#objects").textContent.includes("Rusty Steele")) drop.Named ??= performance.now() - drop.Start;
		if (document.body.dataset.state === "ready") drop.Ready ??= performance.now() - drop.Start;
	}).observe(document.body, { attributes: true, childList: true, subtree: true });
	true`

// The base is the release's time to open the small bundle whose objects are then named.
func BenchmarkGoalDatabase(b *testing.B) {
	small := fixtures.Outside(b, "real-game/recordings/1100-avant-gardens.bundle")
	database := fixtures.Outside(b, "real-game/real-client/res/CDServer.sqlite")
	timed := func(tab *tab, path string) float64 {
		time.Sleep(time.Second) // for the panes to settle
		tab.drop("ready", path)
		return evaluate[float64](tab, "drop.Ready")
	}
	open := func(site http.Handler) (_ *tab, ms float64) {
		tab := openTab(b, site, "/", noWebGL...).still()
		tab.drop("error", writeFile(b, "empty", nil)) // waits for the engine to start
		evaluate[bool](tab, timeDrop)
		return tab, timed(tab, small)
	}
	_, opening := open(http.FileServer(http.Dir(benchtest.Capture{Source: benchtest.Real}.ReleaseSite(b))))
	tab, _ := open(servedSite(b))
	tab.seek(0.5)
	b.ReportMetric(timed(tab, database), "whole-ms")
	tab.await("drop.Named")
	duration := func(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }
	benchtest.AtMost(b, 2, "opening", duration(evaluate[float64](tab, "drop.Named")), duration(opening))
	b.ReportMetric(timed(tab, database), "again-ms")
}
