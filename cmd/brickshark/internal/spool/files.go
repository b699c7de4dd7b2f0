package spool

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/private"
)

// Files says where a capture goes. With any limit it is a series, each file named after Path and its start in UTC.
type Files struct {
	Path        string        `json:"path"`
	RotateSize  int64         `json:"rotateSize,omitempty"`
	RotateEvery time.Duration `json:"rotateEvery,omitempty"`
	KeepFor     time.Duration `json:"keepFor,omitempty"` // after a file's last write
	DiskCap     int64         `json:"diskCap,omitempty"` // for the series
}

func (f *Files) settle() error {
	if min(f.RotateSize, f.DiskCap) < 0 || min(f.RotateEvery, f.KeepFor) < 0 {
		return errors.New("a limit cannot be negative")
	}
	if f.DiskCap > 0 && f.RotateSize > f.DiskCap/2 {
		return errors.New("the disk cap must hold two files of the rotation's size")
	}
	f.RotateSize = cmp.Or(f.RotateSize, f.DiskCap/4)
	if f.KeepFor > 0 && f.RotateEvery == 0 {
		f.RotateEvery = min(f.KeepFor/4, time.Hour)
	}
	return nil
}

// IsSeries reports whether there is any limit.
func (f *Files) IsSeries() bool {
	return f.RotateSize > 0 || f.RotateEvery > 0 || f.KeepFor > 0 || f.DiskCap > 0
}

// ErrBusy refuses a second capture with one Path, which would delete the first one's files as its own old ones.
var ErrBusy = errors.New("another capture is being written there; give each its own -o")

// reserve makes the folder, and keeps other captures, of any process, away from Path and its series.
func (o *Options) reserve() (release func(), err error) {
	info, err := os.Stat(o.Path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: it is a folder or a device, and a capture needs a file", o.Path)
	}
	folder, name := filepath.Split(SeriesOf(o.Path))
	if err := os.MkdirAll(filepath.Clean(folder), 0o700); err != nil {
		return nil, err
	}
	if release, err = lock(filepath.Join(folder, "."+name+".lock")); err != nil {
		return nil, fmt.Errorf("%s: %w", o.Path, err)
	}
	return release, nil
}

const stampLayout = "20060102-150405.000000"

var stamp = regexp.MustCompile(`-\d{8}-\d{6}\.\d{6}(\.[^.]*)?$`)

// SeriesOf is the path of the series that a file's name makes it part of.
func SeriesOf(file string) string { return stamp.ReplaceAllString(file, "$1") }

// Series lists the files of the series with a path, oldest first.
func Series(path string) (files []string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // without the folder there are none
	for _, entry := range entries {
		if name := entry.Name(); stamp.MatchString(name) && SeriesOf(name) == filepath.Base(path) {
			files = append(files, filepath.Join(filepath.Dir(path), name))
		}
	}
	return files
}

type partFile struct {
	*os.File
	out             io.Writer
	part            int
	pruned, written time.Time
}

func (s *Spool) create() (*partFile, error) {
	path, now := s.Path, time.Now()
	_, missing := os.Lstat(path)
	if s.IsSeries() || s.Resume && missing == nil {
		extension := filepath.Ext(path)
		path = strings.TrimSuffix(path, extension) + "-" + now.UTC().Format(stampLayout) + extension
	}
	s.prune(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	metadata := bundle.Metadata{"startedAt": now.Unix()}
	maps.Copy(metadata, s.Metadata)
	writer, err := bundle.NewWriter(file, metadata)
	if err == nil {
		err = cmp.Or(private.Restrict(path), writer.Flush())
	}
	if err != nil {
		return nil, errors.Join(err, file.Close(), os.Remove(path))
	}
	s.mutex.Lock()
	s.totals.File = path
	s.mutex.Unlock()
	part := &partFile{File: file, out: file, pruned: now}
	if s.Wrap != nil {
		part.out = s.Wrap(file)
	}
	return part, nil
}

func (s *Spool) replace(old *partFile, part int) (file *partFile, err error) {
	if err = old.Close(); err == nil {
		file, err = s.create()
	}
	if err == nil {
		file.part = part
	}
	return file, err
}

// leaveIdle starts the next file if the current one has been quiet for so long that it is due to be deleted.
func (s *Spool) leaveIdle(file *partFile) (*partFile, error) {
	if s.KeepFor == 0 || file.written.IsZero() || time.Since(file.written) <= s.KeepFor {
		return file, nil
	}
	s.mutex.Lock()
	idle := len(s.queue) == 0 && s.filling.records == 0
	if idle {
		s.beginPart(time.Now().UnixMicro())
	}
	part := s.part
	s.mutex.Unlock()
	if !idle {
		return file, nil
	}
	return s.replace(file, part)
}

func (s *Spool) pruneNowAndThen(current *partFile) {
	if s.KeepFor > 0 && time.Since(current.pruned) >= min(s.KeepFor/4, time.Minute) {
		current.pruned = time.Now()
		s.prune(current.Name())
	}
}

// prune deletes the series' files that are too old, or leave no room for the current one. Those of earlier runs count.
func (o *Options) prune(current string) {
	if o.KeepFor == 0 && o.DiskCap == 0 {
		return
	}
	used := o.RotateSize
	for _, path := range slices.Backward(Series(o.Path)) {
		info, gone := os.Lstat(path)
		if gone != nil || filepath.Base(path) == filepath.Base(current) {
			continue
		}
		used += info.Size()
		if o.DiskCap > 0 && used > o.DiskCap || o.KeepFor > 0 && time.Since(info.ModTime()) > o.KeepFor {
			// One that somebody has open, on Windows, is tried again next time.
			if os.Remove(path) == nil && o.Deleted != nil {
				o.Deleted(path)
			}
		}
	}
}
