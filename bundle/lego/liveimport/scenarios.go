package liveimport

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brickshark/bundle/format"
)

// Scenario is one play session: a folder that holds traffic zips.
type Scenario struct {
	Name   string // the folder's own name
	Output string // a file name made of its path, different from every other scenario's
	Paths  []string
}

var notInFileNames = regexp.MustCompile(`[^A-Za-z0-9_-]`)

func outputName(relative string) string {
	// Bytes are replaced, not characters, so that the names equal those of DarkflameServer's importer.
	return notInFileNames.ReplaceAllStringFunc(relative, func(s string) string { return strings.Repeat("_", len(s)) })
}

// Find lists the scenarios at or below root, in path order. root may also be one zip. Folders that cannot be read
// are reported to skip.
func Find(root string, skip func(error)) ([]Scenario, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []Scenario{{info.Name(), outputName(info.Name()) + ".bundle", []string{root}}}, nil
	}
	if root, err = filepath.Abs(root); err != nil {
		return nil, err
	}
	folders := map[string][]string{}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, file fs.DirEntry, err error) error {
		if err != nil {
			skip(err)
		} else if !file.IsDir() && format.IsTrafficName(file.Name()) {
			folders[filepath.Dir(path)] = append(folders[filepath.Dir(path)], filepath.Join(root, path))
		}
		return nil
	})
	var scenarios []Scenario
	taken := map[string]bool{}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		output := outputName(folder)
		for n := 2; taken[strings.ToLower(output)]; n++ {
			output = outputName(folder) + "-" + strconv.Itoa(n)
		}
		taken[strings.ToLower(output)] = true
		scenarios = append(scenarios, Scenario{filepath.Base(filepath.Join(root, folder)), output + ".bundle", folders[folder]})
	}
	return scenarios, err
}
