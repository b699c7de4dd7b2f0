// Package sitehandler serves the built site from memory.
package sitehandler

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
)

// The system's table is not asked: on Windows it can call scripts plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".gzip": "application/gzip",
}

// The page carries its own Content-Security-Policy, for hosts that send none. These are what only a header can say.
var securityHeaders = map[string]string{
	"Content-Security-Policy":      "frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Permissions-Policy":           "camera=(), geolocation=(), microphone=()",
	"Referrer-Policy":              "no-referrer",
	"X-Content-Type-Options":       "nosniff",
	"X-Frame-Options":              "DENY",
}

// New answers requests for the files of a site, and refuses all else.
func New(site fs.FS) (http.Handler, error) {
	routes := http.NewServeMux()
	err := fs.WalkDir(site, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || contentTypes[path.Ext(name)] == "" {
			return err
		}
		content, err := fs.ReadFile(site, name)
		handler := fileHandler(name, content)
		routes.Handle("/"+name, handler)
		if name == "index.html" {
			routes.Handle("/{$}", handler)
		}
		return err
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range securityHeaders {
			w.Header().Set(name, value)
		}
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			w.Header().Set("Connection", "close")
			http.Error(w, "Brickshark accepts no uploads.", http.StatusMethodNotAllowed)
			return
		}
		routes.ServeHTTP(w, r)
	}), err
}

func fileHandler(name string, content []byte) http.HandlerFunc {
	// The tag is weak because the compressed forms share it.
	tag, caching := fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(content)), "no-cache"
	if strings.HasPrefix(name, "assets/") {
		caching = "public, max-age=31536000, immutable" // its name holds a hash of it
	}
	var compressed []byte
	if path.Ext(name) != ".gzip" {
		compressed = compress(content)
	}
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Vary", "Accept-Encoding")
		w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
		w.Header().Set("Cache-Control", caching)
		w.Header().Set("ETag", tag)
		if name == "service-worker.js" { // the page's own policy does not reach it
			w.Header().Set("Content-Security-Policy", "default-src 'none'; connect-src 'self'")
		}
		body := content
		if compressed != nil && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			w.Header().Set("Content-Encoding", "gzip")
			body = compressed
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
	}
}

func compress(content []byte) []byte {
	var compressed bytes.Buffer // writing to it cannot fail
	writer := gzip.NewWriter(&compressed)
	_, _ = writer.Write(content)
	_ = writer.Close()
	return compressed.Bytes()
}
