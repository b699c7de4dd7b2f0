//go:build unix && !linux

package plugin

import (
	"os"
	"os/exec"
	"syscall"
)

func executable() (string, error) { return os.Executable() }

// hideMemory can only keep the password out of a core file.
func hideMemory() error { return syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{}) }

func prepare(plugin *exec.Cmd) error {
	plugin.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return nil
}

// killDescendants reaches those that have stayed in the plugin's process group.
func killDescendants(plugin int) (again bool) {
	_ = syscall.Kill(-plugin, syscall.SIGKILL)
	return false
}
