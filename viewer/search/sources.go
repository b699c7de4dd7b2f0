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

	"brickshark/bundle/format"
	"brickshark/bundle/open"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/index"
)

// Source is one capture: a bundle, a pcap, a zip of live traffic, or the zips of one folder, which are one play session.
type Source struct {
	Path     string
	zips     []string
	optional bool  // a pcap found in a folder, which is passed over if it is of no game
	err      error // why it cannot be read, where that is known already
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
			hasEnding(entry, ".bundle.zip") || isBundle(path) {
			sources = append(sources, Source{Path: path})
		} else if slices.ContainsFunc(foreignEndings, func(ending string) bool { return hasEnding(entry, ending) }) {
			sources = append(sources, Source{Path: path, optional: true})
		}
	}
	return sources
}

var foreignEndings = []string{".pcap", ".pcapng", ".pcap.gz", ".pcapng.gz", ".mcpr", ".erpl", ".erpl.gz"}

func sessionIn(folder string, entries []os.DirEntry) Source {
	session := Source{Path: folder}
	for _, entry := range entries {
		if !entry.IsDir() && format.IsTrafficName(entry.Name()) {
			session.zips = append(session.zips, filepath.Join(folder, entry.Name()))
		}
	}
	return session
}

// hasEnding passes over what macOS leaves beside each file.
func hasEnding(entry os.DirEntry, ending string) bool {
	return !entry.IsDir() && strings.HasSuffix(strings.ToLower(entry.Name()), ending) && !strings.HasPrefix(entry.Name(), "._")
}

func holdsTraffic(path string, converter open.Converter) bool {
	file, info, err := capturefile.OpenRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return converter.HoldsTraffic(file, info.Size())
}

func isBundle(path string) bool {
	file, _, err := capturefile.OpenRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return format.OfFile(file) == format.Bundle
}

// Use indexes the capture for the length of a call. notices say what is wrong with it. If some of a session's zips
// cannot be read, the rest is used, and that is then the error.
func (s Source) Use(converter open.Converter, indexOf func(io.ReaderAt, int64) (*index.Index, error), use func(x *index.Index, notices []string) error) error {
	if s.err != nil {
		return s.err
	}
	useFile := func(file io.ReaderAt, size int64, notices ...string) error {
		x, err := indexOf(file, size)
		if err != nil {
			return err
		}
		return use(x, append(notices, x.Notices()...))
	}
	if s.zips == nil && holdsTraffic(s.Path, converter) {
		s.zips = []string{s.Path}
	}
	if s.zips != nil {
		return s.useZips(converter, func(file io.ReaderAt, size int64) error { return useFile(file, size) })
	}
	file, err := capturefile.Open(s.Path, converter)
	if s.optional && errors.Is(err, format.ErrNoTraffic) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	err = useFile(file, file.Size(), slices.Concat(file.Notices, file.KeyNotices)...)
	return cmp.Or(file.Verify(), err)
}

// useZips converts to a temporary file, since a session can be far larger than its index.
func (s Source) useZips(converter open.Converter, use func(file io.ReaderAt, size int64) error) error {
	var zips []format.TrafficZip
	var problems []error
	for _, path := range s.zips {
		file, info, err := capturefile.OpenRegular(path)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		defer file.Close()
		zips = append(zips, format.TrafficZip{Name: filepath.Base(path), File: file, Size: info.Size()})
	}
	converted, err := capturefile.NewTemporary()
	if err != nil {
		return err
	}
	defer converted.Close()

	inZips, err := converter.ImportZips(converted, format.Session{Name: filepath.Base(s.Path), Zips: zips})
	for _, problem := range inZips {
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
