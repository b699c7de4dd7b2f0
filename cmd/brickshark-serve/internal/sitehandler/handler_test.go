package sitehandler

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"brickshark/decode/fixtures"
)

func request(method, path string, headers ...string) *httptest.ResponseRecorder {
	handler := fixtures.Must(New(fstest.MapFS{
		".keep":             {},
		"index.html":        {Data: []byte("<!doctype html>")},
		"service-worker.js": {},
		"assets/main.js":    {Data: make([]byte, 100_000)},
	}))
	r, w := httptest.NewRequest(method, path, strings.NewReader("")), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	handler.ServeHTTP(w, r)
	return w
}

func TestAssetsAreTypedCompressedAndCached(t *testing.T) {
	w := request(http.MethodGet, "/assets/main.js", "Accept-Encoding", "gzip")
	if h := w.Header(); h.Get("Content-Type") != "text/javascript; charset=utf-8" || h.Get("Content-Encoding") != "gzip" ||
		!strings.Contains(h.Get("Cache-Control"), "immutable") || w.Body.Len() > 1000 {
		t.Errorf("%d bytes with %v", w.Body.Len(), h)
	}
	if plain := request(http.MethodGet, "/assets/main.js"); plain.Body.Len() != 100_000 || plain.Header().Get("Content-Encoding") != "" {
		t.Errorf("a client that takes no gzip gets %d bytes with %v", plain.Body.Len(), plain.Header())
	}
}

func TestThePageIsRevalidated(t *testing.T) {
	h := request(http.MethodGet, "/").Header()
	if h.Get("Cache-Control") != "no-cache" || h.Get("X-Content-Type-Options") != "nosniff" {
		t.Errorf("got %v", h)
	}
	if code := request(http.MethodGet, "/", "If-None-Match", h.Get("ETag")).Code; code != http.StatusNotModified {
		t.Errorf("asking again gives %d", code)
	}
}

func TestTheServiceWorkerIsRevalidatedAndHasAPolicyOfItsOwn(t *testing.T) {
	h := request(http.MethodGet, "/service-worker.js").Header()
	if h.Get("Cache-Control") != "no-cache" || !strings.Contains(h.Get("Content-Security-Policy"), "connect-src 'self'") {
		t.Errorf("got %v", h)
	}
}

func TestNothingElseIsServedOrAccepted(t *testing.T) {
	for _, c := range []struct {
		method, path string
		want         int
	}{{"POST", "/", 405}, {"PUT", "/assets/main.js", 405}, {"GET", "/assets/", 404}, {"GET", "/.keep", 404}} {
		if got := request(c.method, c.path).Code; got != c.want {
			t.Errorf("%s %s gives %d, want %d", c.method, c.path, got, c.want)
		}
	}
}
