package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// The engine's clock runs fast, so that each slice is one step. Once the capture is listed, it takes no more of them until told.
const holdOnceListed = `{
	const now = performance.now.bind(performance);
	performance.now = () => now() * 100;
	let engine, listed, released;
	new BroadcastChannel("hold").onmessage = () => { released = true };
	const handle = (op, json, files, done) => {
		if (op === "index" && listed && !released) return setTimeout(done, 100, null, listed);
		engine(op, json, files, (error, answer, attachment) => {
			if (op === "index" && JSON.parse(answer).listed) listed = answer;
			done(error, answer, attachment);
		});
	};
	Object.defineProperty(self, "handle", { get: () => handle, set: (given) => { engine = given } });
}`

func TestWhatIsOnlyListedSaysSoAndFillsInByItself(t *testing.T) {
	t.Parallel()
	b := openTab(t, withWorkerPrefix(t, servedSite(t), holdOnceListed), "/", softwareGL...).still()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{demoFile(t, 60_000)}))
	b.awaitText("#row-count", "60,000 records")
	filter := func(text string) {
		evaluate[bool](b, `$("#filter").value = %q; $("#filter").dispatchEvent(new Event("input"))`, text)
	}
	filter("i >= 59000 and status == exact")
	b.awaitText("#row-count", "0+ of 60,000")
	filter("i >= 59000")
	b.awaitText("#row-count", "1,000 of 60,000")
	b.click(`#rows .waiting[data-index="59001"]`, 0.5)
	b.awaitText("#detail-problem", "still being read")
	b.awaitText("#world-note", "still being read")
	b.await(`$("#side-unread").checkVisibility() && !$("#lists").checkVisibility() && $("#hex").textContent.trim() === ""`)

	evaluate[bool](b, `new BroadcastChannel("hold").postMessage(""); true`)
	b.await(`document.body.dataset.state === "ready" && !$("#rows .waiting") && $("#lists").checkVisibility()`)
	b.awaitText("#detail-status", "exact")
	b.await(`!$("#world-note").textContent.includes("still being read") && $("#world-name").textContent !== ""`)
	b.await(`$('#rows [aria-selected="true"]').dataset.index === "59001"`)
}

// The engine reads for itself whatever does not come, so nothing else would show that reading ahead has stopped working.
func TestAnotherWorkerReadsAhead(t *testing.T) {
	t.Parallel()
	const reportPieces = `self.Worker = class extends Worker {
		constructor(url) {
			super(url);
			this.addEventListener("message", ({ data }) => new BroadcastChannel("pieces").postMessage(data.byteLength));
		}
	};`
	b := openTab(t, withWorkerPrefix(t, servedSite(t), reportPieces), "/", noWebGL...).still()
	evaluate[bool](b, `window.pieces = new BroadcastChannel("pieces"); pieces.onmessage = ({ data }) => { window.wholePiece ||= data === 2 << 20 }; true`)
	b.drop("ready", demoFile(t, 200_000))
	b.awaitText("#row-count", "200,000 records")
	b.await(`window.wholePiece === true`)
}
