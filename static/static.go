// Package static embeds the built site. `make site` fills the folder; in a fresh clone it is empty.
package static

import (
	"embed"
	"io/fs"
)

//go:embed all:site
var files embed.FS

// Site returns the site's files, and whether it was built before this program was.
func Site() (site fs.FS, built bool) {
	site, _ = fs.Sub(files, "site")
	_, err := fs.Stat(site, "index.html")
	return site, err == nil
}
