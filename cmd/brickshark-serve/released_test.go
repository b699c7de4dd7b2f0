package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"brickshark/decode/fixtures"
	"brickshark/static"
)

// serveInBackground runs the command until the test ends, and returns the address that it prints.
func serveInBackground(t *testing.T) string {
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(stop)
	printed, out := io.Pipe()
	command := rootCommand()
	command.SetArgs([]string{"--addr", "127.0.0.1:0"})
	command.SetOut(out)
	go func() { out.CloseWithError(command.ExecuteContext(ctx)) }()
	return regexp.MustCompile(`http://\S+/`).FindString(fixtures.Must(bufio.NewReader(printed).ReadString('\n')))
}

func TestReleasedFlagsAndRoutesAreStillThere(t *testing.T) {
	command := rootCommand()
	command.SetArgs([]string{"-v"})
	command.SetOut(io.Discard)
	if err := command.Execute(); err != nil || command.Flag("version") == nil || command.Flag("addr").DefValue != "127.0.0.1:8080" {
		t.Errorf("%v\n%s", err, command.Flags().FlagUsages())
	}

	if _, built := static.Site(); !built {
		t.Skip("the site is not built; use `make test`")
	}
	site := serveInBackground(t)
	for _, c := range []struct {
		method, path string
		status       int
		contentType  string
	}{
		{"GET", "", 200, "text/html"}, {"HEAD", "", 200, "text/html"}, {"GET", "?open=a.bundle", 200, "text/html"},
		{"GET", "index.html", 200, "text/html"}, {"GET", "service-worker.js", 200, "text/javascript"},
		{"GET", "a.bundle", 404, "text/plain"}, {"POST", "", 405, "text/plain"},
	} {
		response := fixtures.Must(http.DefaultClient.Do(fixtures.Must(http.NewRequest(c.method, site+c.path, nil))))
		response.Body.Close()
		if response.StatusCode != c.status || !strings.HasPrefix(response.Header.Get("Content-Type"), c.contentType) {
			t.Errorf("%s /%s gives %s with %v", c.method, c.path, response.Status, response.Header)
		}
	}
}
