package e2e

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"brickshark/cmd/brickshark-serve/internal/sitehandler"
	"brickshark/decode/fixtures"
	"brickshark/static"
)

// tab is a page with a fresh profile. All of its requests, its workers' too, go to a proxy that notes
// them, answers those for the site, and passes nothing on.
type tab struct {
	t   testing.TB
	ctx context.Context
	url string

	mutex    sync.Mutex
	requests []*http.Request
}

const siteHost = "127.0.0.1:1" // nothing listens there; the proxy answers for it

func skipUnlessRequired(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("BRICKSHARK_REQUIRE_BROWSER") != "" {
		t.Fatal(reason)
	}
	t.Skip("THE PAGE WAS NOT TESTED: " + reason)
}

func builtSite(t testing.TB) fs.FS {
	site, built := static.Site()
	if !built {
		skipUnlessRequired(t, "the site is not built; use `make test`")
	}
	return site
}

var siteHandler = sync.OnceValues(func() (http.Handler, error) {
	site, _ := static.Site()
	return sitehandler.New(site)
})

// servedSite is the site as brickshark-serve serves it.
func servedSite(t testing.TB) http.Handler {
	builtSite(t)
	return fixtures.Must(siteHandler())
}

// openPage opens the site without WebGL, which in software costs more than all the rest of a test.
func openPage(t testing.TB) *tab { return openTab(t, servedSite(t), "/", noWebGL...).still() }

// openWorld opens the site for a test that looks at World 3D.
func openWorld(t testing.TB) *tab { return openTab(t, servedSite(t), "/", softwareGL...).still() }

var reducedMotion = &emulation.MediaFeature{Name: "prefers-reduced-motion", Value: "reduce"}

// still keeps captures from playing by themselves, which would take a core for as long as the test runs.
// A test that a link or a bookmark restores a moment must do without, or it could not see the playhead run off.
func (b *tab) still() *tab {
	fixtures.Must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{reducedMotion}}))
	return b
}

func openTab(t testing.TB, site http.Handler, path string, flags ...string) *tab {
	b, browser := &tab{t: t, url: "http://" + siteHost + path}, browserWith(t, flags)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		b.mutex.Lock()
		b.requests = append(b.requests, r)
		b.mutex.Unlock()
		if r.Host != siteHost {
			http.Error(w, "not the site", http.StatusForbidden)
			return
		}
		site.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)

	ctx, stop := context.WithTimeout(browser, 5*time.Minute)
	t.Cleanup(stop)
	b.ctx, stop = chromedp.NewContext(ctx, chromedp.WithNewBrowserContext(func(p *target.CreateBrowserContextParams) {
		p.ProxyServer, p.ProxyBypassList = proxy.URL, "<-loopback>"
	}))
	t.Cleanup(stop)
	fixtures.Must(0, chromedp.Listen(b.ctx, func(event any) {
		if thrown, isException := event.(*runtime.EventExceptionThrown); isException {
			t.Errorf("the page threw %+v", thrown.ExceptionDetails.Exception)
		}
	}))
	b.do(chromedp.EmulateViewport(1280, 720), chromedp.Navigate(b.url))
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// evaluate runs a script in which $ finds an element, and awaits its result.
func evaluate[T any](b *tab, script string, values ...any) T {
	b.t.Helper()
	script = "{ const $ = (s) => document.querySelector(s); " + fmt.Sprintf(script, values...) + "}"
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", script, err)
	}
	return result
}

func (b *tab) await(condition string, values ...any) {
	b.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !evaluate[bool](b, "Boolean("+condition+")", values...); {
		time.Sleep(40 * time.Millisecond)
		if time.Now().After(deadline) {
			b.t.Fatalf("waited in vain for %s; the page says:\n%s", fmt.Sprintf(condition, values...), evaluate[string](b, `document.body.innerText.replaceAll("\n", " | ")`))
		}
	}
}

func (b *tab) awaitText(selector, text string) {
	b.t.Helper()
	b.await("$(%q)?.textContent.includes(%q)", selector, text)
}

// drop hands files to the page, and waits until it has dealt with them.
func (b *tab) drop(wantState string, paths ...string) {
	b.t.Helper()
	evaluate[bool](b, `window.dropped = false; $("#files").addEventListener("change", () => { window.dropped = true }); true`)
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), paths))
	b.await(`dropped && document.body.dataset.state !== "loading"`)
	if state := evaluate[string](b, "document.body.dataset.state"); state != wantState {
		b.t.Fatalf("after dropping %v the page is %s: %s", paths, state, evaluate[string](b, `$("#messages").innerText`))
	}
}

// pointIn waits for an element, and gives the point a share of the way across it.
func (b *tab) pointIn(selector string, across float64) [2]float64 {
	b.t.Helper()
	b.await("$(%q)", selector)
	return evaluate[[2]float64](b, `const r = $(%q).getBoundingClientRect(); [r.x + r.width * %v, r.y + r.height / 2]`, selector, across)
}

// click presses the mouse a share of the way across an element.
func (b *tab) click(selector string, across float64) {
	b.t.Helper()
	at := b.pointIn(selector, across)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (b *tab) pause() {
	b.t.Helper()
	if evaluate[bool](b, `$("#play").ariaPressed === "true"`) {
		b.click("#play", 0.5)
	}
}

// seek clicks the timeline or a clip's scrubber, and waits for the picture of that moment.
func (b *tab) seek(share float64) {
	b.t.Helper()
	if evaluate[bool](b, `$("#scrubber").checkVisibility()`) {
		b.click("#scrubber", share)
	} else {
		b.click("#timeline", share)
	}
	b.await(`$("#scene").dataset.time === $("#timeline").ariaValueNow`)
}

func writeFile(t testing.TB, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	return fixtures.Must(path, os.WriteFile(path, content, 0o600))
}

func (b *tab) reload() { b.do(chromedp.Navigate(b.url)) }
