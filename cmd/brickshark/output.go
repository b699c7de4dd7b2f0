package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"unicode"
	"unicode/utf8"
)

func printJSON(out io.Writer, value any, indent string) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// JSON allows these in a string, and a terminal obeys them.
	isControl := func(r rune) bool { return r >= 0x7F && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) }
	buffered, rest := bufio.NewWriter(out), text.Bytes()
	for at := bytes.IndexFunc(rest, isControl); at >= 0; at = bytes.IndexFunc(rest, isControl) {
		control, size := utf8.DecodeRune(rest[at:])
		fmt.Fprintf(buffered, `%s\u%04x`, rest[:at], control)
		rest = rest[at+size:]
	}
	_, _ = buffered.Write(rest) // Flush repeats an error
	return buffered.Flush()
}

// writeFile writes beside the target and renames, so a failure leaves what was there. Only its user can read the
// file, since bundles hold player data.
func writeFile(path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return fmt.Errorf("the output needs a file's name, not %q", path)
	}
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
