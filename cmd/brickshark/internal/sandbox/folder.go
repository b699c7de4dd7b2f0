package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"brickshark/decode/lego/gamedata/sqlite"
)

// Paths in a sandbox's folder.
const (
	master       = "MasterServer"
	cdServerFile = "resServer/CDServer.sqlite"
	fdbFile      = "resServer/cdclient/cdclient.fdb"
	databaseFile = "resServer/sandbox.sqlite"
	setupLog     = "logs/setup.out"
	masterLog    = "logs/master.out"
)

var programs = []string{master, "AuthServer", "ChatServer", "WorldServer"}

// complete fills in the defaults, makes the paths absolute and checks what it can.
func (o *Options) complete() error {
	o.Port = cmp.Or(o.Port, DefaultPort)
	o.Timeout = cmp.Or(o.Timeout, defaultTimeout)
	o.Root = cmp.Or(o.Root, os.TempDir())
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	if highest := math.MaxUint16 - lastOffset; o.Port < 1 || o.Port > highest {
		return fmt.Errorf("port %d is not between 1 and %d", o.Port, highest)
	}
	if o.GMLevel < 0 || o.GMLevel > 9 {
		return fmt.Errorf("GM level %d is not between 0 and 9", o.GMLevel)
	}
	if o.ServerDir == "" {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		o.ServerDir = filepath.Dir(self)
	}
	for _, name := range append([]string{"migrations"}, programs...) {
		if !exists(o.ServerDir, name) {
			return fmt.Errorf("%s has no %s: give the folder of a built DarkflameServer with --server-dir", o.ServerDir, name)
		}
	}
	if err := o.findClient(); err != nil {
		return err
	}
	if err := o.findCDServer(); err != nil {
		return err
	}
	for _, path := range []*string{&o.ServerDir, &o.Client, &o.Root} {
		var err error
		*path, err = filepath.Abs(*path)
		if err != nil {
			return err
		}
	}
	return os.MkdirAll(o.Root, 0o777)
}

func (o *Options) findClient() error {
	if o.Client == "" {
		shared, err := readUsersINI(filepath.Join(o.ServerDir, sharedINI))
		if err != nil {
			return err
		}
		o.Client = shared["client_location"]
		if o.Client == "" {
			return fmt.Errorf("no game client: give --client, or set client_location in %s", filepath.Join(o.ServerDir, sharedINI))
		}
		if !filepath.IsAbs(o.Client) {
			o.Client = filepath.Join(o.ServerDir, o.Client)
		}
	}
	if info, err := os.Stat(o.Client); err != nil || !info.IsDir() {
		return fmt.Errorf("the game client %q is not a folder", o.Client)
	}
	return nil
}

// findCDServer leaves CDServer empty if there is no SQLite file. Master then converts the client's fdb, packed or not.
func (o *Options) findCDServer() error {
	for _, path := range []string{
		filepath.Join(o.ServerDir, cdServerFile),
		filepath.Join(o.Client, "client", "res", "CDServer.sqlite"),
		filepath.Join(o.Client, "res", "CDServer.sqlite"),
		filepath.Join(o.Client, "CDServer.sqlite"),
	} {
		if o.CDServer == "" && exists(path) {
			o.CDServer = path
		}
	}
	if o.CDServer == "" || isFDB(o.CDServer) {
		return nil
	}
	file, err := openRegular(o.CDServer)
	if err != nil {
		return err
	}
	defer file.Close()
	const magic = "SQLite format 3\x00"
	if start, _ := io.ReadAll(io.LimitReader(file, int64(len(magic)))); string(start) != magic {
		return fmt.Errorf("%s is neither an SQLite database nor an .fdb file", o.CDServer)
	}
	return nil
}

func isFDB(path string) bool { return strings.EqualFold(filepath.Ext(path), ".fdb") }

// fillFolder copies the programs, since they look for everything beside their real path, and the CDClient, since master
// writes to it. What they only read is linked.
func fillFolder(dir string, o *Options) error {
	for _, name := range programs {
		if err := copyFile(filepath.Join(o.ServerDir, name), filepath.Join(dir, name), 0o700); err != nil {
			return err
		}
	}
	for _, name := range []string{"migrations", "navmeshes", "vanity", "blocklist.dcf", "libmariadbcpp.so"} {
		if exists(o.ServerDir, name) {
			if err := os.Symlink(filepath.Join(o.ServerDir, name), filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	for _, name := range []string{"navmeshes", "vanity", "resServer", "logs"} {
		if err := os.MkdirAll(filepath.Join(dir, name), 0o700); err != nil {
			return err
		}
	}
	switch {
	case o.CDServer == "":
		return nil
	case isFDB(o.CDServer):
		return copyFile(o.CDServer, filepath.Join(dir, fdbFile), 0o600)
	}
	return sqlite.Copy(o.CDServer, filepath.Join(dir, cdServerFile))
}

func copyFile(from, to string, mode os.FileMode) error {
	source, err := openRegular(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	// A child forked meanwhile would hold the file open for writing, and running it would fail with ETXTBSY.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// openRegular refuses pipes and devices, which might never end.
func openRegular(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return os.Open(path)
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

// quoteEnd returns the last lines of a log, to be appended to an error.
func quoteEnd(dir, log string) string {
	const maxBytes, maxLines = 4096, 20
	lines := strings.FieldsFunc(readEnd(dir, log, maxBytes), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return ""
	}
	return "\n" + log + " ends:\n  " + strings.Join(lines[max(0, len(lines)-maxLines):], "\n  ")
}
