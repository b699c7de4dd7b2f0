package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"brickshark/bundle"
	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/load"
)

var allExact = regexp.MustCompile(`(\d+) packets, (\d+) exact, (\d+) re-encoded; 0 error`)

const realDatabaseName = "real-game/real-client/res/CDServer.sqlite"

func eachRealRecording(t *testing.T, test func(t *testing.T, path string)) {
	recordings := fixtures.Must(filepath.Glob(fixtures.Outside(t, "real-game/recordings/*.bundle")))
	if len(recordings) == 0 {
		t.Fatal("there are no recordings")
	}
	for _, path := range recordings {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path) })
	}
}

// exactPackets demands that check finds every packet exact, and returns their number.
func exactPackets(t *testing.T, path string, flags []string) string {
	t.Helper()
	stdout, _, err := run(append([]string{"check", path}, flags...)...)
	counts := allExact.FindStringSubmatch(stdout)
	if err != nil || counts == nil || counts[2] != counts[1] || counts[3] != counts[1] {
		t.Fatalf("%s: %v\n%s", path, err, stdout)
	}
	return counts[1]
}

func readAndAnonymiseWhole(t *testing.T, path string, flags ...string) {
	t.Helper()
	before, anonymous := exactPackets(t, path, flags), filepath.Join(t.TempDir(), "anonymous.bundle")
	if _, _, err := run(append([]string{"anonymise", path, anonymous}, flags...)...); err != nil {
		t.Fatal(err)
	}
	for i, record := range bundletest.Records(fixtures.Must(os.ReadFile(anonymous))) {
		if record.Flags&bundle.Cut != 0 {
			t.Errorf("record %d was cut", i)
		}
	}
	if after := exactPackets(t, anonymous, flags); after != before {
		t.Errorf("%s packets became %s", before, after)
	}
}

func TestRecordingsOnTheRealDatabaseReadAndAnonymiseWhole(t *testing.T) {
	eachRealRecording(t, func(t *testing.T, path string) {
		readAndAnonymiseWhole(t, path, "--cdserver", fixtures.Outside(t, realDatabaseName))
	})
}

func TestRecordingsThatCarryTheRealDatabaseAsVersion1(t *testing.T) {
	tables, types := fixtures.Must(load.Path(fixtures.Outside(t, realDatabaseName))), map[int32][]int32{}
	for lot := range tables.Components {
		types[lot] = tables.ComponentTypes(lot)
	}
	metadata := bundle.Metadata{gamedata.MetadataKey: map[string]any{"version": 1, "components": types}}
	eachRealRecording(t, func(t *testing.T, path string) {
		records := bundletest.Records(fixtures.Must(os.ReadFile(path)))
		readAndAnonymiseWhole(t, write(t, "carrying.bundle", bundletest.File(metadata, records)))
	})
}
