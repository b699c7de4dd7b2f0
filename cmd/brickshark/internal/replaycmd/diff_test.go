package replaycmd

import (
	"os"
	"path/filepath"
	"testing"

	"brickshark/decode/fixtures"
	"brickshark/viewer/diff"
)

func TestAReplayThatStopsLeavesTheAcceptedDifferences(t *testing.T) {
	v := verdict{writeAccept: filepath.Join(t.TempDir(), "accepted.txt")}
	fixtures.Must(0, os.WriteFile(v.writeAccept, []byte("kept"), 0o600))
	v.judge("a.bundle", &diff.Result{}, "the server did not start")
	if err := v.finish(); err == nil || string(fixtures.Must(os.ReadFile(v.writeAccept))) != "kept" {
		t.Error(err)
	}
}
