package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"brickshark/bundle/bundletest"
	"brickshark/decode/fixtures"
)

func TestEventsAndTheirReport(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.txt")
	out, _, err := run("events", twoPlayers, "--search", "Whisper", "--json", "--report", path)
	if err != nil || strings.Count(out, `"kind": "whisper"`) != 2 || strings.Count(out, `"kind"`) != 2 {
		t.Fatal(out, err)
	}
	report, at := string(fixtures.Must(os.ReadFile(path))), time.UnixMicro(bundletest.Run("two-players")[224].Time).UTC()
	for _, want := range []string{
		fmt.Sprintf("SHA-256:  %x\n", sha256.Sum256(fixtures.Read("two-players.bundle"))),
		at.Format("\n2006-01-02 15:04:05.000") + "  0:00:22.097      224  whisper   Bexley whispered to OrrinVale",
	} {
		if !strings.Contains(report, want) {
			t.Errorf("%q is not in\n%s", want, report)
		}
	}
	own := write(t, "own.bundle", fixtures.Read("first-login.bundle"))
	if _, _, err := run("events", own, "--report", own); err == nil {
		t.Error("the report took the bundle's place")
	}
}

func TestAReportOfJustChatHasTheRefusedLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.txt")
	_, _, err := run("events", fixtures.Path("first-login.bundle"), "--search", "chat or whisper", "--report", path)
	report := string(fixtures.Must(os.ReadFile(path)))
	for _, want := range []string{"Events:   2\n", "said “hello there”\n", "tried to say “xyzzy zorkmid” (refused by the chat filter"} {
		if !strings.Contains(report, want) || err != nil {
			t.Errorf("%v: %q is not in\n%s", err, want, report)
		}
	}
}

func TestACompressedFileIsReportedAsItIsOnDisk(t *testing.T) {
	packed, path := gzipped(fixtures.Read("first-login.bundle")), filepath.Join(t.TempDir(), "report.txt")
	cut := packed[:len(packed)-8] // every record is whole
	file := write(t, "t.gz", cut)
	_, _, err := run("events", file, "--report", path)
	want := fmt.Sprintf("File:     t.gz\nSHA-256:  %x\n", sha256.Sum256(cut))
	if report := string(fixtures.Must(os.ReadFile(path))); err != nil || !strings.Contains(report, want) || !strings.Contains(report, "Caution:  The compressed file is cut short") {
		t.Errorf("%v\n%s", err, report)
	}
	if out, _, err := run("check", file, "--json"); err != nil || !strings.Contains(out, `"rule": "compression"`) {
		t.Errorf("%v\n%s", err, out)
	}
	packed[len(packed)-6]++
	if out, _, err := run("check", write(t, "sum.gz", packed)); err == nil || !strings.Contains(out, "119 error compression") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestRulesOnTheCommandLine(t *testing.T) {
	records := bundletest.Run("first-login")
	path := write(t, "twice.bundle", bundletest.File(nil, slices.Insert(records, 19, records[18])))
	for want, args := range map[string][]string{
		"     19 error greeted-twice    VERSION_CONFIRM from the client in state Greeted: the handshake has been made.\n20 packets": {"check", "--strict"},
		`"state": "Greeted"`: {"check", "--json"},
		"note  no-close":     {"check", "--all"},
		"0. tamsin_q, auth. The login was refused: wrong password.\n": {"connections"},
		`"remark": "wrong password"`:                                  {"connections", "--json"},
	} {
		if out, _, err := run(append(args, path)...); !strings.Contains(out, want) || (err != nil) != (args[0] == "check") {
			t.Errorf("%v: %v\n%s", args, err, out)
		}
	}
}
