package main

import (
	"testing"
)

// Reading is the floor that opening is measured against: the same file, into a worker, in 4 MB slices.
const timeReading = `new Promise((done) => {
	const source = "onmessage = ({ data: file }) => { const start = performance.now(), into = new Uint8Array(4 << 20);" +
		"for (let at = 0; at < file.size; at += into.length) into.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(at, at + into.length))));" +
		"postMessage(performance.now() - start) }";
	const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
	worker.onmessage = (event) => { worker.terminate(); done(event.data) };
	worker.postMessage(timing.file);
})`

const timeOpening = `window.timing = { longestTask: 0 };
	document.addEventListener("change", (event) => Object.assign(timing, { file: event.target.files[0], start: performance.now() }), true);
	new MutationObserver(() => {
		if ($("#rows .row") && $("#file-name").textContent === timing.file?.name) timing.firstRows ??= performance.now() - timing.start;
		if (timing.file && document.body.dataset.state === "ready") timing.open ??= performance.now() - timing.start;
	}).observe(document.body, { attributes: true, childList: true, subtree: true });
	new PerformanceObserver((list) => {
		for (const task of list.getEntries()) if (!timing.open) timing.longestTask = Math.max(timing.longestTask, task.duration);
	}).observe({ type: "longtask" });
	true`

func BenchmarkOpenAMillionRecordsInTheBrowser(b *testing.B) {
	path, tab := demoFile(b, 1_000_000), openPage(b)
	empty := writeFile(b, "empty", nil)
	var reading, opening, firstRows, longestTask float64
	for b.Loop() {
		tab.reload()
		tab.drop("error", empty) // waits for the engine to start
		evaluate[bool](tab, timeOpening)
		tab.drop("ready", path)
		tab.click("#close", 0.5)
		timing := evaluate[struct{ Open, FirstRows, LongestTask float64 }](tab, "({ Open: timing.open, FirstRows: timing.firstRows, LongestTask: timing.longestTask })")
		opening, firstRows, longestTask = opening+timing.Open, firstRows+timing.FirstRows, max(longestTask, timing.LongestTask)
		reading += evaluate[float64](tab, timeReading)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(opening/float64(b.N), "open-ms")
	b.ReportMetric(reading/float64(b.N), "read-ms")
	b.ReportMetric(firstRows/float64(b.N), "first-rows-ms")
	b.ReportMetric(longestTask, "longest-task-ms") // 0 if none took 50 ms
}
