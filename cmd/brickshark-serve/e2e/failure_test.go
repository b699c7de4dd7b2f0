package e2e

import (
	"bytes"
	"compress/gzip"
	"os"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

// On a word from the page, a running worker fails in one of three ways.
const failOnRequest = `{
	const channel = new BroadcastChannel("fail");
	channel.onmessage = ({ data: how }) => {
		channel.postMessage("done");
		if (how === "throw") throw new Error("on request");
		if (how === "panic") return self.handle("open", "{}", [null], () => {});
		self.handle = () => { throw new WebAssembly.RuntimeError("unreachable") };
	};
}`

func TestAStoppedEngineIsAMessageWithAWayOn(t *testing.T) {
	t.Parallel()
	b := openTab(t, withWorkerPrefix(t, servedSite(t), failOnRequest), "/",
		append(noWebGL, "js-flags=--wasm-max-mem-pages=1024")...) // 64 MiB
	fail := func(how string) {
		evaluate[bool](b, `new Promise((done) => { const c = new BroadcastChannel("fail"); c.onmessage = () => done(true); c.postMessage(%q) })`, how)
	}
	openAgain := func(message, records string) {
		t.Helper()
		b.awaitText("#messages", message)
		b.await(`document.body.dataset.state === "error" && $("#workspace").hidden && $("#messages").children.length === 1`)
		b.click("#messages .primary", 0.5)
		b.await(`document.body.dataset.state === "ready" && $("#rows .row")`)
		b.awaitText("#row-count", records)
	}
	b.drop("ready", twoPlayers)
	b.pause()
	b.click("#timeline", 0.5)
	playhead := evaluate[string](b, `$("#timeline").ariaValueNow`)
	fail("throw")
	openAgain("two-players.bundle: Brickshark's engine crashed.", "4,256")
	b.await(`$("#timeline").ariaValueNow === %q`, playhead)

	fail("panic")
	openAgain("crashed", "4,256")

	fail("trap")
	b.click("#timeline", 0.2)
	openAgain("crashed", "4,256")

	b.drop("error", demoFile(t, 1_000_000))
	b.awaitText("#messages", "ran out of memory")
	b.drop("ready", twoPlayers)
	b.awaitText("#row-count", "4,256")
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	fixtures.Must(w.Write(data))
	fixtures.Must(0, w.Close())
	return out.Bytes()
}

func TestCompressedBundlesOpenWithinALimit(t *testing.T) {
	t.Parallel()
	b, whole := openPage(t), fixtures.Read("two-players.bundle")
	zstandard := fixtures.Must(zstd.NewWriter(nil))
	members := slices.Concat(gzipped(whole[:1000]), gzipped(whole[1000:]))
	b.drop("ready", writeFile(t, "a.bundle.gz", members), writeFile(t, "b.bundle.zst", zstandard.EncodeAll(whole, nil)))
	b.await(`$("#file-name").textContent === "a.bundle"`)
	b.pause()
	b.awaitText("#row-count", "4,256")
	b.awaitText("#compare-offer", "b.bundle")

	b.drop("error", writeFile(t, "notes.gz", gzipped([]byte("only some notes"))),
		writeFile(t, "huge.zst", zstandard.EncodeAll(append([]byte(bundle.Magic), make([]byte, 65<<20)...), nil)),
		writeFile(t, "cut.gz", members[:len(members)/2]))
	for _, want := range []string{"notes.gz: Once inflated", "huge.zst: It inflates to more than 64 MiB", "cut.gz: The compressed file is cut short"} {
		b.awaitText("#messages", want)
	}
	b.await(`$("#file-name").textContent === "cut"`)
}

func TestAFileThatChangesOrVanishesIsReported(t *testing.T) {
	t.Parallel()
	b := openPage(t)
	records := bundletest.Run("two-players")
	for i := range records { // 85 MB in all, which is more than the engine keeps of a file
		records[i].Data = slices.Concat(records[i].Data, make([]byte, 20_000))
	}
	rewrite := func(path string) error { return os.WriteFile(path, []byte("something else"), 0o600) }
	for _, change := range []func(string) error{rewrite, os.Remove} {
		path := writeFile(t, "large.bundle", bundletest.File(nil, records))
		b.drop("ready", path)
		b.pause()
		fixtures.Must(0, change(path))
		for _, share := range []float64{0.1, 0.3, 0.5} {
			b.click("#timeline", share)
		}
		b.awaitText("#messages", "changed or moved since it was opened")
	}
}
