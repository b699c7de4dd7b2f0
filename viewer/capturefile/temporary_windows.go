package capturefile

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// NewTemporary makes a file in its user's own folder, which Windows removes however the program ends.
func NewTemporary() (*os.File, error) {
	path := filepath.Join(os.TempDir(), "brickshark-"+rand.Text())
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
