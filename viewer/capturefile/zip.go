package capturefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/klauspost/compress/zip"

	"brickshark/bundle"
	"brickshark/bundle/asheron/pcapimport"
	"brickshark/bundle/lego/liveimport"
)

func isZip(start []byte) bool {
	return bytes.HasPrefix(start, []byte("PK\x03\x04")) || bytes.HasPrefix(start, []byte("PK\x05\x06"))
}

// unzip writes the bundle of a traffic zip, or the one capture that any other zip holds.
func unzip(out io.Writer, name string, file *io.SectionReader, most int64) (notices []string, err error) {
	if liveimport.HoldsTraffic(file, file.Size()) {
		return convertTraffic(out, liveimport.Zip{Name: name, File: file, Size: file.Size()})
	}
	entry, err := captureIn(file)
	if err != nil {
		return nil, err
	}
	content, err := entry.Open()
	if err != nil {
		return nil, notInflated(err)
	}
	defer content.Close()
	inflated := &salvager{Reader: content}
	if err := copyInflated(out, inflated, file.Size(), most); err != nil {
		return nil, err
	}
	return noticesOf(inflated.err)
}

func convertTraffic(out io.Writer, traffic liveimport.Zip) (notices []string, err error) {
	result, err := liveimport.View(out, traffic.Name, []liveimport.Zip{traffic}, "")
	for _, problem := range result.Problems {
		if errors.Is(err, liveimport.ErrNothing) {
			return nil, errors.New(problem.Reason)
		}
		notices = append(notices, "In this zip, "+problem.Reason+".")
	}
	return notices, err
}

// captureIn goes by content, as for a file on its own.
func captureIn(file *io.SectionReader) (*zip.File, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no path is ever used
		return nil, errors.New("it is not a zip file, or it is cut short or damaged")
	}
	var captures []*zip.File
	var unread error
	for _, entry := range archive.File {
		start, err := startOfEntry(entry)
		if err != nil {
			unread = fmt.Errorf("%q in the zip could not be inflated: %w", entry.Name, err)
		} else if string(start) == bundle.Magic || pcapimport.Is(start) || isGzip(start) || isZstd(start) {
			captures = append(captures, entry)
		}
	}
	switch {
	case len(captures) == 1:
		return captures[0], nil
	case len(captures) > 1:
		return nil, fmt.Errorf("the zip holds %d captures, such as %q and %q; unpack it and choose", len(captures), captures[0].Name, captures[1].Name)
	case unread != nil:
		return nil, unread
	case slices.ContainsFunc(archive.File, func(entry *zip.File) bool { return liveimport.IsTrafficName(path.Base(entry.Name)) }):
		return nil, errors.New("the zip holds traffic zips; unpack it first")
	}
	return nil, errors.New("the zip holds no bundle, no pcap, and no packets named like 12_1001-50000_[53-05-00-00].bin")
}

func startOfEntry(entry *zip.File) ([]byte, error) {
	const encrypted = 1
	if entry.Flags&encrypted != 0 {
		return nil, errors.New("it needs a password")
	}
	content, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(io.LimitReader(content, int64(len(bundle.Magic))))
}
