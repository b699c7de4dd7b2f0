// Package search runs one filter over many captures. It is not public API and may change.
package search

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"brickshark/bundle"
	"brickshark/bundle/lego/liveimport"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/index"
	"brickshark/viewer/onepacket"
)

// Source is one capture: a bundle, a pcap, a zip of live traffic, or the zips of one folder, which are one play session.
type Source struct {
	Path    string
	zips    []string
	chanced bool  // a pcap found in a folder, which may well be of something else
	err     error // why it cannot be read, where that is known already
}

var errNoCaptures = errors.New("it holds no bundle, no pcap and no file named *_traffic.zip")

// At is the one capture that a path names.
func At(path string) Source {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Source{Path: path, err: err}
	case info.IsDir():
		entries, err := os.ReadDir(path)
		session := sessionIn(path, entries)
		session.err = err
		if err == nil && session.zips == nil {
			session.err = errors.New("the folder holds no file named *_traffic.zip; name a bundle in it")
		}
		return session
	case holdsTraffic(path):
		return Source{Path: path, zips: []string{path}}
	}
	return Source{Path: path}
}

// Find lists the captures at and below each path, by name. Links to folders are followed only where they are given.
func Find(paths []string) (sources []Source) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			sources = append(sources, At(path))
		} else if below := appendFolder(nil, path); below != nil {
			sources = append(sources, below...)
		} else {
			sources = append(sources, Source{Path: path, err: errNoCaptures})
		}
	}
	return sources
}

func appendFolder(sources []Source, folder string) []Source {
	entries, err := os.ReadDir(folder)
	if err != nil {
		sources = append(sources, Source{Path: folder, err: err})
	}
	if session := sessionIn(folder, entries); session.zips != nil {
		sources = append(sources, session)
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.IsDir() {
			sources = appendFolder(sources, path)
		} else if hasEnding(entry, ".bundle") || hasEnding(entry, ".bundle.gz") || hasEnding(entry, ".bundle.zst") ||
			hasEnding(entry, ".bundle.zip") || startsWith(path, bundle.Magic) {
			sources = append(sources, Source{Path: path})
		} else if slices.ContainsFunc(pcapEndings, func(ending string) bool { return hasEnding(entry, ending) }) {
			sources = append(sources, Source{Path: path, chanced: true})
		}
	}
	return sources
}

var pcapEndings = []string{".pcap", ".pcapng", ".pcap.gz", ".pcapng.gz"}

func sessionIn(folder string, entries []os.DirEntry) Source {
	session := Source{Path: folder}
	for _, entry := range entries {
		if !entry.IsDir() && liveimport.IsTrafficName(entry.Name()) {
			session.zips = append(session.zips, filepath.Join(folder, entry.Name()))
		}
	}
	return session
}

// hasEnding passes over what macOS leaves beside each file.
func hasEnding(entry os.DirEntry, ending string) bool {
	return !entry.IsDir() && strings.HasSuffix(strings.ToLower(entry.Name()), ending) && !strings.HasPrefix(entry.Name(), "._")
}

func holdsTraffic(path string) bool {
	file, info, err := capturefile.OpenRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return liveimport.HoldsTraffic(file, info.Size())
}

func startsWith(path, magic string) bool {
	file, _, err := capturefile.OpenRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	return string(start) == magic
}

// Use indexes the capture for the length of a call. notices say what is wrong with it. If some of a session's zips
// cannot be read, the rest is used, and that is then the error.
func (s Source) Use(open onepacket.Opener, use func(x *index.Index, notices []string) error) error {
	if s.err != nil {
		return s.err
	}
	useFile := func(file io.ReaderAt, size int64, notices ...string) error {
		x, err := open(file, size)
		if err != nil {
			return err
		}
		return use(x, append(notices, x.Notices()...))
	}
	if s.zips != nil {
		return s.useZips(func(file io.ReaderAt, size int64) error { return useFile(file, size) })
	}
	file, err := capturefile.Open(s.Path)
	if s.chanced && errors.Is(err, capturefile.ErrOtherPcap) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	err = useFile(file, file.Size(), file.Notices...)
	return cmp.Or(file.Verify(), err)
}

// useZips converts to a temporary file, since a session can be far larger than its index.
func (s Source) useZips(use func(file io.ReaderAt, size int64) error) error {
	var zips []liveimport.Zip
	var problems []error
	for _, path := range s.zips {
		file, info, err := capturefile.OpenRegular(path)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		defer file.Close()
		zips = append(zips, liveimport.Zip{Name: filepath.Base(path), File: file, Size: info.Size()})
	}
	converted, err := capturefile.NewTemporary()
	if err != nil {
		return err
	}
	defer converted.Close()

	result, err := liveimport.View(converted, filepath.Base(s.Path), zips, "")
	for _, problem := range result.Problems {
		problems = append(problems, errors.New(problem.Zip+": "+problem.Reason))
	}
	if err == nil {
		var size int64
		if size, err = converted.Seek(0, io.SeekEnd); err == nil {
			err = use(converted, size)
		}
	}
	return errors.Join(append(problems, err)...)
}
