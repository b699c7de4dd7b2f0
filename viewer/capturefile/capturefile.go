// Package capturefile opens a bundle, a pcap or a traffic zip on disk, compressed or not, and notices if it changes.
// It is not public API and may change.
package capturefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"brickshark/bundle/format"
	"brickshark/bundle/open"
)

// File is a bundle's bytes. ReadAt is safe for concurrent use.
type File struct {
	// Notices are sentences about what is wrong with its compression.
	Notices []string
	// KeyNotices are sentences about keys that fit nothing in it.
	KeyNotices []string
	// IsTrafficZip says that its times were invented as it was opened.
	IsTrafficZip bool

	path      string
	disk      *os.File
	seen      fs.FileInfo
	edges     []byte   // of the file as seen
	converted *os.File // nil if it is a plain bundle
	size      int64
}

// The ways in which a file can stop being the one that was opened.
var (
	ErrVanished = errors.New("the file was removed or renamed while it was being read")
	ErrReplaced = errors.New("the file was replaced by another while it was being read")
	ErrShrank   = errors.New("the file shrank while it was being read")
	ErrChanged  = errors.New("the file was rewritten while it was being read")
)

// OpenRegular looks first, since opening a pipe would wait for its writer.
func OpenRegular(path string) (*os.File, fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, &fs.PathError{Op: "open", Path: path, Err: errors.New("it is a folder or a pipe, not a file")}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	if info, err = file.Stat(); err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, info, nil
}

// Open makes a temporary bundle of any other file first. Its errors name the path.
func Open(path string, converter open.Converter) (*File, error) {
	disk, info, err := OpenRegular(path)
	if err != nil {
		return nil, err
	}
	f := &File{path: path, disk: disk, seen: info, size: info.Size()}
	f.edges, err = f.edgesAt(f.size)
	if err == nil {
		err = f.convert(converter)
	}
	if err != nil {
		return nil, errors.Join(&fs.PathError{Op: "open", Path: path, Err: err}, f.Close())
	}
	return f, nil
}

const maxInflated = 16 << 30

func (f *File) convert(converter open.Converter) error {
	for converter.NeedsConverting(f) {
		out, err := NewTemporary()
		if err != nil {
			return fmt.Errorf("it needs a temporary file: %w", err)
		}
		isPcap := format.OfFile(f).IsPcap()
		f.IsTrafficZip = format.OfFile(f) == format.Zip && converter.HoldsTraffic(f, f.size)
		notices, err := converter.Convert(out, filepath.Base(f.path), io.NewSectionReader(f, 0, f.size), maxInflated)
		if f.Converted() {
			err = errors.Join(err, f.converted.Close())
		}
		f.converted = out
		if isPcap {
			f.KeyNotices = notices
		} else {
			f.Notices = append(f.Notices, notices...)
		}
		if err != nil {
			return err
		}
		f.size, err = out.Seek(0, io.SeekCurrent)
		if err != nil {
			return err
		}
	}
	return nil
}

// Size is that of the bundle, once converted.
func (f *File) Size() int64 { return f.size }

// Converted reports whether the file is anything but a plain bundle.
func (f *File) Converted() bool { return f.converted != nil }

func (f *File) ReadAt(into []byte, offset int64) (int, error) {
	if f.Converted() {
		return f.converted.ReadAt(into, offset)
	}
	return f.disk.ReadAt(into, offset)
}

// Stored reads the file as it is on disk, up to the size that it was opened with.
func (f *File) Stored() io.Reader { return io.NewSectionReader(f.disk, 0, f.seen.Size()) }

// Close also frees the temporary bundle.
func (f *File) Close() error {
	if f.Converted() {
		return errors.Join(f.converted.Close(), f.disk.Close())
	}
	return f.disk.Close()
}

// edgesAt is the first and the last few kilobytes of a size, by which growth is told from a longer rewrite.
func (f *File) edgesAt(size int64) ([]byte, error) {
	n := min(size, 4<<10)
	edges := make([]byte, 2*n)
	_, err := f.disk.ReadAt(edges[:n], 0)
	if err == nil {
		_, err = f.disk.ReadAt(edges[n:], size-n)
	}
	if errors.Is(err, io.EOF) {
		err = ErrShrank
	}
	return edges, err
}

// Verify is nil if the file is as it was, or has only grown.
func (f *File) Verify() error {
	_, err := f.look()
	return err
}

// Grow is Verify that takes in what has been added. The file must not be Converted.
func (f *File) Grow() (grown bool, err error) {
	now, err := f.look()
	if err != nil || now.Size() == f.size {
		return false, err
	}
	f.seen, f.size = now, now.Size()
	f.edges, err = f.edgesAt(f.size)
	return err == nil, err
}

func (f *File) look() (fs.FileInfo, error) {
	rewritten := func(now fs.FileInfo) bool {
		return now.Size() == f.seen.Size() && !now.ModTime().Equal(f.seen.ModTime())
	}
	now, err := os.Stat(f.path)
	if err == nil && rewritten(now) {
		// An append sets the time before the size, so one may be under way.
		time.Sleep(200 * time.Millisecond)
		now, err = os.Stat(f.path)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, ErrVanished
	case err != nil:
		return nil, err
	case !os.SameFile(now, f.seen):
		return nil, ErrReplaced
	case now.Size() < f.seen.Size():
		return nil, ErrShrank
	}
	edges, err := f.edgesAt(f.seen.Size())
	if err == nil && (rewritten(now) || !bytes.Equal(edges, f.edges)) {
		err = ErrChanged
	}
	return now, err
}
