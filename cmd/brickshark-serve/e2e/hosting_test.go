package e2e

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"io/fs"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"brickshark/decode/fixtures"
)

const hostedAt = "/tools/shark/"

// plainHost serves files under a path, with no policy and no word on caching. Without files it is unreachable.
type plainHost struct {
	mutex sync.Mutex
	files fstest.MapFS
}

func (h *plainHost) publish(files fstest.MapFS) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.files = files
}

func (h *plainHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mutex.Lock()
	files := h.files
	h.mutex.Unlock()
	if files == nil {
		panic(http.ErrAbortHandler)
	}
	http.StripPrefix(hostedAt, http.FileServerFS(files)).ServeHTTP(w, r)
}

// releaseOf is the built site as another release: its name and the hashes in all file names are the digit repeated.
func releaseOf(t *testing.T, digit string) fstest.MapFS {
	site, files := builtSite(t), fstest.MapFS{}
	name := regexp.MustCompile(`data-release="(\w+)"`).FindSubmatch(fixtures.Must(fs.ReadFile(site, "index.html")))[1]
	pairs := []string{string(name), strings.Repeat(digit, len(name))}
	assets := fixtures.Must(fs.Glob(site, "assets/*"))
	for _, asset := range assets {
		pairs = append(pairs, asset, regexp.MustCompile(`-\w+\.`).ReplaceAllString(asset, "-"+strings.Repeat(digit, 10)+"."))
	}
	renamed := strings.NewReplacer(pairs...)
	for _, path := range append(assets, "index.html", "service-worker.js") {
		content := fixtures.Must(fs.ReadFile(site, path))
		if strings.HasSuffix(path, ".js") || strings.HasSuffix(path, ".html") {
			built := integrityOf(content)
			content = []byte(renamed.Replace(string(content)))
			pairs = append(pairs, built, integrityOf(content))
			renamed = strings.NewReplacer(pairs...)
		}
		files[renamed.Replace(path)] = &fstest.MapFile{Data: content}
	}
	return files
}

func integrityOf(content []byte) string {
	hash := sha256.Sum256(content)
	return base64.StdEncoding.EncodeToString(hash[:])
}

// eventually awaits a condition that itself has to await.
func (b *tab) eventually(condition string, values ...any) {
	b.t.Helper()
	evaluate[bool](b, `window.met = false; (async () => {
		while (!(`+condition+`)) await new Promise((resume) => setTimeout(resume, 50));
		window.met = true })(); true`, values...)
	b.await("window.met /* "+condition+" */", values...)
}

func (b *tab) awaitOffline() { b.await(`navigator.serviceWorker.controller?.state === "activated"`) }

const cachedFiles = `(await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()))).flat().map((r) => r.url)`

func (b *tab) cached() []string { return evaluate[[]string](b, `(async () => `+cachedFiles+`)()`) }

func (b *tab) visit(address string) {
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

func TestOneVisitIsEnoughToWorkOffline(t *testing.T) {
	t.Parallel()
	release := releaseOf(t, "1")
	release["two.bundle"] = &fstest.MapFile{Data: fixtures.Read("two-players.bundle")}
	host := &plainHost{files: release}
	b := openTab(t, host, hostedAt, noWebGL...)
	b.awaitOffline()
	b.visit(b.url + "?open=two.bundle")
	b.awaitText("#row-count", "4,256")
	if cached := b.cached(); len(cached) != 6 || regexp.MustCompile("importer|bundle").MatchString(strings.Join(cached, " ")) {
		t.Errorf("the cache holds %v", cached)
	}

	host.publish(nil)
	b.visit(b.url)
	b.drop("ready", twoPlayers)
	b.drop("error", database)
	b.awaitText("#messages", "go online once")

	host.publish(release)
	b.drop("ready", database, fixtures.Path("locale.xml"))
	b.eventually(cachedImporters + ` === "legodata,legosqlite"`)
	host.publish(nil)
	b.visit(b.url + "index.html")
	b.drop("ready", twoPlayers, fixtures.Path("cdclient.fdb"))
	b.awaitText("#side .game-data", "cdclient.fdb")

	// The policy binds a page that came from the cache. Were it not to, only our proxy would get this.
	evaluate[bool](b, `fetch("http://127.0.0.2:1/leak").then(() => true, () => true)`)
	b.assertOnlyTheSiteWasAsked()
}

func (b *tab) assertOnlyTheSiteWasAsked() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if i := slices.IndexFunc(b.requests, func(r *http.Request) bool { return r.Host != siteHost }); i >= 0 {
		b.t.Errorf("the page asked for %s", b.requests[i].URL)
	}
}

func TestANewReleaseIsTakenWholeAndAnOpenTabGoesOn(t *testing.T) {
	t.Parallel()
	host := &plainHost{files: releaseOf(t, "1")}
	b := openTab(t, host, hostedAt, noWebGL...)
	b.awaitOffline()
	b.drop("ready", twoPlayers, database, fixtures.Path("locale.xml"))
	b.eventually(cachedImporters + ` === "legodata,legosqlite"`)

	damaged := releaseOf(t, "2")
	damaged["assets/engine-2222222222.gzip"] = &fstest.MapFile{Data: []byte("<html>Sign in")}
	host.publish(damaged)
	if state := evaluate[string](b, `navigator.serviceWorker.ready.then((r) => r.update()).then(({ installing: worker }) =>
		new Promise((resolve) => { worker.onstatechange = () => resolve(worker.state) }))`); state != "redundant" {
		t.Fatalf("a damaged release is %s", state)
	}

	host.publish(releaseOf(t, "3"))
	evaluate[bool](b, `document.dispatchEvent(new Event("visibilitychange"))`)
	b.awaitText("#messages", "A new release")
	b.awaitOffline()
	b.drop("ready", fixtures.Path("cdclient.fdb")) // by the old importer, which the host no longer has
	b.awaitText("#side .game-data", "cdclient.fdb")

	host.publish(nil)
	b.do(chromedp.Reload())
	b.await(`document.documentElement.dataset.release.startsWith("3333")`)
	b.drop("ready", twoPlayers, database)
	b.eventually(`(await caches.keys()).length === 1`)
	if cached := strings.Join(b.cached(), " "); strings.Count(cached, "-3333333333.") != 7 {
		t.Errorf("the cache holds %s", cached)
	}
}

func TestHostedFilesOpenByLink(t *testing.T) {
	t.Parallel()
	files := releaseOf(t, "1")
	files["runs/bug 7.bundle"] = &fstest.MapFile{Data: fixtures.Read("two-players.bundle")}
	files["CDServer.sqlite"] = &fstest.MapFile{Data: fixtures.Read("CDServer.sqlite")}
	files["login.bundle"] = &fstest.MapFile{Data: []byte("\ufeff\n<!DOCTYPE html><title>Sign in</title>")}
	routes := http.NewServeMux()
	routes.Handle("/", &plainHost{files: files})
	routes.Handle("/away.bundle", http.RedirectHandler("http://127.0.0.2:1/a.bundle", http.StatusFound))
	routes.HandleFunc("/huge.bundle", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "5000000000")
		_, _ = w.Write(bytes.Repeat([]byte{1}, 100_000))
	})
	b := openTab(t, routes, hostedAt, noWebGL...)
	for path, want := range map[string]string{
		"missing.bundle":              "no such file",
		"login.bundle":                "a web page in its place",
		"/away.bundle":                "redirects to another site",
		"/huge.bundle":                "over 1 GiB",
		"//127.0.0.2:1/a.bundle":      "Only files on",
		"data:,DLUBNDL1":              "Only files on",
		"<img src=x onerror=alert()>": "<img src=x onerror=alert()>: The host has no such file",
	} {
		b.visit(b.url + "?open=" + url.QueryEscape(path))
		b.awaitText("#messages", want)
	}
	b.assertOnlyTheSiteWasAsked()

	b.visit(b.url + "?open=runs/bug%207.bundle&open=CDServer.sqlite&other=1")
	b.awaitText("#file-name", "bug 7.bundle")
	b.awaitText("#side .game-data", "CDServer.sqlite")
	b.await(`document.body.dataset.state === "ready" && location.search.includes("open=runs")`)
	b.drop("ready", twoPlayers)
	b.await(`location.search === "?other=1"`)
}

// The dashboard frames the page and drives it, which it can because both are on the one test host.
const dashboardPage = `<!doctype html><iframe src="` + hostedAt + `" width="1200" height="680"></iframe><script>
const frame = document.querySelector("iframe"), heard = [];
addEventListener("message", (event) => heard.push(JSON.stringify(event.data)));
const inner = (selector) => frame.contentDocument.querySelector(selector);
async function offer(name, brickshark = 1) {
  const files = [new File([await (await fetch("/two.bundle")).blob()], name)];
  frame.contentWindow.postMessage({ brickshark, type: "open", files }, "*");
  return true;
}
</script>`

func openDashboard(t *testing.T) *tab {
	routes := http.NewServeMux()
	routes.Handle("/", &plainHost{files: releaseOf(t, "1")})
	routes.HandleFunc("/two.bundle", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, twoPlayers) })
	routes.HandleFunc("/dashboard", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(dashboardPage)) })
	return openTab(t, routes, "/dashboard", noWebGL...)
}

func (b *tab) awaitAnswer(want string) {
	b.t.Helper()
	b.await("heard.length")
	if got := evaluate[string](b, "heard.shift()"); got != `{"brickshark":1,"type":"`+want+`"}` {
		b.t.Fatalf("the dashboard heard %s, want %s", got, want)
	}
}

func TestADashboardNeedsTheUsersTrust(t *testing.T) {
	t.Parallel()
	b := openDashboard(t)
	offer := func(name, choice, want string) {
		t.Helper()
		evaluate[bool](b, `offer(%q)`, name)
		if choice != "" {
			b.await(`inner("#trust")?.textContent.includes(%q) && inner("#file-name").textContent !== %[1]q`, name)
			evaluate[bool](b, `inner("#trust .%s").click(); true`, choice)
		}
		b.awaitAnswer(want)
		if want == "accepted" {
			b.await(`inner("#file-name").textContent === %q && inner("body").dataset.state === "ready"`, name)
		}
	}
	b.awaitAnswer("ready")
	evaluate[bool](b, `offer("future.bundle", 2)`)
	b.awaitAnswer("invalid")
	offer(hostileText, "refuse", "refused")
	offer("again.bundle", "", "refused")
	b.await(`inner("body").dataset.state === "empty"`)

	b.visit(b.url)
	b.awaitAnswer("ready")
	offer("once.bundle", "once", "accepted")
	offer("always.bundle", "always", "accepted")
	b.visit(b.url)
	b.awaitAnswer("ready")
	offer("unasked.bundle", "", "accepted")

	evaluate[bool](b, `inner("#show-library").click(); true`)
	b.await(`inner("#library .revoke")`)
	evaluate[bool](b, `inner("#library .revoke").click(); true`)
	b.await(`!inner("#library .revoke")`)
	offer("revoked.bundle", "refuse", "refused")
}

func TestAPageWithoutAnOriginIsNeverTrusted(t *testing.T) {
	t.Parallel()
	b := openDashboard(t)
	b.awaitAnswer("ready")
	evaluate[bool](b, `frame.contentWindow.dispatchEvent(new frame.contentWindow.MessageEvent("message", { source: window, origin: "null",
		data: { brickshark: 1, type: "open", files: [new frame.contentWindow.File(["x"], "a.bundle")] } }))`)
	b.awaitAnswer("refused")
	b.await(`!inner("#trust") && inner("#messages").textContent.includes("without a web address")`)
}
