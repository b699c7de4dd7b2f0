//go:build !windows

package capturefile

import (
	"errors"
	"os"
)

// NewTemporary makes a file that only its user can read. It has no name, so not even a signal leaves it behind.
func NewTemporary() (*os.File, error) {
	file, err := os.CreateTemp("", "brickshark-*")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
