package watch

import (
	"bytes"
	"context"

	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
)

// Live is a Watcher of records as they happen. It keeps them, as a bundle in memory. It is not safe for concurrent use.
type Live struct {
	watcher *Watcher
	file    bytes.Buffer
	writer  *bundle.Writer
}

// NewLive takes the metadata that a bundle of the records would have. It calls tell for each event, during Add.
func NewLive(metadata bundle.Metadata, games *game.Set, tell func(Event)) (*Live, error) {
	l := &Live{}
	var err error
	if l.writer, err = bundle.NewWriter(&l.file, metadata); err != nil {
		return nil, err
	}
	if err := l.writer.Flush(); err != nil {
		return nil, err
	}
	x, err := index.Open(bytes.NewReader(l.file.Bytes()), int64(l.file.Len()), games)
	if err != nil {
		return nil, err
	}
	l.watcher = New(x, tell)
	return l, l.watcher.CatchUp(context.Background())
}

// Add takes the next record, and does not keep its bytes.
func (l *Live) Add(record bundle.Record) error {
	if err := l.writer.Write(record); err != nil {
		return err
	}
	if err := l.writer.Flush(); err != nil {
		return err
	}
	l.watcher.source.Grow(bytes.NewReader(l.file.Bytes()), int64(l.file.Len()))
	return l.watcher.CatchUp(context.Background())
}
