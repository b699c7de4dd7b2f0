package benchtest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"brickshark/decode/fixtures"
)

// Cost is what one run of a program took.
type Cost struct {
	CPU    time.Duration // user and system time, on all cores
	Wall   time.Duration
	Peak   int64 // resident bytes; 0 except on Linux
	Status int
}

// Run runs a program and discards its output. An error fails, unless it is a verdict on the capture.
func Run(t testing.TB, program string, args ...string) Cost {
	t.Helper()
	cost, err := Try(program, args...)
	if err != nil {
		t.Fatal(err)
	}
	return cost
}

// Try is Run for a command that may refuse.
func Try(program string, args ...string) (Cost, error) {
	var stderr bytes.Buffer
	command := exec.Command(program, args...)
	command.Stderr = &stderr
	start := time.Now()
	if err := command.Start(); err != nil {
		return Cost{}, err
	}
	ended, peak := make(chan struct{}), make(chan int64)
	go func() { peak <- watchPeak(command.Process.Pid, ended) }()
	err := command.Wait()
	close(ended)
	state := command.ProcessState
	cost := Cost{CPU: state.UserTime() + state.SystemTime(), Wall: time.Since(start), Peak: <-peak, Status: state.ExitCode()}
	if err != nil && !isVerdict(cost.Status, stderr.String()) {
		return cost, fmt.Errorf("%s: %w: %s", strings.Join(args, " "), err, strings.TrimSpace(stderr.String()))
	}
	return cost, nil
}

func isVerdict(status int, stderr string) bool {
	const differs = 3
	return status == differs || strings.Contains(stderr, "the check found")
}

// watchPeak polls, because the figure that Linux gives at a process's end includes the peak of its parent.
func watchPeak(pid int, ended <-chan struct{}) (peak int64) {
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, line, _ := strings.Cut(string(status), "VmHWM:")
		var kilobytes int64
		if _, err := fmt.Sscan(line, &kilobytes); err == nil {
			peak = kilobytes << 10
		}
		select {
		case <-ended:
			return peak
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// Best is the run with the least processor time, of three. One that takes over two seconds is not repeated.
func Best(t testing.TB, program string, args ...string) Cost {
	t.Helper()
	best := Run(t, program, args...)
	for tries := 1; tries < 3 && best.CPU < 2*time.Second; tries++ {
		if next := Run(t, program, args...); next.CPU < best.CPU {
			best = next
		}
	}
	return best
}

var buildToday = sync.OnceValues(func() (string, error) {
	path := filepath.Join(root(), "dist", "bench", "today", "brickshark")
	output, err := exec.Command("go", "build", "-trimpath", "-o", path, "brickshark/cmd/brickshark").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("build brickshark: %w\n%s", err, output)
	}
	return path, nil
})

// Today is the command line program, built from this tree.
func Today(t testing.TB) string {
	path, err := buildToday()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Release is the command line program that the goals are measured against. No release reads Minecraft, so there it is today's.
func (c Capture) Release(t testing.TB) string {
	if !c.isReleased() {
		return Today(t)
	}
	return inRelease(t, "bin/brickshark")
}

// ReleaseSite is the folder of the page that the goals are measured against, chosen likewise.
func (c Capture) ReleaseSite(t testing.TB) string {
	if !c.isReleased() {
		return filepath.Join(root(), "dist", "site")
	}
	return inRelease(t, "dist/site")
}

func (c Capture) isReleased() bool { return c.Source != Minecraft && c.Source != MinecraftLong }

func inRelease(t testing.TB, name string) string {
	path := filepath.Join(folder(), "release", name)
	if _, err := os.Stat(path); err != nil {
		t.Skip("the release to compare with is not built: run `make bench` in a clone with the whole history")
	}
	return path
}

// ForRelease is the capture to give the release. That cannot read the game data within today's demo, so it gets its own.
func (c Capture) ForRelease(t testing.TB) Capture {
	if c.Source == Demo {
		c.Path = strings.TrimSuffix(c.Path, ".bundle") + "-released.bundle"
		if _, err := os.Stat(c.Path); err != nil {
			Run(t, c.Release(t), "demo", "--records", strconv.Itoa(c.Records), c.Path)
		}
		c.Size = fixtures.Must(os.Stat(c.Path)).Size()
	}
	return c
}

// Indexing is the release's cost of opening the capture: that of a filter which reads no packet again, and lists none.
func (c Capture) Indexing(t testing.TB) Cost {
	return Best(t, c.Release(t), c.ForRelease(t).Args("decode", "--filter", "bytes == 99999999")...)
}

// Checking is the release's cost of `check`.
func (c Capture) Checking(t testing.TB) Cost {
	return Best(t, c.Release(t), c.ForRelease(t).Args("check")...)
}
