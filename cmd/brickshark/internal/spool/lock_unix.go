//go:build !windows

package spool

import (
	"errors"
	"os"
	"syscall"
)

// lock holds a file, which it creates, until release removes it. The system lets go if the program is killed.
func lock(path string) (release func(), err error) {
	for {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
		if err != nil {
			return nil, err
		}
		// Any other error is of a file system without locks, on which recording must still work.
		if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
			_ = file.Close()
			return nil, ErrBusy
		}
		if !wasRemoved(file) {
			return func() {
				_ = os.Remove(path)
				_ = file.Close()
			}, nil
		}
		_ = file.Close() // its last holder let go just as it was opened
	}
}

func wasRemoved(file *os.File) bool {
	named, err := os.Stat(file.Name())
	opened, openedErr := file.Stat()
	return errors.Is(err, os.ErrNotExist) || err == nil && openedErr == nil && !os.SameFile(named, opened)
}
