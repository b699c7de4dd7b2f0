package e2e

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"brickshark/decode/fixtures"
)

func openCompressedFromHost(t *testing.T) *tab {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	fixtures.Must(writer.Write(fixtures.Read("two-players.bundle")))
	fixtures.Must(0, writer.Close())
	files := releaseOf(t, "1")
	files["runs/two.bundle.gz"] = &fstest.MapFile{Data: compressed.Bytes()}
	b := openTab(t, &plainHost{files: files}, hostedAt+"?open=runs/two.bundle.gz", noWebGL...)
	b.await(`document.body.dataset.state === "ready" && $("#file-name").textContent === "two.bundle"`)
	b.pause()
	return b
}

func TestAHostedCaptureComesBackByReloadBackAndBookmark(t *testing.T) {
	t.Parallel()
	b := openCompressedFromHost(t)
	b.seek(0.4)
	b.await(`Math.abs(new URLSearchParams(location.hash).get("t") - $("#timeline").ariaValueNow) < 1e-5`)
	view := evaluate[string](b, viewText)
	b.do(chromedp.Reload())
	b.awaitView(view)

	b.click("#close", 0.5)
	b.await(`!$("#welcome").hidden && location.search + location.hash === ""`)
	evaluate[bool](b, `history.back(); true`)
	b.await(`$("#welcome").hidden`)
	b.awaitView(view)

	b.do(chromedp.KeyEvent("b"))
	b.awaitText("#library .space", "1 bookmark")
	b.visit(strings.Split(b.url, "?")[0])
	b.drop("ready", fixtures.Path("lossy.bundle"))
	b.click("#show-library", 0.5)
	b.awaitText("#library", "opens from this site")
	b.click("#library .go", 0.5)
	b.awaitView(view)
	b.await(`new URLSearchParams(location.search).get("open") === %q`, hostedAt+"runs/two.bundle.gz")
}

func TestLinksPointWhereTheyCanBeOpened(t *testing.T) {
	t.Parallel()
	b := openCompressedFromHost(t)
	b.openShare("view")
	for _, c := range []struct{ typed, link, says string }{
		{"", "http://" + siteHost + hostedAt + "?open=runs%2Ftwo.bundle.gz", "names the hosted files"},
		{siteHost + "/beta/", "http://" + siteHost + "/beta/?open=%2Ftools%2Fshark%2Fruns%2Ftwo.bundle.gz", "names the hosted files"},
		{"shark.example", "https://shark.example/", "asked for the same file"},
		{"shark.example:80/a", "http://shark.example/a", ""},
		{"nas:8080", "http://nas:8080/", "your own network"},
		{"nas.local", "http://nas.local/", "your own network"},
		{"[fd00::1]:8080", "http://[fd00::1]:8080/", "your own network"},
		{"https://10.0.0.7", "https://10.0.0.7/", "your own network"},
		{"localhost:8080", "http://localhost:8080/", "only on this computer"},
		{"192.168.1.20:8080", "http://192.168.1.20:8080/", "your own network"},
	} {
		b.fill("#share-base", c.typed)
		if link, _, _ := strings.Cut(b.link("view"), "#"); link != c.link {
			t.Errorf("%q gives %s", c.typed, link)
		}
		b.awaitText("#share", c.says)
	}
}
