// Package gamefile says what one of the game's files is and holds, going by its content. It is not public API and may
// change.
package gamefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"brickshark/bundle/format"
	"brickshark/decode/lego/gamedata"
	"brickshark/decode/lego/gamedata/dds"
	"brickshark/decode/lego/gamedata/geometry"
	"brickshark/decode/lego/gamedata/kfm"
	"brickshark/decode/lego/gamedata/lxfml"
	"brickshark/decode/lego/gamedata/navmesh"
	"brickshark/decode/lego/gamedata/nif"
	"brickshark/decode/lego/gamedata/pack"
	"brickshark/decode/lego/gamedata/sd0"
	"brickshark/decode/lego/gamedata/sqlite"
)

// ErrUnknown is for a file of no kind that is read.
var ErrUnknown = errors.New("it is not a game file that Brickshark reads: " +
	"nif, dds, kfm, lxfml, lxf, g, navmesh, luz, lvl, raw, pk, pki, sd0, CDServer.sqlite, cdclient.fdb or locale.xml")

// marked is the kinds that their first bytes give away, and that are read whole.
var marked = []struct {
	is       func(start []byte) bool
	describe func(data []byte) (Facts, error)
}{
	{nif.Sniff, describeMesh},
	{dds.Sniff, describeTexture},
	{kfm.Sniff, describeAnimationSet},
	{geometry.Sniff, describeBrick},
	{navmesh.Is, describeNavmesh},
	{lxfml.Sniff, describeLXFML},
	{isChunkedLevel, describeLevel},
}

// unmarked is the kinds that only reading them gives away.
var unmarked = []func(data []byte) (Facts, error){describeTerrain, describeZone, describeLevel, describePackIndex}

// Describe reads a file. The first fact is its kind.
func Describe(file sqlite.File, size int64) (Facts, error) {
	content := io.NewSectionReader(file, 0, size)
	start, err := io.ReadAll(io.LimitReader(content, gamedata.SniffSize))
	switch {
	case err != nil:
		return nil, err
	case size == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(start, []byte(pack.Magic)):
		return describePack(content)
	case format.Of(start) == format.Bundle || format.Of(start).IsPcap():
		return nil, errors.New("it is a capture, not a game file; brickshark info describes it")
	}
	tables := gamedata.Sniff(start, size)
	if tables == gamedata.SQLite || tables == gamedata.Locale {
		return describeTables(file, size, tables)
	}
	facts, err := describeWhole(content, start)
	if tables == gamedata.FDB && errors.Is(err, ErrUnknown) { // its mark is so faint that a zone's files have it too
		return describeTables(file, size, tables)
	}
	return facts, err
}

func describeWhole(content *io.SectionReader, start []byte) (Facts, error) {
	if content.Size() > pack.MaxFileSize {
		return nil, fmt.Errorf("the file is above the limit of %d MiB", pack.MaxFileSize>>20)
	}
	data := make([]byte, content.Size())
	if _, err := content.ReadAt(data, 0); err != nil {
		return nil, err
	}
	inflatedStart, _ := sd0.Inflate(start, gamedata.SniffSize)
	if bytes.HasPrefix(start, []byte(sd0.Magic)) || lxfml.Sniff(inflatedStart) {
		return describeCompressed(data)
	}
	return describeData(data)
}

func describeData(data []byte) (Facts, error) {
	for _, kind := range marked {
		if kind.is(data[:min(len(data), gamedata.SniffSize)]) {
			return kind.describe(data)
		}
	}
	if lxfml.IsLXF(bytes.NewReader(data), int64(len(data))) {
		return describeLXF(data)
	}
	for _, describe := range unmarked {
		if facts, err := describe(data); err == nil {
			return facts, nil
		}
	}
	return nil, ErrUnknown
}

// describeCompressed gives the kind of what is inside, or else sd0.
func describeCompressed(data []byte) (Facts, error) {
	inflated, err := sd0.Inflate(data, pack.MaxFileSize)
	if err != nil {
		return nil, fmt.Errorf("it cannot be inflated: %w", err)
	}
	facts, err := describeData(inflated)
	if errors.Is(err, ErrUnknown) {
		facts, err = Facts{{"kind", "sd0"}}, nil
	}
	if err != nil {
		return nil, err
	}
	return append(facts, Fact{"inflated_bytes", len(inflated)}), nil
}
