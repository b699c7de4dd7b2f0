package e2e

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"brickshark/bundle/lego/demo"
	"brickshark/decode/fixtures"
)

// Each time is from an event until the page holds its answer. Places are far apart, so that no block is cached.
const timeResponses = `(async () => {
	const time = (act, answered) => new Promise((done) => {
		const start = performance.now();
		const observer = new MutationObserver(() => {
			if (!answered()) return;
			observer.disconnect();
			setTimeout(done, 150, performance.now() - start);
		});
		observer.observe($("#workspace"), { childList: true, attributes: true, subtree: true });
		act();
	});
	const changed = (read) => { const before = read(); return () => read() !== before };
	const firstRow = () => $("#rows .row").dataset.index, selected = () => $("#detail-name").textContent;
	const timeline = $("#timeline"), rows = $("#rows"), times = { seek: [], select: [], scroll: [], pick: [] };
	timeline.setPointerCapture = () => {};
	for (let i = 1; i <= 20; i++) {
		const share = 0.05 + 0.9 * (i * 0.618 %% 1), box = timeline.getBoundingClientRect();
		const press = new PointerEvent("pointerdown", { clientX: box.x + box.width * share, clientY: box.bottom - 8 });
		times.seek.push(await time(() => timeline.dispatchEvent(press), changed(firstRow)));
		times.scroll.push(await time(() => { rows.scrollTop = rows.scrollHeight * ((share + 0.3) %% 1) }, changed(firstRow)));
		times.select.push(await time(() => rows.querySelectorAll(".row")[3].click(), changed(selected)));
		const object = $("#objects li:last-child .entry[aria-pressed=false]");
		if (object) times.pick.push(await time(() => object.click(), changed(selected)));
	}
	return times;
})()`

const watchTasks = `window.longestTask = 0;
	new PerformanceObserver((list) => { longestTask = Math.max(longestTask, ...list.getEntries().map((task) => task.duration)) })
		.observe({ type: "longtask" });
	true`

// BRICKSHARK_BENCH_RECORDS sets the size; ten million take a gigabyte. WebGL is off, since in software it takes the
// cores that are being measured.
func BenchmarkSeekSelectAndScrollInTheBrowser(b *testing.B) {
	records := fixtures.Must(strconv.Atoi(cmp.Or(os.Getenv("BRICKSHARK_BENCH_RECORDS"), "1000000")))
	file := fixtures.Must(os.Create(filepath.Join(b.TempDir(), "large.bundle")))
	fixtures.Must(demo.Write(file, demo.Options{Records: records}))
	fixtures.Must(0, file.Close())
	tab := openTab(b, servedSite(b), "/", noWebGL...)
	evaluate[bool](tab, watchTasks)
	tab.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{file.Name()}))
	evaluate[bool](tab, `new Promise((done) => setInterval(() => /ready|error/.test(document.body.dataset.state) && done(true), 100))`)
	tab.pause()
	loading := evaluate[float64](tab, `const longest = longestTask; longestTask = 0; longest`)
	all := map[string][]float64{}
	for b.Loop() {
		for action, times := range evaluate[map[string][]float64](tab, timeResponses) {
			all[action] = append(all[action], times...)
		}
	}
	b.ReportMetric(0, "ns/op")
	for action, times := range all {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2], "median-"+action+"-ms")
		b.ReportMetric(times[len(times)-1], "slowest-"+action+"-ms")
	}
	b.ReportMetric(loading, "longest-loading-task-ms") // both are 0 if none took 50 ms
	b.ReportMetric(evaluate[float64](tab, "longestTask"), "longest-task-ms")
	tab.await(`($("#rows").scrollTop = 1e9) && $('#rows [data-index="%d"]')`, records-1)
}
