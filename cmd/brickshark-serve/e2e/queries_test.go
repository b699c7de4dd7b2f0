package e2e

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

func TestTheListStatisticsExportAndLinksAgreeOnTheTime(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	moveTo := func(zone string) {
		fixtures.Must(chromedp.Call(b.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone}))
	}
	// Berlin's clocks go back at 01:00 UTC, so whatever today's offset is, a part of the capture has the other.
	berlin, start := fixtures.Must(time.LoadLocation("Europe/Berlin")), time.Date(2025, 10, 26, 0, 0, 0, 0, time.UTC)
	records, want := bundletest.Run("first-login"), 0
	for i := range records {
		at := start.Add(time.Duration(i) * 2 * time.Minute)
		records[i].Time = at.UnixMicro()
		if at.In(berlin).Format("15:04") < "02:20" {
			want++
		}
	}
	path := writeFile(t, "autumn.bundle", bundletest.File(nil, records))
	awaitRows := func() { t.Helper(); b.await(`$("#row-count").textContent.startsWith("%d of ")`, want) }

	moveTo("Europe/Berlin")
	b.drop("ready", path)
	b.pause()
	b.fill("#filter", "time < 2:20")
	awaitRows()
	b.runCommand("statistics", "Statistics")
	b.await(`$("#stats .total").textContent.startsWith("%d packets")`, want)
	b.runCommand("list csv", "the filtered list as CSV")
	b.await(`$("#table-count").textContent === "%d records"`, want)
	b.await(`location.hash.includes("UTC")`)
	link := evaluate[string](b, `location.href`)

	b.do(chromedp.Navigate("about:blank"))
	moveTo("America/New_York")
	b.do(chromedp.Navigate(link))
	b.drop("ready", path)
	awaitRows()
}

func TestTheDetailSaysWhenTheFilterHidesItsPacket(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	b.drop("ready", twoPlayers)
	b.pause()
	b.fill("#filter", "login_request auth")
	b.awaitText("#row-count", "2 of")
	b.click(`#rows [data-index="2"]`, 0.5)
	b.awaitText("#detail-name", "LOGIN_REQUEST")
	b.await(`$("#detail-hidden").hidden`)
	b.fill("#filter", "chat")
	b.await(`!$("#detail-hidden").hidden`)
	b.click("#detail-hidden button", 0.5)
	b.await(`$("#detail-hidden").hidden && $("#filter").value === ""`)

	b.click("#show-palette", 0.5)
	b.awaitText("#palette-list", "Filter packets")
	repeated := evaluate[[]string](b, `[...document.querySelectorAll("#palette-list span")].map((e) => e.textContent).filter((name, n, all) => all.indexOf(name) < n)`)
	if len(repeated) > 0 {
		t.Errorf("the palette repeats %q", repeated)
	}
}
