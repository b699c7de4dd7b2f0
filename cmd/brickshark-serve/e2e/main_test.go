// Package e2e tests the built page in Chromium. Tests that ask for the same flags share a browser, in which each has a
// profile of its own.
package e2e

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

var (
	softwareGL = []string{"use-angle=swiftshader", "enable-unsafe-swiftshader"}
	noWebGL    = []string{"disable-gpu", "disable-software-rasterizer"}
)

var commonFlags = []string{
	"explicitly-allowed-ports=1", "disable-component-update", "disable-quic",
	// Otherwise the browser itself asks its maker about every page with an input field, and draws an address bar.
	"disable-features=AutofillServerCommunication,Translate,SpareRendererForSitePerProcess," +
		"InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton,WebUIToolbar",
}

// These save processor time in tests. Benchmarks go without them, to measure what users get.
var savingFlags = []string{
	"disable-gpu-compositing", "disable-gpu-rasterization", "disable-site-isolation-trials",
	"js-flags=--wasm-tiering-budget=300000000", // most tests end before optimising the engine would pay
}

var browsers = struct {
	sync.Mutex
	byFlags map[string]context.Context
	stops   []context.CancelFunc
}{byFlags: map[string]context.Context{}}

func TestMain(m *testing.M) {
	m.Run()
	for _, stop := range browsers.stops {
		stop()
	}
}

// browserWith returns the browser that runs with these flags, and starts it if none does.
func browserWith(t testing.TB, flags []string) context.Context {
	browsers.Lock()
	defer browsers.Unlock()
	if _, isTest := t.(*testing.T); isTest {
		flags = slices.Concat(savingFlags, flags)
	}
	key := strings.Join(flags, " ")
	if running := browsers.byFlags[key]; running != nil && running.Err() == nil {
		return running
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)))
	for _, flag := range slices.Concat(commonFlags, flags) {
		if name, value, hasValue := strings.Cut(flag, "="); hasValue {
			options = append(options, chromedp.Flag(name, value))
		} else {
			options = append(options, chromedp.Flag(name, true))
		}
	}
	ctx, stopProcess := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(ctx)
	browsers.stops = append(browsers.stops, stop, stopProcess)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	browsers.byFlags[key] = ctx
	return ctx
}

func findBrowser(t testing.TB) string {
	for _, name := range []string{
		os.Getenv("BRICKSHARK_BROWSER"), "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "/Applications/Chromium.app/Contents/MacOS/Chromium",
		`C:\Program Files\Google\Chrome\Application\chrome.exe`,
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	skipUnlessRequired(t, "no Chrome or Chromium was found; install one, or name it in BRICKSHARK_BROWSER")
	return ""
}
