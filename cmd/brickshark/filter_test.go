package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

func TestDecodeWithAFilter(t *testing.T) {
	out, _, err := run("decode", twoPlayers, "--json", "--limit", "2", "--filter", `fields contains "HELLO there" and not toServer`)
	if err != nil || strings.Count(out, "\n") != 2 || strings.Count(out, `"toServer":false`) != 2 || !strings.Contains(out, "hello there") {
		t.Errorf("%v: %s", err, out)
	}
	if _, warned, _ := run("decode", twoPlayers, "--filter", "t < 2"); !strings.Contains(warned, "did you mean 2s?") {
		t.Errorf("the warning is %q", warned)
	}
	if _, _, err = run("decode", "no such file", "--filter", "cut or zoen == 1"); err == nil || !strings.HasSuffix(err.Error(), "zone?\ncut or zoen == 1\n       ^^^^") {
		t.Errorf("the error is %v", err)
	}
}

func TestExportWithAFilterKeepsWhatTheMatchesNeed(t *testing.T) {
	const hurt = "serialize and fields.health < 2"
	path := filepath.Join(t.TempDir(), "part.bundle")
	if _, _, err := run("export", twoPlayers, path, "--filter", "zone == 1"); err == nil {
		t.Error("a filter without matches is not refused")
	} else if _, err := os.Stat(path); err == nil {
		t.Error("a file was written")
	}
	if _, _, err := run("export", twoPlayers, path, "--cdserver", database, "--filter", hurt); err != nil {
		t.Fatal(err)
	}
	count := func(file, filter string) int {
		out, _, _ := run("decode", file, "--json", "--cdserver", database, "--filter", filter)
		return strings.Count(out, "\n")
	}
	if want := count(twoPlayers, hurt); want == 0 || count(path, hurt+" and status == exact") != want || count(path, "") > count(twoPlayers, "")/10 {
		t.Errorf("%d matches became %d, among %d records", want, count(path, hurt), count(path, ""))
	}
}

func TestEveryCommandHintsAtAMisspeltValue(t *testing.T) {
	const slip = "fields.responseCode == SUCESS"
	out := filepath.Join(t.TempDir(), "out")
	for _, args := range [][]string{
		{"decode", twoPlayers, "--filter", slip}, {"decode", twoPlayers, "--json", "--filter", slip}, {"stats", twoPlayers, "--filter", slip},
		{"table", twoPlayers, out + ".csv", "--filter", slip}, {"export", twoPlayers, out + ".bundle", "--filter", slip}, {"search", slip, twoPlayers},
	} {
		if _, warned, _ := run(args...); strings.Count(warned, "did you mean SUCCESS?") != 1 {
			t.Errorf("%v warns %q", args, warned)
		}
	}
}

func TestComparingTwoLoginsSaysThatASecretDiffers(t *testing.T) {
	logins := fixtures.Path("first-login.bundle")
	for _, flags := range [][]string{nil, {"--json"}} {
		out, _, err := run(append([]string{"packet", logins + ":2", logins + ":6"}, flags...)...)
		if err == nil || !strings.Contains(out, "password") || strings.Contains(out, "plum") {
			t.Errorf("%v: %s", err, out)
		}
	}
}
