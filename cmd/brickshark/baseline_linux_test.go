package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

func TestReplayMakesABaselineAndUsesIt(t *testing.T) {
	server := standInServer(t, fmt.Sprintf(`FAKE_SERVER_OF=%q exec %q "$@"`, firstLogin, fixtures.Must(os.Executable())))
	with := func(more ...string) []string {
		return slices.Concat(server, []string{firstLogin, "--cdserver", database, "--sandbox-root", t.TempDir()}, more)
	}
	folder := filepath.Join(t.TempDir(), "baseline")
	must(t, with("--make-baseline", folder, "--runs", "2")...)
	if printed := must(t, with("--baseline", folder, "--fail-on-diff")...); !strings.Contains(printed, "The baseline has 2 run(s)") {
		t.Error(printed)
	}
	fixtures.Must(0, os.WriteFile(filepath.Join(folder, "first-login-3.bundle"), nil, 0o600))
	for want, args := range map[string][]string{
		"would become part of the baseline": {"--baseline", folder, "--save", filepath.Join(folder, "today.bundle")},
		"of an earlier baseline":            {"--make-baseline", folder, "--runs", "2"},
		"--runs needs --make-baseline":      {"--runs", "2"},
		"another capture":                   {"--baseline", twoPlayers},
	} {
		if _, stderr, err := run(with(args...)...); err == nil || !strings.Contains(stderr+err.Error(), want) {
			t.Errorf("%v: %v\n%s", args, err, stderr)
		}
	}
}
