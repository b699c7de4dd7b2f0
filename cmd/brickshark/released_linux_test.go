package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/cmd/brickshark/internal/fakeserver"
	"brickshark/decode/fixtures"
	"brickshark/viewer/index/indextest"
)

func checkReleasedFile(t *testing.T, command, path, current string) {
	t.Helper()
	reportEach(t, brokenPromises(command, jsonValues(readText(path)), jsonValues(current)))
}

func TestReleasedReportOfASandboxIsStillWritten(t *testing.T) {
	enterReleasedFolder(t)
	args := append(standInServer(t, "exit 9"), "portable.bundle", "--cdserver", "CDServer.sqlite", "--report", "new.json")
	if _, _, err := run(args...); cli.ExitStatus(err) != cli.ExitStopped {
		t.Fatal(err)
	}
	checkReleasedFile(t, "replay", "sandbox-report.json", readText("new.json"))
}

// recordInBackground runs the record command until the test ends, and returns its port.
func recordInBackground(t *testing.T, args ...string) string {
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	log, logWriter := io.Pipe()
	command, ended := rootCommand(), make(chan error, 1)
	command.SetArgs(append([]string{"record", "--listen", "127.0.0.1:0"}, args...))
	command.SetErr(logWriter)
	go func() {
		defer logWriter.Close()
		ended <- command.ExecuteContext(ctx)
	}()
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	listening := regexp.MustCompile(`listening address=127\.0\.0\.1:(\d+)`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return match[1]
		}
	}
	t.Fatal("the recorder did not listen")
	return ""
}

func TestReleasedReportAndCaptureListAreStillWritten(t *testing.T) {
	enterReleasedFolder(t)
	socketFolder := fixtures.Must(os.MkdirTemp("", "record")) // a socket's path must be short
	t.Cleanup(func() { _ = os.RemoveAll(socketFolder) })
	control := filepath.Join(socketFolder, "control.sock")
	server := fakeserver.Start(indextest.Run("first-login"), fakeserver.Options{})
	defer server.Close()
	port := recordInBackground(t, "--upstream", server.Auth.String(), "--control", control, "-o", "new.bundle")

	t.Setenv("BRICKSHARK_PASSWORD", fakeserver.Password)
	must(t, "replay-target", "first-login.bundle", "--auth-port", port, "--username", "tester", "--i-know-this-is-not-a-sandbox",
		"--speed", "1000", "--cdserver", "CDServer.sqlite", "--report", "new.json")
	checkReleasedFile(t, "replay-target", "target-report.json", readText("new.json"))
	checkReleasedFile(t, "capture", "captures.json", must(t, "capture", "list", "--json", "--control", control))
}
