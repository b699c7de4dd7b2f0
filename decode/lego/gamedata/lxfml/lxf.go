package lxfml

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/zip"

	"brickshark/decode/lego/gamedata/sd0"
)

// IsLXF reports whether a file is a zip of one model, with nothing but pictures beside it.
func IsLXF(file io.ReaderAt, size int64) bool {
	_, err := modelEntry(file, size)
	return err == nil
}

// ParseLXF is Parse for the model in an .lxf. It refuses one that inflates to more than sd0.MaxModelSize.
func ParseLXF(data []byte) (*Model, error) {
	entry, err := modelEntry(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("it is not an LXF model: %w", err)
	}
	// The zip reader gives no more than the stated size.
	if entry.UncompressedSize64 > sd0.MaxModelSize {
		return nil, fmt.Errorf("the model inflates to more than the limit of %d MiB", sd0.MaxModelSize>>20)
	}
	inflater, err := entry.Open()
	if err != nil {
		return nil, fmt.Errorf("the model cannot be unpacked: %w", err)
	}
	defer inflater.Close()
	text, damage := io.ReadAll(inflater)
	model, err := Parse(text)
	switch {
	case damage != nil && err != nil:
		return nil, fmt.Errorf("the model cannot be unpacked: %w", damage)
	case damage != nil:
		model.Notices = append(model.Notices, fmt.Sprintf("The file is damaged, so bricks may be wrong or missing: %v.", damage))
	}
	return model, err
}

func modelEntry(file io.ReaderAt, size int64) (model *zip.File, err error) {
	if size > sd0.MaxModelSize {
		return nil, fmt.Errorf("it is above the limit of %d MiB", sd0.MaxModelSize>>20)
	}
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, err
	}
	for _, entry := range archive.File {
		switch name := strings.ToLower(entry.Name); {
		case strings.HasSuffix(name, "/"), strings.HasPrefix(path.Base(name), "."): // macOS adds hidden files
		case path.Ext(name) == ".png":
		case path.Ext(name) == ".lxfml" && model == nil:
			model = entry
		default:
			return nil, fmt.Errorf("it also holds %.80q", entry.Name)
		}
	}
	if model == nil {
		return nil, errors.New("it holds no .lxfml file")
	}
	return model, nil
}
