package format

import (
	"errors"
	"io"
	"regexp"
	"strings"
)

// ZipImporter is a game with traffic zips, which hold one file for each packet.
type ZipImporter interface {
	// PacketName is an example of what such a file is called.
	PacketName() string
	HoldsTraffic(file io.ReaderAt, size int64) bool
	// ImportZips writes a bundle. With ErrNoZip it has written nothing, and the next game is asked.
	ImportZips(out io.Writer, session Session) ([]Problem, error)
}

// Session is the traffic zips of one play session.
type Session struct {
	Name   string
	Zips   []TrafficZip
	Linked bool // the bundle must have the name by which links and bookmarks know it, which can take as long again

	EstimateTimes bool // the zips have none; otherwise they are invented
}

// TrafficZip is one *_traffic.zip.
type TrafficZip struct {
	Name string // without its folder
	File io.ReaderAt
	Size int64
}

// Problem is what was wrong with one zip. The rest is converted all the same.
type Problem struct {
	Zip    string `json:"zip"`
	Reason string `json:"reason"`
}

// ErrNoZip says that no zip could be used; the Problems say why.
var ErrNoZip = errors.New("no zip could be read")

// A browser or file manager may add to the name, as in "world_traffic (1).zip".
var trafficName = regexp.MustCompile(`(?i)_traffic.*\.zip$`)

// IsTrafficName reports whether a file in a folder is taken for a traffic zip. macOS leaves a "._" file beside each.
func IsTrafficName(name string) bool {
	return trafficName.MatchString(name) && !strings.HasPrefix(name, "._")
}
