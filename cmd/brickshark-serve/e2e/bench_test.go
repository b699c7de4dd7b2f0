package e2e

import (
	"math"
	"slices"
	"testing"
	"time"

	"brickshark/bundle/bundletest"
	"brickshark/decode/lego/replica"
	"brickshark/decode/wire"
	"brickshark/viewer/benchtest"
	"brickshark/world3d/lego/bricks"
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
		if (timing.file && $("#file-facts").textContent.replaceAll(",", "").startsWith("%d records")) timing.listed ??= performance.now() - timing.start;
		if (timing.file && document.body.dataset.state === "ready") timing.open ??= performance.now() - timing.start;
	}).observe(document.body, { attributes: true, childList: true, subtree: true });
	new PerformanceObserver((list) => {
		for (const task of list.getEntries()) if (!timing.open) timing.longestTask = Math.max(timing.longestTask, task.duration);
	}).observe({ type: "longtask" });
	true`

// opening is the milliseconds from a drop until each stage, and those of reading the same file.
type opening struct{ FirstRows, Listed, Open, LongestTask, Reading float64 }

func timeOneOpening(tab *tab, capture benchtest.Capture) opening {
	tab.reload()
	if capture.Database != "" {
		tab.drop("ready", capture.Database)
	}
	tab.drop("error", writeFile(tab.t, "empty", nil)) // waits for the engine to start
	evaluate[bool](tab, timeOpening, capture.Records)
	tab.drop("ready", capture.Path)
	tab.click("#close", 0.5)
	evaluate[float64](tab, "%s.then((ms) => timing.reading = ms)", timeReading)
	return evaluate[opening](tab, "({ FirstRows: timing.firstRows, Listed: timing.listed, Open: timing.open, LongestTask: timing.longestTask, Reading: timing.reading })")
}

func duration(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// Each stage counts with its best of three times.
func BenchmarkGoalOpenInThePage(b *testing.B) {
	benchtest.Each(b, benchtest.Sources, func(b *testing.B, capture benchtest.Capture) {
		tab := openTab(b, servedSite(b), "/", softwareGL...)
		best := timeOneOpening(tab, capture)
		for range 2 {
			next := timeOneOpening(tab, capture)
			best = opening{
				min(best.FirstRows, next.FirstRows), min(best.Listed, next.Listed), min(best.Open, next.Open),
				min(best.LongestTask, next.LongestTask), min(best.Reading, next.Reading),
			}
		}
		b.Run("listed", func(b *testing.B) {
			benchtest.AtMost(b, 3, "reading the file", duration(best.Listed), duration(best.Reading))
			b.ReportMetric(best.FirstRows, "first-rows-ms")
		})
		b.Run("followed", func(b *testing.B) {
			benchtest.AtMost(b, 7, "reading the file", duration(best.Open), duration(best.Reading))
			b.ReportMetric(best.LongestTask, "longest-task-ms") // 0 if none took 50 ms
		})
	})
}

func BenchmarkGoalDisorderInThePage(b *testing.B) {
	benchtest.Each(b, benchtest.Sources, func(b *testing.B, sorted benchtest.Capture) {
		tab := openTab(b, servedSite(b), "/", softwareGL...)
		base := min(timeOneOpening(tab, sorted).Open, timeOneOpening(tab, sorted).Open)
		sorted.EachDisorder(b, func(b *testing.B, moved benchtest.Capture) {
			benchtest.AtMost(b, 3, "sorted", duration(timeOneOpening(tab, moved).Open), duration(base))
		})
	})
}

// crowdFile has 500 figures that walk for ten seconds among 100 models of 1,000 bricks, of 60 designs and with one
// in ten transparent. Half of the models come only after five seconds.
func crowdFile(b *testing.B) string {
	var designs []int
	for design := 0; len(designs) < 60; design++ {
		if _, known := bricks.Shape(int32(design)); known {
			designs = append(designs, design)
		}
	}
	const figures, models, red, clearBlue = 500, 100, 21, 43
	var stage bundletest.Stage
	for tick := range 100 {
		stage.Time = int64(tick) * 100_000
		for i := 1; i <= figures; i++ {
			sin, cos := math.Sincos(float64(i) + float64(tick)/40)
			op, radius := map[bool]replica.Op{true: replica.Construction, false: replica.Update}[tick == 0], 2+float64(i)/25
			stage.Place(op, i, replica.PlayerLOT, wire.Vec3{float32(sin * radius), 0, float32(cos * radius)})
		}
		for m := tick; tick%50 == 0 && m < tick+models/2; m++ {
			stage.Blueprint(1000+m, bundletest.Deflate(bundletest.LXFML(1000, func(i int) (int, int, wire.Vec3) {
				material := map[bool]int{true: clearBlue, false: red}[i >= 900]
				return designs[(i+m)%len(designs)], material, wire.Vec3{float32(i % 10), float32(i / 100), float32(i / 10 % 10)}
			})))
			stage.Place(replica.Construction, 1000+m, replica.BrickModelLOT, wire.Vec3{float32(m%10*14 - 70), 0, float32(-30 - m/10*14)})
		}
	}
	return writeFile(b, "crowd.bundle", bundletest.File(nil, stage.Records))
}

const drawNothing = `{
	const gl = WebGL2RenderingContext.prototype, { drawArraysInstanced, drawElementsInstanced } = gl;
	gl.drawElements = function (mode, count, type, offset) { drawElementsInstanced.call(this, mode, count, type, offset, 0) };
	gl.drawArraysInstanced = function (mode, first, count) { drawArraysInstanced.call(this, mode, first, count, 0) };
	gl.drawElementsInstanced = function (mode, count, type, offset) { drawElementsInstanced.call(this, mode, count, type, offset, 0) };
}`

// A seek repaints every pane, and on few cores that painting interrupts the engine. A turn of the wheel does not.
const timeOneFrame = `new Promise((done) => {
	$("#world").dispatchEvent(new WheelEvent("wheel"));
	setTimeout(function poll() { $("#scene").dataset.time ? done(Number($("#scene").dataset.workMs)) : setTimeout(poll, 30) }, 30);
})`

// The times are the engine's own for a frame, WebGL calls and uploads included. Each draw call is made with no
// instances, since software WebGL would take seconds over this picture, on the same cores.
func BenchmarkACrowdAmongBricksInTheBrowser(b *testing.B) {
	tab := openTab(b, withWorkerPrefix(b, servedSite(b), drawNothing), "/", softwareGL...)
	tab.drop("ready", crowdFile(b))
	tab.pause()
	work := func(share float64) float64 {
		tab.seek(share)
		return evaluate[float64](tab, `Number($("#scene").dataset.workMs)`)
	}
	workAlone := func() float64 {
		time.Sleep(250 * time.Millisecond)
		return evaluate[float64](tab, timeOneFrame)
	}
	work(0.6) // reads the models
	var frames, framesAlone, seeks []float64
	var calls float64
	for b.Loop() {
		for step := range 32 {
			frames = append(frames, work(0.62+float64(step)/100))
			framesAlone = append(framesAlone, workAlone())
		}
		calls = evaluate[float64](tab, `Number($("#scene").dataset.drawCalls)`)
		seeks = append(seeks, work(0.1), work(0.6))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slices.Sorted(slices.Values(frames))[len(frames)/2], "median-frame-ms")
	b.ReportMetric(slices.Sorted(slices.Values(framesAlone))[len(frames)/2], "median-frame-alone-ms")
	b.ReportMetric(slices.Max(seeks), "slowest-seek-ms")
	b.ReportMetric(calls, "draw-calls")
}
