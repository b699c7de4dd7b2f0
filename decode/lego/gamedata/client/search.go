package client

import (
	"path"
	"slices"
)

// Named lists the loose files of one name in all folders below res, by paths that ReadFile takes. Packs hold no names,
// and so cannot be searched.
func (f *Folder) Named(name string) []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byName == nil {
		f.byName = map[string][]string{}
		for file := range f.loose {
			root := f.roots[slices.IndexFunc(f.roots, func(root string) bool { return within(file, root) })]
			if root != "." {
				file = file[len(root)+1:]
			}
			f.byName[path.Base(file)] = append(f.byName[path.Base(file)], file)
		}
	}
	return slices.Sorted(slices.Values(f.byName[normal(name)]))
}
