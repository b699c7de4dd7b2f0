package e2e

import (
	"io/fs"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"brickshark/cmd/brickshark-serve/internal/sitehandler"
	"brickshark/decode/fixtures"
)

type countingWriter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (w countingWriter) Write(data []byte) (int, error) {
	w.sent.Add(int64(len(data)))
	return w.ResponseWriter.Write(data)
}

// What the service worker fetches for its cache counts too.
func TestAFirstVisitIsSmall(t *testing.T) {
	t.Parallel()
	const most = 5_000_000
	files := releaseOf(t, "1")
	for _, file := range files {
		file.ModTime = time.Now()
	}
	engine := fixtures.Must(fs.Stat(files, "assets/engine-1111111111.gzip")).Size()
	for name, host := range map[string]http.Handler{
		"brickshark-serve": fixtures.Must(sitehandler.New(files)), "a host that compresses nothing": http.FileServerFS(files),
	} {
		t.Run(name, func(t *testing.T) {
			var sent atomic.Int64
			b := openTab(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				host.ServeHTTP(countingWriter{w, &sent}, r)
			}), "/", noWebGL...)
			b.drop("ready", twoPlayers)
			b.awaitOffline()
			t.Logf("%d bytes were sent", sent.Load())
			if sent.Load() > most || sent.Load() < engine {
				t.Errorf("want between the engine's %d and %d", engine, most)
			}
		})
	}
}
