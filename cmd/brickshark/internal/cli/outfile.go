package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

// WriteFile writes beside the target and renames, so a failure or Ctrl-C leaves what was there, and nothing else. Only
// its user can read the file, since bundles hold player data. The caller has asked a ForceFlag whether it may.
func WriteFile(path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return fmt.Errorf("the output needs a file's name, not %q", path)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: it is a folder or a device, and the output must be a file", path)
	}
	interrupted, stop := UntilInterrupt(context.Background())
	defer stop()
	file, err := os.CreateTemp(filepath.Dir(path), ".brickshark-*.tmp")
	if err != nil {
		return About(path, errors.Unwrap(err))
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
	return aboutTarget(path, file.Name(), err)
}

// WriteFileWithProgress is WriteFile with a bar. Its progress fails at Ctrl-C, which also ends a pass that writes nothing.
func WriteFileWithProgress(command *cobra.Command, path string, write func(out io.Writer, progress func(done float64) error) error) error {
	bar := NewProgress(command, "Writing")
	defer bar.Finish()
	ctx, stop := UntilInterrupt(command.Context())
	defer stop()
	context.AfterFunc(ctx, stop)
	return WriteFile(path, func(out io.Writer) error {
		return write(out, func(done float64) error {
			bar.Show(done)
			return context.Cause(ctx)
		})
	})
}

// aboutTarget makes an error about the temporary file one about its target.
func aboutTarget(path, temporary string, err error) error {
	if failure, is := errors.AsType[*fs.PathError](err); is && failure.Path == temporary {
		return About(path, failure.Err)
	}
	if failure, is := errors.AsType[*os.LinkError](err); is && failure.Old == temporary {
		return About(path, failure.Err)
	}
	return err
}

// Distinct refuses two outputs with one name. "" is no output.
func Distinct(outputs ...string) error {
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
