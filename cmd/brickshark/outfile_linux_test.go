package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"brickshark/cmd/brickshark/internal/cli"
	"brickshark/decode/fixtures"
)

func asCommandLine(t *testing.T, program string, args ...string) (*exec.Cmd, *strings.Builder) {
	command, stderr := exec.CommandContext(t.Context(), program, args...), &strings.Builder{}
	command.Env, command.Stderr = append(os.Environ(), "AS_COMMAND_LINE=1"), stderr
	return command, stderr
}

func TestAnInterruptLeavesNoFile(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		folder := t.TempDir()
		demo, stderr := asCommandLine(t, fixtures.Must(os.Executable()), "demo", filepath.Join(folder, "big.bundle"), "--records", "20000000")
		fixtures.Must(0, demo.Start())
		fixtures.Await(t, "the file is begun", func() bool { return len(fixtures.Must(os.ReadDir(folder))) > 0 })
		fixtures.Must(0, demo.Process.Signal(signal))
		err := demo.Wait()
		if left := fixtures.Must(os.ReadDir(folder)); err == nil || len(left) > 0 || !strings.Contains(stderr.String(), "big.bundle is not written") {
			t.Errorf("%v left %v: %v, %s", signal, left, err, stderr)
		}
	}
}

func TestAWriteErrorNamesTheOutput(t *testing.T) {
	out := filepath.Join(t.TempDir(), "_.bundle")
	for _, args := range [][]string{{"demo", out}, {"export", twoPlayers, out}, {"table", twoPlayers, out, "--format", "csv"}, {"table", twoPlayers, out, "--format", "sqlite"}} {
		limited, stderr := asCommandLine(t, "sh", append([]string{"-c", `ulimit -f 1; exec "$0" "$@"`, fixtures.Must(os.Executable())}, args...)...)
		err := limited.Run()
		if left := fixtures.Must(os.ReadDir(filepath.Dir(out))); err == nil || len(left) > 0 ||
			!strings.HasPrefix(stderr.String(), "brickshark: "+out+": ") || strings.Count(stderr.String(), filepath.Dir(out)) != 1 {
			t.Errorf("%q left %v: %s", args, left, stderr)
		}
	}
	err := cli.WriteFile(out, func(io.Writer) error { return os.Mkdir(out, 0o700) })
	if err == nil || err.Error() != out+": file exists" {
		t.Errorf("renaming: %v", err)
	}
}
