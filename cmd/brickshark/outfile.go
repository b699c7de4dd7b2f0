package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// writeFile writes beside the target and renames, so a failure or Ctrl-C leaves what was there, and nothing else. Only
// its user can read the file, since bundles hold player data. The caller has asked a forceFlag whether it may.
func writeFile(path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return fmt.Errorf("the output needs a file's name, not %q", path)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: it is a folder or a device, and the output must be a file", path)
	}
	interrupted, stop := untilInterrupt(context.Background())
	defer stop()
	file, err := os.CreateTemp(filepath.Dir(path), ".brickshark-*.tmp")
	if err != nil {
		return about(path, errors.Unwrap(err))
	}
	discard := func() {
		_ = file.Close()
		_ = os.Remove(file.Name())
	}
	// The next write then fails. If that is far off, a second Ctrl-C ends the program with nothing left behind.
	forget := context.AfterFunc(interrupted, func() {
		discard()
		stop()
	})
	defer forget()
	if err = cmp.Or(write(file), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err == nil {
		return nil
	}
	discard()
	if interrupted.Err() != nil {
		return fmt.Errorf("%s is not written: %w", path, context.Cause(interrupted))
	}
	return naming(path, file.Name(), err)
}

// naming makes an error about the temporary file one about its target.
func naming(path, temporary string, err error) error {
	if failure, is := errors.AsType[*fs.PathError](err); is && failure.Path == temporary {
		return about(path, failure.Err)
	}
	if failure, is := errors.AsType[*os.LinkError](err); is && failure.Old == temporary {
		return about(path, failure.Err)
	}
	return err
}

// distinct refuses two outputs with one name. "" is no output.
func distinct(outputs ...string) error {
	taken := map[string]bool{}
	for _, output := range outputs {
		path, _ := filepath.Abs(output)
		if output != "" && taken[path] {
			return fmt.Errorf("%s: it is given for two outputs", output)
		}
		taken[path] = output != ""
	}
	return nil
}
