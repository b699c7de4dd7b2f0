package replaycmd

import (
	"os"
	"path/filepath"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
)

func TestAReplayThatStopsLeavesTheAcceptedDifferences(t *testing.T) {
	c := checkFlags{writeAccept: filepath.Join(t.TempDir(), "accepted.txt")}
	fixtures.Must(0, os.WriteFile(c.writeAccept, []byte("kept"), 0o600))
	c.addComparison("a.bundle", &diff.Result{}, "the server did not start")
	if err := c.finish(); err == nil || string(fixtures.Must(os.ReadFile(c.writeAccept))) != "kept" {
		t.Error(err)
	}
}
