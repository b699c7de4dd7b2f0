package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"brickshark/decode/fixtures"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/wire"
)

const mcRedstoneBlock = 152 << 4

func TestABlockComesAndGoesAndCanBeCutAway(t *testing.T) {
	t.Parallel()
	y := max(groundHeight(8, 8), seaLevel) + 12 // over the trees
	b := openWorld(t)
	b.drop("ready", writeFile(t, "block.bundle", visitMinecraft(8.5, float64(y), 8.5, func(send func(float64, wire.Layout)) {
		sendLandscape(send, 0)
		at := packet.Location{X: 10, Y: int32(y), Z: 8}
		send(3, &packet.BlockChange{Location: at, Type: mcRedstoneBlock})
		send(6, &packet.BlockChange{Location: at})
		send(9, &packet.KeepAlive{})
	})))
	b.pause()
	showsRed := func() bool {
		return pixels(b.picture(), func(_, _, r, g, b int) bool { return r > 3*g && r > 3*b }) > 300
	}
	for _, share := range []float64{0.2, 0.5, 0.8, 0.5, 0.2, 0.5} {
		b.seek(share)
		if showsRed() != (share == 0.5) {
			t.Fatalf("the block is wrong at %v of the capture", share)
		}
	}
	evaluate[bool](b, `$("#cut").value = "height"; $("#cut").dispatchEvent(new Event("change"))`)
	b.fill("#cut-height", "40")
	b.awaitText("#world-cut", "y = 40")
	b.await(`$("#scene").dataset.time && location.hash.includes("cut=40")`)
	if showsRed() {
		t.Error("the block shows above the cut")
	}
}

// timeShowing notes when a picture with blocks is first finished after the whole file has been read.
const timeShowing = `window.timing = {};
	document.addEventListener("change", () => { timing.start = performance.now() }, true);
	new MutationObserver(() => {
		if (timing.start && document.body.dataset.state === "ready") timing.read ??= performance.now() - timing.start;
	}).observe(document.body, { attributes: true });
	new MutationObserver(() => {
		if (timing.read && $("#scene").dataset.time && !$("#cut").hidden) timing.shown ??= performance.now() - timing.start;
	}).observe($("#scene"), { attributes: true });
	true`

// timeChange runs a script, and gives the engine's time for each picture until one is finished, and the time in all.
const timeChange = `new Promise((done) => {
	const start = performance.now(), scene = $("#scene"), pictures = [];
	const observer = new MutationObserver(() => {
		pictures.push(Number(scene.dataset.workMs));
		if (!scene.dataset.time) return;
		observer.disconnect();
		done({ Pictures: pictures, Total: performance.now() - start });
	});
	observer.observe(scene, { attributeFilter: ["data-work-ms"] });
	%s;
})`

const pressTimeline = `const timeline = $("#timeline"), box = timeline.getBoundingClientRect();
	timeline.setPointerCapture = () => {};
	timeline.dispatchEvent(new PointerEvent("pointerdown", { clientX: box.x + box.width * %v, clientY: box.bottom - 8 }))`

// processorMs is the processor time of the tab's process, which has the page and its workers but not WebGL.
func (b *tab) processorMs() float64 {
	fixtures.Must(chromedp.Call(b.ctx, performance.Enable, performance.EnableParams{}))
	metrics := fixtures.Must(chromedp.Call(b.ctx, performance.GetMetrics, cdp.Empty{})).Metrics
	return 1000 * metrics[slices.IndexFunc(metrics, func(m *performance.Metric) bool { return m.Name == "ProcessTime" })].Value
}

// The world has 441 columns, and in one minute a player changes 600 blocks within 24 of the camera's target. Draw calls are
// made empty, as in BenchmarkACrowdAmongBricksInTheBrowser, but all meshes are uploaded.
func BenchmarkAWorldOfBlocksInTheBrowser(b *testing.B) {
	path := writeFile(b, "world.bundle", visitMinecraft(0.5, float64(groundHeight(0, 0)+1), 0.5, func(send func(float64, wire.Layout)) {
		sendLandscape(send, 10)
		for i := range 600 {
			x, z := i*7%49-24, i*11%47-23
			at := packet.Location{X: int32(x), Y: int32(groundHeight(x, z) + 1), Z: int32(z)}
			send(float64(i+1)/10, &packet.BlockChange{Location: at, Type: mcRedstoneBlock})
		}
	}))
	tab := openTab(b, withWorkerPrefix(b, servedSite(b), drawNothing), "/", softwareGL...).still()
	tab.do(chromedp.EmulateViewport(1280, 800))
	empty, all := writeFile(b, "empty", nil), map[string][]float64{}
	note := func(name string, value float64) { all[name] = append(all[name], value) }
	type change struct {
		Pictures []float64
		Total    float64
	}
	for b.Loop() {
		tab.reload()
		tab.drop("error", empty) // waits for the engine to start
		evaluate[bool](tab, timeShowing)
		start := tab.processorMs()
		tab.drop("ready", path)
		tab.await("timing.shown")
		shown := evaluate[float64](tab, "timing.shown")
		note("read-ms", evaluate[float64](tab, "timing.read"))
		note("shown-ms", shown)
		note("shown-processor-ms", tab.processorMs()-start)
		// From this far away, all columns are in sight.
		whole := evaluate[change](tab, timeChange, `$("#world").dispatchEvent(new WheelEvent("wheel", { deltaY: 2000 }))`)
		note("all-shown-ms", shown+whole.Total)
		note("all-shown-processor-ms", tab.processorMs()-start)
		note("draw-calls", evaluate[float64](tab, `Number($("#scene").dataset.drawCalls)`))
		for _, share := range []float64{0.9, 0.1, 0.5, 0.55, 0.3, 0.95, 0.05} {
			time.Sleep(250 * time.Millisecond)
			start = tab.processorMs()
			seek, work := evaluate[change](tab, timeChange, fmt.Sprintf(pressTimeline, share)), 0.0
			for _, picture := range seek.Pictures {
				work += picture
			}
			note("seek-ms", work)
			note("seek-processor-ms", tab.processorMs()-start)
			note("seek-pictures", float64(len(seek.Pictures)))
			time.Sleep(250 * time.Millisecond)
			note("frame-ms", evaluate[float64](tab, timeOneFrame))
		}
		tab.click("#close", 0.5)
	}
	b.ReportMetric(0, "ns/op")
	for name, values := range all {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], "median-"+name)
	}
	b.ReportMetric(slices.Max(all["seek-ms"]), "slowest-seek-ms")
	b.ReportMetric(slices.Max(all["seek-pictures"]), "most-seek-pictures")
}
