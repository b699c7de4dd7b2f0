package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"brickshark/bundle/bundletest"
	"brickshark/cmd/brickshark/internal/fakeserver"
	"brickshark/cmd/brickshark/internal/spool"
	"brickshark/decode/fixtures"
	"brickshark/viewer/index/indextest"
)

const listening = `listening address=127\.0\.0\.1:(\d+)`

// recording is `brickshark record` in a process of its own, which is killed if a test waits for it too long.
type recording struct {
	*exec.Cmd
	t    *testing.T
	pipe io.Closer
	log  *bufio.Scanner
}

func startRecorder(t *testing.T, args ...string) *recording {
	ctx, cancel := context.WithTimeout(t.Context(), 2*fixtures.Patience)
	command := exec.CommandContext(ctx, "nohup", append([]string{fixtures.Must(os.Executable()), "record", "--listen", "0"}, args...)...)
	command.Env = append(os.Environ(), "AS_COMMAND_LINE=1")
	pipe := fixtures.Must(command.StderrPipe())
	fixtures.Must(0, command.Start())
	t.Cleanup(func() {
		cancel()
		_ = command.Wait()
	})
	return &recording{command, t, pipe, bufio.NewScanner(pipe)}
}

func (r *recording) await(pattern string) []string {
	r.t.Helper()
	for r.log.Scan() {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(r.log.Text()); match != nil {
			return match
		}
	}
	r.t.Fatalf("the log ended without %s", pattern)
	return nil
}

func TestARecorderRestartsButDoesNotRunTwice(t *testing.T) {
	folder, silent := t.TempDir(), fixtures.Must(net.ListenPacket("udp4", "127.0.0.1:0"))
	defer silent.Close()
	t.Setenv("XDG_CACHE_HOME", folder)
	all := filepath.Join(folder, "captures", "all.bundle")
	args := []string{"--upstream", silent.LocalAddr().String(), "-o", all}
	first := startRecorder(t, args...)
	first.await(listening)

	second := startRecorder(t, append(args, "--keep-for", "1s")...)
	second.await("another capture is being written there")
	if second.Wait() == nil {
		t.Error("the second recorder's exit status is 0")
	}

	fixtures.Must(0, first.Process.Kill())
	_ = first.Wait()
	third := startRecorder(t, args...)
	beside := third.await(`goes on in a new one beside it.* file=(\S+)`)[1]
	third.await(listening)
	fixtures.Must(0, third.Process.Signal(syscall.SIGTERM))
	fixtures.Must(0, third.Wait())
	if left := fixtures.Must(os.ReadDir(filepath.Dir(all))); len(left) != 2 || spool.SeriesOf(beside) != all {
		t.Errorf("it went on in %s, and left %v", beside, left)
	}
}

func TestTheLinkFlagsHaveBounds(t *testing.T) {
	for _, flag := range []string{"--mtu=511", "--mtu=1493", "--bandwidth=80", "--bandwidth=-1"} {
		name, _, _ := strings.Cut(flag, "=")
		startRecorder(t, "--upstream", "127.0.0.1:0", flag).await(name + " takes")
	}
}

func TestARecorderIsControlledAndKilled(t *testing.T) {
	folder := fixtures.Must(os.MkdirTemp("", "record")) // a socket's path must be short
	defer os.RemoveAll(folder)
	t.Setenv("XDG_CACHE_HOME", folder)
	t.Setenv(passwordVariable, fakeserver.Password)
	server, all, own := fakeserver.Start(indextest.Run("first-login"), fakeserver.Options{}), filepath.Join(folder, "all.bundle"), filepath.Join(folder, "own.bundle")
	defer server.Close()
	recorder := startRecorder(t, "--upstream", server.Auth.String(), "-o", all)
	port := recorder.await(listening)[1]
	if info := fixtures.Must(os.Stat(filepath.Join(folder, "brickshark", "record-"+port+".sock"))); info.Mode().Perm()&0o077 != 0 {
		t.Errorf("the control socket has the mode %v", info.Mode())
	}

	must(t, "capture", "arm", "--account", "Tester", "--any-case", "-o", own)
	must(t, "capture", "arm", "-o", filepath.Join(folder, "brief.bundle"), "--for", "1ms")
	recorder.await(`a capture stopped" id=3 why="its time was up"`)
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
	fixtures.Must(0, errors.Join(recorder.Process.Signal(syscall.SIGHUP), recorder.pipe.Close()))
	must(t, "replay-target", firstLogin, "--auth-port", port, "--username", "tester", "--"+consentFlag, "--speed", "1000", "--fail-on-diff", "--cdserver", database)
	must(t, "capture", "stop", "2")
	if list := must(t, "capture", "list"); strings.Count(list, "running") != 1 || !strings.Contains(list, "stopped, as it was asked to") {
		t.Error(list)
	}

	fixtures.Await(t, "all is on the disk", func() bool {
		return len(bundletest.Records(fixtures.Must(os.ReadFile(all)))) >= len(bundletest.Run("first-login"))
	})
	fixtures.Must(0, recorder.Process.Kill())
	_ = recorder.Wait()
	for _, path := range []string{all, own} {
		must(t, "diff", firstLogin, path, "--cdserver", database, "--fail-on-diff")
	}
}
