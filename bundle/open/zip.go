package open

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/klauspost/compress/zip"

	"brickshark/bundle/format"
	"brickshark/bundle/open/inflate"
)

// unzip writes the one capture that a zip holds.
func (c Converter) unzip(out io.Writer, file *io.SectionReader, limit int64) (notices []string, err error) {
	entry, err := c.captureIn(file)
	if err != nil {
		return nil, err
	}
	content, err := entry.Open()
	if err != nil {
		return nil, fmt.Errorf("it could not be inflated: %w", err)
	}
	defer content.Close()
	return inflate.Copy(out, content, file.Size(), limit)
}

// captureIn goes by content, as for a file on its own.
func (c Converter) captureIn(file *io.SectionReader) (*zip.File, error) {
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
		} else if found := format.Of(start); found != format.Unknown && found != format.Zip || c.StartsGameFile(start) {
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
	case slices.ContainsFunc(archive.File, func(entry *zip.File) bool { return format.IsTrafficName(path.Base(entry.Name)) }):
		return nil, errors.New("the zip holds traffic zips; unpack it first")
	}
	text := "the zip holds no bundle, no pcap"
	for _, game := range c.zips {
		text += ", and no packets named like " + game.PacketName()
	}
	return nil, errors.New(text)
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
	return io.ReadAll(io.LimitReader(content, format.PeekSize))
}
