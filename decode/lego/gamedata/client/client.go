// Package client finds files in the user's copy of the game client, whether loose or in packs.
package client

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"brickshark/decode/lego/gamedata/pack"
)

// File is one file of a dropped folder. Its path may start anywhere above res, at it, or just inside it.
type File struct {
	Path    string
	Content *io.SectionReader
}

// Folder is a client's res folder. It is safe for concurrent use.
type Folder struct {
	loose map[string]*io.SectionReader // by normal path
	roots []string

	mu      sync.Mutex
	packs   packs
	byName  map[string][]string // of loose files; nil until it is needed
	notices []string
}

// Open looks only at the paths. No content is read until ReadFile needs it.
func Open(files []File) *Folder {
	f := &Folder{loose: make(map[string]*io.SectionReader, len(files))}
	var paths []string
	for _, file := range files {
		name := strings.TrimPrefix(normal(file.Path), "/")
		if file.Content != nil && f.loose[name] == nil {
			f.loose[name], paths = file.Content, append(paths, name)
		}
	}
	roots := findRoots(paths)
	for _, root := range roots {
		f.roots = append(f.roots, root.path)
	}
	if len(roots) > 1 && roots[1].evidence == certain {
		f.notices = append(f.notices, fmt.Sprintf("The folder holds more than one client; %s is searched first.", roots[0].path))
	}
	slices.SortFunc(paths, func(a, b string) int {
		return cmp.Or(cmp.Compare(f.rank(a), f.rank(b)), cmp.Compare(a, b))
	})
	for _, name := range paths {
		f.packs.add(name, f.loose[name])
	}
	return f
}

// rank is the place of the likeliest root whose installation, two folders up, holds a file.
func (f *Folder) rank(name string) int {
	return slices.IndexFunc(f.roots, func(root string) bool { return within(name, path.Dir(path.Dir(root))) })
}

// ReadFile takes a path relative to res, in any case and with either slash. A loose file wins over a packed one.
// The error wraps fs.ErrNotExist if there is neither.
func (f *Folder) ReadFile(path string) ([]byte, error) {
	data, err := f.read(normal(path))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return data, nil
}

func (f *Folder) read(name string) ([]byte, error) {
	// Paths may leave res and come back, which has to work however little of the installation was dropped.
	const res = "client/res"
	installed := path.Join(res, name)
	if inside, ok := strings.CutPrefix(installed, res+"/"); ok {
		name = inside
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, root := range f.roots {
		if content := f.loose[path.Join(root, name)]; content != nil {
			return readWhole(content)
		}
	}
	return f.packs.read(pack.KeyOf(installed))
}

// Notices tells of what is wrong with the folder. Damaged packs are among them only once a read has opened them.
func (f *Folder) Notices() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Concat(f.notices, f.packs.notices())
}

func normal(name string) string {
	return path.Clean(strings.ToLower(strings.ReplaceAll(name, `\`, "/")))
}

func readWhole(content *io.SectionReader) ([]byte, error) {
	if content.Size() < 0 || content.Size() > pack.MaxFileSize {
		return nil, fmt.Errorf("it is larger than %d MiB", pack.MaxFileSize>>20)
	}
	data := make([]byte, content.Size())
	if _, err := io.ReadFull(io.NewSectionReader(content, 0, content.Size()), data); err != nil {
		return nil, err
	}
	return data, nil
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) }
