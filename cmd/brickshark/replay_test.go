package main

import (
	"encoding/xml"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/fakeserver"
	"brickshark/decode/fixtures"
	"brickshark/viewer/index/indextest"
)

const (
	consentFlag      = "i-know-this-is-not-a-sandbox"
	passwordVariable = "BRICKSHARK_PASSWORD"
)

var firstLogin = fixtures.Path("first-login.bundle")

func readJSON[T any](path string) T { return fixtures.Parse[T](fixtures.Must(os.ReadFile(path))) }

func keysOf(object any) string {
	return strings.Join(slices.Sorted(maps.Keys(object.(map[string]any))), " ")
}

func TestReplayTargetDemandsConsentAndAPassword(t *testing.T) {
	t.Setenv(passwordVariable, "")
	for want, args := range map[string][]string{
		"add --" + consentFlag:    {firstLogin, "--username", "a", "--password", "b"},
		"set " + passwordVariable: {firstLogin, "--username", "a", "--" + consentFlag},
		"--username 2 time(s)":    {twoPlayers, "--username", "a", "--" + consentFlag},
		"never overwritten":       {firstLogin, "--save", firstLogin, "--" + consentFlag},
		"--speed takes":           {firstLogin, "--speed", "0", "--" + consentFlag},
	} {
		if _, _, err := run(append([]string{"replay-target"}, args...)...); err == nil || !strings.Contains(err.Error(), want) || cli.ExitStatus(err) != 1 {
			t.Errorf("%v: %v", args, err)
		}
	}
}

func TestReplayTarget(t *testing.T) {
	t.Setenv(passwordVariable, fakeserver.Password)
	server, folder := fakeserver.Start(indextest.Run("first-login"), fakeserver.Options{}), t.TempDir()
	report, saved := filepath.Join(folder, "report.json"), filepath.Join(folder, "saved.bundle")
	stdout, stderr, err := run("replay-target", firstLogin, "--auth-port", strconv.Itoa(int(server.Auth.Port())), "--username", "tester",
		"--"+consentFlag, "--speed", "1000", "--fail-on-diff", "--report", report, "--save", saved, "--cdserver", database)
	if faults := server.Close(); err != nil || faults != nil || !strings.Contains(stderr, "NOT A SANDBOX") || !strings.Contains(stdout, "69 answers: 69 same") {
		t.Fatalf("%v, %q\n%s%s", err, faults, stdout, stderr)
	}
	written := readJSON[map[string]any](report)
	if keys := keysOf(written); keys != "connections connectionsReached diff loggedIn notes received sent stoppedAt" {
		t.Error(keys)
	}
	again := fixtures.Parse[any]([]byte(must(t, "diff", firstLogin, saved, "--json", "--cdserver", database)))
	if !reflect.DeepEqual(again, written["diff"]) {
		t.Errorf("the report has %v, and diff prints %v", written["diff"], again)
	}
}

func TestDiffAsACheck(t *testing.T) {
	records := bundletest.Run("two-players")
	records[20].Data[len(records[20].Data)-2] ^= 1 // an inventory's size
	changed, folder := write(t, "<changed>.bundle", bundletest.File(nil, slices.Delete(records, 139, 140))), t.TempDir()
	accepted, junit := filepath.Join(folder, "accepted.txt"), filepath.Join(folder, "junit.xml")
	args := []string{"diff", twoPlayers, changed, "--cdserver", database}
	if printed := must(t, args...); !strings.Contains(printed, "1 different, 1 missing, 0 extra") || !strings.Contains(printed, "size 40, now") {
		t.Error(printed)
	}
	if _, _, err := run(append(args, "--fail-on-diff", "--junit", junit, "--write-accepted", accepted)...); cli.ExitStatus(err) != cli.ExitDiffers {
		t.Error(err)
	}
	var report struct {
		Suite struct {
			Failures int      `xml:"failures,attr"`
			Details  []string `xml:"testcase>failure"`
		} `xml:"testsuite"`
	}
	if err := xml.Unmarshal(fixtures.Must(os.ReadFile(junit)), &report); err != nil || report.Suite.Failures != 2 || len(report.Suite.Details) != 2 {
		t.Errorf("%+v, %v", report, err)
	}
	text := strings.ReplaceAll(string(fixtures.Must(os.ReadFile(accepted))), "\n", "\r\n")
	for _, saved := range [][]byte{[]byte("\uFEFF" + text), bundletest.Wide("\uFEFF" + strings.ToLower(text))} {
		must(t, append(args, "--fail-on-diff", "--accept", write(t, "accepted.txt", saved))...)
	}
}

func TestNoReportOverwritesTheDatabaseOrTheAcceptedDifferences(t *testing.T) {
	input := write(t, "input", nil)
	for _, args := range [][]string{
		{"diff", firstLogin, firstLogin, "--cdserver", input, "--junit", input},
		{"replay", firstLogin, "--cdserver", input, "--save", input},
		{"replay", firstLogin, "--accept", input, "--report", input},
	} {
		if _, _, err := run(args...); err == nil || !strings.Contains(err.Error(), "also an input") {
			t.Errorf("%q: %v", args, err)
		}
	}
}
