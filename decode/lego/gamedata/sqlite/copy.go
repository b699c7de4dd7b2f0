//go:build !js

package sqlite

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
)

// journalEndings name the files beside a database that hold committed rows, or undo an unfinished change.
var journalEndings = []string{"-wal", "-journal"}

// journals lists the endings of a database's journals that hold anything.
func journals(path string) (endings []string) {
	for _, ending := range journalEndings {
		if stateOf(resolved(path)+ending).size > 0 {
			endings = append(endings, ending)
		}
	}
	return endings
}

// resolved follows links, as SQLite does before it looks for journals.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

type fileState struct{ size, modified int64 }

// stateOf is zero for all but a regular file.
func stateOf(path string) fileState {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return fileState{}
	}
	return fileState{info.Size(), info.ModTime().UnixNano()}
}

// statesByEnding is the state of a database, under "", and of its journals.
func statesByEnding(path string) map[string]fileState {
	states := map[string]fileState{"": stateOf(path)}
	for _, ending := range journals(path) {
		states[ending] = stateOf(path + ending)
	}
	return states
}

// Copy copies a database with its journals. It takes no lock, and starts again if a program writes meanwhile.
func Copy(from, to string) error {
	from = resolved(from)
	for range 5 {
		for _, ending := range journalEndings {
			if err := os.Remove(to + ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		var err error
		before := statesByEnding(from)
		for ending := range before {
			err = errors.Join(err, copyFile(from+ending, to+ending))
		}
		if maps.Equal(before, statesByEnding(from)) {
			return err
		}
	}
	return fmt.Errorf("a program keeps writing to %s; stop it, and try again", filepath.Base(from))
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
