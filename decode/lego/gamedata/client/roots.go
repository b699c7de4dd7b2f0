package client

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"brickshark/decode/sorting"
)

// maxRoots limits the folders that may stand for res. There are several when parts of a client are dropped together.
const maxRoots = 8

// The evidence that a folder is res.
const (
	namedRes = 1 << iota
	holdsMapsOrPacks
	certain = namedRes | holdsMapsOrPacks
)

type root struct {
	path            string // "." is the top of what was dropped
	evidence, files int
}

// findRoots lists the folders that may be res, likeliest first. The top is always among them.
func findRoots(paths []string) (roots []root) {
	candidates := map[string]root{}
	for _, name := range paths {
		folder, start := ".", 0
		for part := range strings.SplitSeq(name, "/") {
			evidence := 0
			if folder == "res" || strings.HasSuffix(folder, "/res") {
				evidence |= namedRes
			}
			if part == "maps" || part == "pack" {
				evidence |= holdsMapsOrPacks
			}
			if evidence != 0 {
				known := candidates[folder]
				candidates[folder] = root{folder, known.evidence | evidence, known.files + 1}
			}
			folder, start = name[:start+len(part)], start+len(part)+1
		}
	}
	for _, candidate := range sorting.SortedFunc(maps.Values(candidates), likelier) {
		nested := slices.ContainsFunc(roots, func(r root) bool { return within(candidate.path, r.path) })
		if !nested && len(roots) < maxRoots {
			roots = append(roots, candidate)
		}
	}
	return append(roots, root{path: "."})
}

func likelier(a, b root) int {
	return cmp.Or(b.evidence-a.evidence, b.files-a.files, cmp.Compare(a.path, b.path))
}

func within(name, folder string) bool {
	rest, ok := strings.CutPrefix(name, folder)
	return folder == "." || ok && strings.HasPrefix(rest, "/")
}
