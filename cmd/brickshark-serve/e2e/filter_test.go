package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickshark/viewer/benchtest"
)

func TestTypingFixingSavingAndFilteringByAField(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", twoPlayers, database)
	b.pause()
	press := func(keys string) { b.do(chromedp.KeyEvent(keys)) }
	filterIs := func(text string) { b.t.Helper(); b.await(`$("#filter").value === %q`, text) }

	b.click("#filter", 0.5)
	press("fields.heal")
	b.await(`$("#filter-offers code")?.textContent === "health"`)
	press(kb.Tab + " < 2 and zoen == 1000")
	b.awaitText("#filter-remark.mistake mark", "zoen")
	b.click("#filter-remark button", 0.5)
	filterIs("fields.health < 2 and zone == 1000")
	b.await(`$("#filter-remark").hidden && /^[1-9]\d? of 4,256$/.test($("#row-count").textContent)`)
	b.click("#filter-save", 0.5)

	b.fill("#filter", "login_request auth")
	b.awaitText("#row-count", "2 of 4,256")
	b.click(`#rows [data-index="2"]`, 0.5)
	b.awaitText("#fields", "orrin_vale")
	b.click(`#hex .bytes [data-offset="10"]`, 0.5)
	evaluate[bool](b, `$("#fields").focus(); true`)
	// chromedp sends a key's character even if the page took the key, which would press the menu's first entry.
	evaluate[bool](b, `$("#fields").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }))`)
	b.await(`$("#field-menu").open`)
	for !evaluate[bool](b, `!$("#field-menu").open || document.activeElement.textContent.includes("and not")`) {
		press(kb.ArrowDown)
	}
	press(kb.Enter)
	filterIs(`login_request auth and not fields.username == "orrin_vale"`)
	b.awaitText("#row-count", "1 of 4,256")
	b.await(`!location.hash.includes("q=")`)

	b.reload()
	b.drop("ready", twoPlayers, database)
	b.click("#filter", 0.5)
	b.awaitText("#filter-offers", `fields.username == "orrin_vale"recent`)
	press(kb.ArrowDown + kb.Enter)
	filterIs("fields.health < 2 and zone == 1000")
	b.await(`location.hash.includes("q=fields.health")`)

	b.fill("#filter", "construction fields.lot == 1")
	b.awaitText("#rows .row", "CONSTRUCTIONOrrinVale")
	b.click("#rows .row", 0.5)
	b.click(`#fields .jump[title*="LOT"]`, 0.5)
	filterIs("fields.lot == 1")
	b.assertNothingLeft()
}

// timeFilter runs from the input event until the list has drawn matches, or with toTheEnd their final count.
const timeFilter = `new Promise((done) => {
	const start = performance.now(), count = $("#row-count");
	new MutationObserver((_, observer) => {
		if ((%t ? /^[^+]* of / : /^[1-9].* of /).test(count.textContent)) {
			observer.disconnect();
			done(performance.now() - start);
		}
	}).observe(count, { childList: true });
	$("#filter").value = %q;
	$("#filter").dispatchEvent(new Event("input"));
})`

func timeOneFilter(tab *tab, filter string, toTheEnd bool) (milliseconds float64) {
	tab.fill("#filter", "")
	tab.await(`$("#row-count").textContent.endsWith("records") && $("#scene").dataset.time`)
	evaluate[bool](tab, `new Promise((done) => setTimeout(done, 500, true))`)
	return evaluate[float64](tab, timeFilter, toTheEnd, filter)
}

func BenchmarkGoalFilterInThePage(b *testing.B) {
	duration := func(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }
	benchtest.Each(b, benchtest.Sources, func(b *testing.B, capture benchtest.Capture) {
		released := openTab(b, http.FileServer(http.Dir(capture.ReleaseSite(b))), "/", softwareGL...)
		opening := timeOneOpening(released, capture.ForRelease(b)).Open
		tab := openTab(b, servedSite(b), "/", softwareGL...)
		if capture.Database != "" {
			tab.drop("ready", capture.Database)
		}
		tab.drop("ready", capture.Path)
		tab.pause()
		for _, filter := range capture.Filters() {
			took := timeOneFilter(tab, filter.Text, true)
			b.Run(filter.Name, func(b *testing.B) { benchtest.AtMost(b, 0.75, "opening", duration(took), duration(opening)) })
		}
	})
}

func BenchmarkFilterAMillionRecordsInTheBrowser(b *testing.B) {
	tab := openTab(b, servedSite(b), "/", softwareGL...)
	tab.drop("ready", demoFile(b, 1_000_000))
	tab.pause()
	totals := map[string]float64{}
	for b.Loop() {
		for _, c := range []struct {
			metric, filter string
			toTheEnd       bool
		}{
			{"header-ms", `name == "POSITION_UPDATE" and not zone == 1000`, true},
			{"header-every-row-ms", `toServer and t > 90s or bytes > 200`, true},
			{"header-clock-ms", `time > 0:00 and time < 23:59:59`, true},
			{"field-first-rows-ms", `fields.lot == 1`, false},
			{"rare-field-first-rows-ms", `fields.health < 2`, false},
		} {
			totals[c.metric] += timeOneFilter(tab, c.filter, c.toTheEnd)
		}
	}
	b.ReportMetric(0, "ns/op")
	for metric, total := range totals {
		b.ReportMetric(total/float64(b.N), metric)
	}
}
