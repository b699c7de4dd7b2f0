package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/understudy"
	"brickshark/decode/fixtures"
	"brickshark/viewer/index/indextest"
)

func TestARecorderIsControlledAndKilled(t *testing.T) {
	folder := fixtures.Must(os.MkdirTemp("", "record")) // a socket's path must be short
	defer os.RemoveAll(folder)
	t.Setenv("XDG_CACHE_HOME", folder)
	t.Setenv(passwordVariable, understudy.Password)
	server, all, own := understudy.Start(indextest.Run("first-login"), understudy.Options{}), filepath.Join(folder, "all.bundle"), filepath.Join(folder, "own.bundle")
	defer server.Close()
	recorder := exec.Command("nohup", fixtures.Must(os.Executable()), "record", "--upstream", server.Auth.String(), "--listen", "0", "-o", all)
	recorder.Env = append(os.Environ(), "AS_COMMAND_LINE=1")
	pipe := fixtures.Must(recorder.StderrPipe())
	log := bufio.NewScanner(pipe)
	fixtures.Must(0, recorder.Start())
	defer func() { _ = recorder.Process.Kill() }()
	await := func(pattern string) []string {
		for log.Scan() {
			if match := regexp.MustCompile(pattern).FindStringSubmatch(log.Text()); match != nil {
				return match
			}
		}
		t.Fatalf("the log ended without %s", pattern)
		return nil
	}
	port := await(`listening address=127\.0\.0\.1:(\d+)`)[1]
	if info := fixtures.Must(os.Stat(filepath.Join(folder, "brickshark", "record-"+port+".sock"))); info.Mode().Perm()&0o077 != 0 {
		t.Errorf("the control socket has the mode %v", info.Mode())
	}

	must(t, "capture", "arm", "--account", "Tester", "--any-case", "-o", own)
	must(t, "capture", "arm", "-o", filepath.Join(folder, "brief.bundle"), "--for", "1ms")
	await(`a capture stopped" id=3 why="its time was up"`)
	fixtures.Must(0, os.Symlink(folder, filepath.Join(folder, "link")))
	for _, args := range [][]string{
		{"arm", "-o", all}, {"arm", "--account", "", "-o", own + "2"}, {"stop", "3"}, {"arm", "-o", own + "2", "--disk-cap", "20"},
		{"arm", "-o", folder, "--rotate-every", "1D"}, {"arm", "-o", filepath.Join(folder, "link", "own.bundle"), "--keep-for", "7d"},
	} {
		if _, _, err := run(append([]string{"capture"}, args...)...); err == nil {
			t.Errorf("%v is not refused", args)
		}
	}
	// Its user logs out, and nobody reads its log.
	fixtures.Must(0, errors.Join(recorder.Process.Signal(syscall.SIGHUP), pipe.Close()))
	must(t, "replay-target", firstLogin, "--auth-port", port, "--username", "tester", "--"+consentFlag, "--speed", "1000", "--fail-on-diff", "--cdserver", database)
	must(t, "capture", "stop", "2")
	if list := must(t, "capture", "list"); strings.Count(list, "running") != 1 || !strings.Contains(list, "stopped, as it was asked to") {
		t.Error(list)
	}

	for len(bundletest.Records(fixtures.Must(os.ReadFile(all)))) < len(bundletest.Run("first-login")) {
		time.Sleep(20 * time.Millisecond)
	}
	fixtures.Must(0, recorder.Process.Kill())
	_ = recorder.Wait()
	for _, path := range []string{all, own} {
		must(t, "diff", firstLogin, path, "--cdserver", database, "--fail-on-diff")
	}
}
