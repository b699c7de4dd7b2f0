package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brickshark/decode/fixtures"
)

var (
	repository = os.DirFS("../..")

	markdownCode    = regexp.MustCompile("(?s)```.*?```")
	markdownLink    = regexp.MustCompile(`\]\(([^):]+)\)`) // a link with a colon leads to another site
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor     = regexp.MustCompile(`[^\pL\pN_ -]`)
	docInSource     = regexp.MustCompile(`docs/[\w/-]+\.md`)
)

func proseOf(page string) string {
	return markdownCode.ReplaceAllString(string(fixtures.Must(fs.ReadFile(repository, page))), "")
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) []string {
	var anchors []string
	for _, heading := range markdownHeading.FindAllStringSubmatch(proseOf(page), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	reference, guides := fixtures.Must(fs.Glob(repository, "docs/*.md")), fixtures.Must(fs.Glob(repository, "docs/guides/*.md"))
	for _, page := range slices.Concat([]string{"README.md"}, reference, guides) {
		for _, link := range markdownLink.FindAllStringSubmatch(proseOf(page), -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link[1])
			} else if anchor != "" && !slices.Contains(anchorsOf(target), anchor) {
				t.Errorf("%s links to %s, but there is no such heading", page, link[1])
			}
		}
	}
}

func TestTheDocsThatTheSourceNamesExist(t *testing.T) {
	fixtures.Must(0, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "node_modules", "dist"}, entry.Name()) {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" && path.Ext(name) != ".ts" && entry.Name() != "Dockerfile" {
			return nil
		}
		for _, page := range docInSource.FindAllString(string(fixtures.Must(fs.ReadFile(repository, name))), -1) {
			if _, err := fs.Stat(repository, page); err != nil {
				t.Errorf("%s names %s, which does not exist", name, page)
			}
		}
		return nil
	}))
}
