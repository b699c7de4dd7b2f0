package replaycmd

import (
	"context"
	"errors"
	"io"
	"os"

	"brickshark/bundle"
	"brickshark/cmd/brickshark/internal/replay"
	"brickshark/viewer/capturefile"
	"brickshark/viewer/index"
)

// transcript is what a replay saw, as a bundle in a temporary file.
type transcript struct {
	replay.Outcome
	file *os.File
}

func (t *transcript) close() { _ = t.file.Close() } // it has no name, so nothing is lost

func (t *transcript) content() (*io.SectionReader, error) {
	size, err := t.file.Seek(0, io.SeekEnd)
	return io.NewSectionReader(t.file, 0, size), err
}

func (t *transcript) copyTo(out io.Writer) error {
	content, err := t.content()
	if err == nil {
		_, err = io.Copy(out, content)
	}
	return err
}

// index reads it with the game data of another capture. An interrupted replay is still compared.
func (t *transcript) index(ctx context.Context, like *index.Index) (*index.Index, error) {
	content, err := t.content()
	if err != nil {
		return nil, err
	}
	return index.Build(context.WithoutCancel(ctx), content, content.Size(), like.Games(), like.GameData(), nil)
}

// addMetadata writes the bundle anew, since its metadata comes first.
func (t *transcript) addMetadata(key string, value any) error {
	content, err := t.content()
	if err != nil {
		return err
	}
	reader, err := bundle.NewReader(content, content.Size())
	if err != nil {
		return err
	}
	metadata := reader.Metadata()
	metadata[key] = value
	file, err := capturefile.NewTemporary()
	if err != nil {
		return err
	}
	if err := copyBundle(file, metadata, reader); err != nil {
		return errors.Join(err, file.Close())
	}
	t.close()
	t.file = file
	return nil
}

func copyBundle(out io.Writer, metadata bundle.Metadata, records *bundle.Reader) error {
	writer, err := bundle.NewWriter(out, metadata)
	for err == nil {
		var record bundle.Record
		if record, err = records.Next(); err == nil {
			err = writer.Write(record)
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return writer.Flush()
}
