package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

var allExact = regexp.MustCompile(`(\d+) packets, (\d+) exact, (\d+) re-encoded; 0 error`)

func TestRecordingsOnTheRealDatabaseReadAndAnonymiseWhole(t *testing.T) {
	realDatabase := fixtures.Outside(t, "real-game/real-client/res/CDServer.sqlite")
	recordings := fixtures.Must(filepath.Glob(fixtures.Outside(t, "real-game/recordings/*.bundle")))
	if len(recordings) == 0 {
		t.Fatal("there are no recordings")
	}
	exactPackets := func(t *testing.T, path string) string {
		t.Helper()
		stdout, _, err := run("check", path, "--cdserver", realDatabase)
		counts := allExact.FindStringSubmatch(stdout)
		if err != nil || counts == nil || counts[2] != counts[1] || counts[3] != counts[1] {
			t.Fatalf("%s: %v\n%s", path, err, stdout)
		}
		return counts[1]
	}
	for _, recording := range recordings {
		t.Run(filepath.Base(recording), func(t *testing.T) {
			before, anonymous := exactPackets(t, recording), filepath.Join(t.TempDir(), "anonymous.bundle")
			if _, _, err := run("anonymise", recording, anonymous, "--cdserver", realDatabase); err != nil {
				t.Fatal(err)
			}
			for i, record := range bundletest.Records(fixtures.Must(os.ReadFile(anonymous))) {
				if record.Flags&bundle.Cut != 0 {
					t.Errorf("record %d was cut", i)
				}
			}
			if after := exactPackets(t, anonymous); after != before {
				t.Errorf("%s packets became %s", before, after)
			}
		})
	}
}
