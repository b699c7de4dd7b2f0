package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

// must runs a command that has to work, and returns what it printed.
func must(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, err := run(args...)
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", args, err, stdout, stderr)
	}
	return stdout
}

func TestAnonymiseSaysWhatItCut(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out.bundle")
	for want, args := range map[string][]string{
		"\n0 packet(s) cut":                       {"anonymise", twoPlayers, out, "--cdserver", database},
		"would be whole with the game's database": {"anonymise", twoPlayers, out},
		`"ids": 2`: {"export", twoPlayers, out, "--anonymise", "--json"},
	} {
		if got := must(t, args...); !strings.Contains(got, want) {
			t.Errorf("%v printed %s", args, got)
		}
		if bundletest.NewHaystack(fixtures.Must(os.ReadFile(out))).Text("Bexley") > 0 {
			t.Errorf("%v left a name", args)
		}
		must(t, "check", out, "--cdserver", database)
	}
}

func TestExportAPart(t *testing.T) {
	var first []byte
	for _, times := range [][2]string{{"60", "90"}, {"1:00", "0:01:30.0"}, {"1M", " 1m30s"}} {
		out := filepath.Join(t.TempDir(), "out.bundle")
		must(t, "export", twoPlayers, out, "--from", times[0], "--to", times[1], "--character", "bexley", "--cdserver", database)
		written := fixtures.Must(os.ReadFile(out))
		if first != nil && !bytes.Equal(written, first) {
			t.Errorf("%q gives another part", times)
		}
		first = written
		if worlds := must(t, "worlds", out); !strings.Contains(worlds, "Bexley") || strings.Contains(worlds, "OrrinVale") {
			t.Errorf("the part has %s", worlds)
		}
		if report := must(t, "check", out, "--cdserver", database); !strings.Contains(report, "0 error(s), 0 note(s)") {
			t.Error(report)
		}
	}
	records := bundletest.Records(first)
	if span := records[len(records)-1].Time - records[0].Time; span < 25e6 || span > 31e6 {
		t.Errorf("the part lasts %d µs", span)
	}
}

func TestAFailedExportHarmsNothing(t *testing.T) {
	original := fixtures.Read("two-players.bundle")
	in, out := write(t, "in.bundle", original), write(t, "out.bundle", []byte("kept"))
	for want, args := range map[string][]string{
		"never overwritten":       {"anonymise", in, filepath.Dir(in) + "/./in.bundle"},
		`has: "OrrinVale" (1152`:  {"export", in, out, "--character", "Nobody"},
		"after the capture's end": {"export", in, out, "--from", "1:00:00"},
		"--from is after --to":    {"export", in, out, "--from", "9", "--to", "8"},
		"needs a name":            {"export", in, out, "--character", ""},
		"goes with --anonymise":   {"export", in, out, "--keep-commands"},
		"needs a file's name":     {"export", in, "-", "--anonymize"},
		"two outputs":             {"diff", in, in, "--junit", out, "--write-accepted", out},
		"such as 90":              {"export", in, out, "--from", "1,5"},
	} {
		if _, _, err := run(args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", args, err)
		}
	}
	left := fixtures.Must(os.ReadDir(filepath.Dir(out)))
	if !bytes.Equal(fixtures.Must(os.ReadFile(in)), original) || string(fixtures.Must(os.ReadFile(out))) != "kept" || len(left) != 1 {
		t.Errorf("a file was harmed, or one was left: %v", left)
	}
}

func TestABundleWithoutRecordsIsAnonymisedToo(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out.bundle")
	must(t, "anonymise", write(t, "in.bundle", bundletest.File(map[string]any{"scenario": "Bexley"}, nil)), out)
	if info := must(t, "info", out); strings.Contains(info, "Bexley") || !strings.Contains(info, `"anonymised": true`) {
		t.Error(info)
	}
}
