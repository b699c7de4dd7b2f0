package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"brickshark/bundle"
	"brickshark/bundle/format"
	"brickshark/decode/lego/gamedata"
	"brickshark/viewer/export/table/sqltable"
	"brickshark/viewer/game/all/importers"
)

// ForceFlag is --force, of every command that writes a file. Without it, captures and game data are safe from a
// slip such as `anonymise *.bundle`.
type ForceFlag bool

// AddTo adds the flag to a command.
func (f *ForceFlag) AddTo(command *cobra.Command) {
	command.Flags().BoolVar((*bool)(f), "force", false, "replace a capture or game data that this command did not write")
}

// CheckOutput refuses an output in a missing folder, one that is an input by any spelling, and one that would replace
// a capture or game data. "" is no output.
func (f ForceFlag) CheckOutput(output string, inputs ...string) error {
	return f.CheckBundleOutput(output, func(bundle.Metadata) bool { return false }, inputs...)
}

// CheckBundleOutput is CheckOutput for a command that may replace the bundles that it could have written.
func (f ForceFlag) CheckBundleOutput(output string, isOwn func(bundle.Metadata) bool, inputs ...string) error {
	if _, err := os.Stat(filepath.Dir(output)); err != nil {
		return About(output, errors.Unwrap(err))
	}
	target, err := os.Stat(output)
	if err != nil || !target.Mode().IsRegular() {
		return nil // there is nothing to lose, and WriteFile says what is wrong
	}
	for _, input := range inputs {
		if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
			return fmt.Errorf("%s: it is also an input, which is never overwritten; name another file", output)
		}
	}
	if f {
		return nil
	}
	what, err := worthKeeping(output, target.Size(), isOwn)
	if err != nil {
		return needsForce(output, fmt.Sprintf("a file that cannot be read (%v)", errors.Unwrap(err)))
	}
	if what != "" {
		return needsForce(output, what)
	}
	return nil
}

func needsForce(output, what string) error {
	return fmt.Errorf("%s: it is %s; name another file, or add --force to replace it", output, what)
}

// worthKeeping says what a file is, by its content, or "" if it may be replaced.
func worthKeeping(path string, size int64, isOwn func(bundle.Metadata) bool) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, gamedata.SniffSize))
	if err != nil {
		return "", err
	}
	switch found, data := format.Of(start), gamedata.Sniff(start, size); {
	case found == format.Bundle:
		if reader, err := bundle.NewReader(file, size); err == nil && isOwn(reader.Metadata()) {
			return "", nil
		}
		return "a capture that this command could not have written", nil
	case found.IsPcap():
		return "a pcap", nil
	case importers.Converter().StartsGameFile(start):
		return "a game's replay file", nil
	case found.NeedsConverting(), isOtherArchive(start):
		return "a zip or a compressed file, which may hold a capture", nil
	case sqltable.Is(start):
		return "", nil
	case data == gamedata.SQLite:
		return "a database", nil
	case data != gamedata.NotGameData:
		return "game data", nil
	case isKeyFile(start):
		return "a file of keys", nil
	}
	return "", nil
}

// isKeyFile is stricter than format.IsKeys, since a command's own output may have a line of hex.
func isKeyFile(start []byte) bool {
	_, err := format.ReadKeys(bytes.NewReader(start[:bytes.LastIndexByte(start, '\n')+1]))
	_, errWhole := format.ReadKeys(bytes.NewReader(start))
	return err == nil || errWhole == nil
}

// archiveMagics begin xz, bzip2, 7z and RAR files, which no command reads or writes.
var archiveMagics = []string{"\xfd7zXZ", "BZh", "7z\xbc\xaf", "Rar!"}

func isOtherArchive(start []byte) bool {
	return slices.ContainsFunc(archiveMagics, func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) })
}

// MadeBy recognises the bundles of an origin that have not been exported since.
func MadeBy(origin string) func(bundle.Metadata) bool {
	return func(m bundle.Metadata) bool { return m["origin"] == origin && m["portable"] != true }
}
