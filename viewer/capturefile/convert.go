package capturefile

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"brickshark/bundle/asheron/pcapimport"
)

// ErrOtherPcap is for a pcap of anything but Asheron's Call.
var ErrOtherPcap = errors.New("the pcap has no Asheron's Call traffic, and one of LEGO Universe cannot be read: " +
	"DarkflameServer encrypts each connection (weakly, so guard the pcap like a password). " +
	"Record with `brickshark record` instead, which stands between the players and the server (docs/record.md)")

// Convert writes the bundle of a pcap or a traffic zip, or else the capture that a gzip, zstd or zip file holds, of at
// most most bytes. name is the file's, without its folder.
func Convert(out io.Writer, name string, file *io.SectionReader, most int64) (notices []string, err error) {
	if isZip(startOf(file)) {
		return unzip(out, name, file, most)
	}
	if !pcapimport.Is(startOf(file)) {
		return inflate(out, file, most)
	}
	if err = pcapimport.Import(out, file, file.Size(), nil); errors.Is(err, pcapimport.ErrNoTraffic) {
		err = ErrOtherPcap
	}
	return nil, err
}

// startOf leaves an error of reading to whatever reads on.
func startOf(file io.ReaderAt) []byte {
	start := make([]byte, 4)
	n, _ := file.ReadAt(start, 0)
	return start[:n]
}

func (f *File) convert() error {
	for start := startOf(f); isGzip(start) || isZstd(start) || isZip(start) || pcapimport.Is(start); start = startOf(f) {
		out, err := NewTemporary()
		if err != nil {
			return fmt.Errorf("it needs a temporary file: %w", err)
		}
		notices, err := Convert(out, filepath.Base(f.path), io.NewSectionReader(f, 0, f.size), neverAllowed)
		if f.Converted() {
			err = errors.Join(err, f.converted.Close())
		}
		f.converted, f.Notices = out, append(f.Notices, notices...)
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
