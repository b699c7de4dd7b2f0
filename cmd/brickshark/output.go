package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

func printJSON(out io.Writer, value any, indent string) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

// writeFile writes beside the target and renames, so a failure leaves what was there. Only its user can read the
// file, since bundles hold player data.
func writeFile(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: it is a folder or a device, and the output must be a file", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	if err = errors.Join(write(file), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

// checkOutput refuses an output in a missing folder, or one that is an input by any spelling. "" is no output.
func checkOutput(output string, inputs ...string) error {
	if _, err := os.Stat(filepath.Dir(output)); err != nil {
		return fmt.Errorf("%s: %w", output, errors.Unwrap(err))
	}
	target, err := os.Stat(output)
	for _, input := range inputs {
		if source, missing := os.Stat(input); err == nil && missing == nil && os.SameFile(source, target) {
			return fmt.Errorf("%s: it is also an input, which is never overwritten; name another file", output)
		}
	}
	return nil
}
