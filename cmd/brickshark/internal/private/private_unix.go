//go:build !windows

// Package private keeps files and sockets to the user who made them.
package private

import (
	"net"
	"os"
	"syscall"
)

// Restrict lets nobody else open a path.
func Restrict(path string) error { return os.Chmod(path, 0o600) }

// Listen opens a Unix socket that is private from its first moment. It changes the umask meanwhile.
func Listen(path string) (net.Listener, error) {
	defer syscall.Umask(syscall.Umask(0o077))
	return net.Listen("unix", path)
}
