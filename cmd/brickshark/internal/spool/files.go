package spool

import (
	"cmp"
	"errors"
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
	if f.RotateSize = cmp.Or(f.RotateSize, f.DiskCap/4); f.KeepFor > 0 && f.RotateEvery == 0 {
		f.RotateEvery = min(f.KeepFor/4, time.Hour)
	}
	return nil
}

func (f *Files) isSeries() bool { return f.RotateSize > 0 || f.RotateEvery > 0 }

const stampLayout = "20060102-150405.000000"

var stamp = regexp.MustCompile(`^-\d{8}-\d{6}\.\d{6}$`)

type partFile struct {
	*os.File
	out    io.Writer
	part   int
	pruned time.Time
}

func (s *Spool) create() (*partFile, error) {
	path, now := s.Path, time.Now()
	if extension := filepath.Ext(path); s.isSeries() {
		path = strings.TrimSuffix(path, extension) + "-" + now.UTC().Format(stampLayout) + extension
	}
	if err := s.prune(path); err != nil {
		return nil, err
	}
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

func (s *Spool) pruneNowAndThen(current *partFile) error {
	if s.KeepFor == 0 || time.Since(current.pruned) < min(s.KeepFor/4, time.Minute) {
		return nil
	}
	current.pruned = time.Now()
	return s.prune(current.Name())
}

// prune deletes the series' files that are too old, or leave no room for the current one. Those of earlier runs count.
func (f *Files) prune(current string) error {
	if f.KeepFor == 0 && f.DiskCap == 0 {
		return nil
	}
	folder, extension := filepath.Dir(f.Path), filepath.Ext(f.Path)
	entries, err := os.ReadDir(folder)
	used := f.RotateSize
	for _, entry := range slices.Backward(entries) {
		middle, isOurs := strings.CutPrefix(entry.Name(), strings.TrimSuffix(filepath.Base(f.Path), extension))
		middle, hasExtension := strings.CutSuffix(middle, extension)
		if !isOurs || !hasExtension || !stamp.MatchString(middle) || entry.Name() == filepath.Base(current) {
			continue
		}
		info, gone := entry.Info()
		if gone != nil {
			continue
		}
		if used += info.Size(); f.DiskCap > 0 && used > f.DiskCap || f.KeepFor > 0 && time.Since(info.ModTime()) > f.KeepFor {
			// One that somebody has open, on Windows, is tried again next time.
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	return err
}
