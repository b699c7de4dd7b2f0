package plugin

import (
	"bytes"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// executable still works after the file was replaced or deleted.
func executable() (string, error) { return "/proc/self/exe", nil }

// hideMemory closes this process's environment and memory, in /proc and to debuggers, to all but root.
func hideMemory() error { return unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) }

// prepare makes the keeper the heir of all orphans below it, whichever session they have moved to.
func prepare(plugin *exec.Cmd) error {
	// The signal follows the thread that forks, and init is locked to the main one.
	plugin.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	// The shell may have left files open, such as the one that the password came from. Kernels before 5.11 lack this.
	_ = unix.CloseRange(lifelineFD, math.MaxInt32, unix.CLOSE_RANGE_CLOEXEC)
	return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}

// killDescendants kills the keeper's children, whose own then fall to it. It reports whether to try again.
func killDescendants(int) (again bool) {
	for {
		pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if err == syscall.ECHILD {
			return false
		}
		if pid <= 0 {
			break
		}
	}
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		stat, _ := os.ReadFile(file)
		// The state and the parent follow the name, which is in brackets and may hold anything.
		fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
		if len(fields) > 1 && string(fields[1]) == strconv.Itoa(os.Getpid()) {
			child, err := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			again = err == nil && syscall.Kill(child, syscall.SIGKILL) == nil || again
		}
	}
	return again
}
