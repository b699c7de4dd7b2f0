package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

func TestCommandsSayThatTimesAreEstimated(t *testing.T) {
	const label = "Times are estimated"
	zip, out := write(t, "world_traffic.zip", bundletest.TrafficZip(bundletest.Run("first-login")[18:])), t.TempDir()
	imported, anonymous := filepath.Join(out, "_.bundle"), filepath.Join(out, "anonymous.bundle")
	for _, args := range [][]string{
		{"import-live", filepath.Dir(zip), out, "--estimate-times"}, {"anonymise", imported, anonymous},
		{"info", imported}, {"decode", imported, "--json"}, {"events", imported}, {"info", anonymous},
	} {
		if _, stderr, err := run(args...); err != nil || !strings.Contains(stderr, label) {
			t.Errorf("%s: got %q, %v", args, stderr, err)
		}
	}
	if stdout, _, _ := run("info", imported); !strings.Contains(stdout, `"origin": "live-2014"`) {
		t.Error(stdout)
	}
	path := filepath.Join(out, "report.txt")
	must(t, "events", imported, "--report", path)
	if report := string(fixtures.Must(os.ReadFile(path))); !strings.Contains(report, "UTC (estimated)") || !strings.Contains(report, label) {
		t.Error(report)
	}
	for _, args := range [][]string{{"info", zip}, {"positions", zip}, {"import-live", zip, t.TempDir()}} {
		if _, stderr, err := run(args...); err != nil || strings.Contains(stderr, label) || !strings.Contains(stderr, "Times are invented") {
			t.Errorf("%s: got %q, %v", args, stderr, err)
		}
	}
}
