package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/decode/fixtures"
)

func TestDiffHoldsARunToItsBaseline(t *testing.T) {
	saved := func(name string) string { return fixtures.Path("replays/" + name + ".bundle.gz") }
	folder, noFight := t.TempDir(), saved("unchanged-no-fight")
	for name, from := range map[string]string{"1.BUNDLE.GZ": saved("baseline/two-players-1"), "2.bundle": saved("unchanged"), "other.bundle": fixtures.Path("lossy.bundle")} {
		fixtures.Must(0, os.WriteFile(filepath.Join(folder, name), fixtures.Must(os.ReadFile(from)), 0o600))
	}
	second := filepath.Join(folder, "2.bundle")
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{noFight}, cli.ExitDiffers, "missing GAME_MSG ECHO_START_SKILL"},
		{[]string{noFight, "--baseline", folder, "--baseline", second}, 0, "The baseline has 2 run(s)"},
		{[]string{saved("missions-lost"), "--baseline", folder}, cli.ExitDiffers, "state saved missions"},
		{[]string{second, "--baseline", second}, 1, "cannot vouch for itself"},
		{[]string{noFight, "--baseline", fixtures.Path("lossy.bundle")}, 1, "a run of another capture"},
		{[]string{noFight, "--baseline", saved("crash")}, 1, "stopped early"},
		{[]string{noFight, "--baseline", t.TempDir()}, 1, "it has no .bundle file"},
		{[]string{noFight, "--baseline", folder, "--junit", second, "--force"}, 1, "2.bundle"},
	} {
		stdout, stderr, err := run(append([]string{"diff", "--cdserver", database, "--fail-on-diff", twoPlayers}, c.args...)...)
		status := 0
		if err != nil {
			status, stderr = cli.ExitStatus(err), stderr+err.Error()
		}
		if status != c.status || !strings.Contains(stdout+stderr, c.want) {
			t.Errorf("%v: status %d\n%s%s", c.args, status, stdout, stderr)
		}
	}
}
