// Package open makes a bundle of a pcap, of traffic zips, or of a compressed file. It is not public API and may change.
package open

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"brickshark/bundle/format"
	"brickshark/bundle/open/inflate"
	"brickshark/bundle/pcap"
)

// Converter knows the games' formats.
type Converter struct {
	// Keys are the user's, for encrypted pcaps.
	Keys []format.Key

	importers []any
	files     []format.FileImporter
	zips      []format.ZipImporter
}

// NewConverter takes the games' importers, in order of preference. Each implements an interface of package format.
func NewConverter(importers ...any) Converter {
	return Converter{
		importers: importers,
		files:     format.Among[format.FileImporter](importers),
		zips:      format.Among[format.ZipImporter](importers),
	}
}

// Convert writes the bundle of a pcap, a traffic zip or a game's own file, or else the capture that a gzip, zstd or zip file
// holds, which may need converting in turn. It inflates up to limit bytes. name is the file's, without its folder.
func (c Converter) Convert(out io.Writer, name string, file *io.SectionReader, limit int64) (notices []string, err error) {
	if game := c.importerOf(file); game != nil {
		return nil, game.ImportFile(&limitedWriter{out: out, limit: limit}, file)
	}
	switch found := format.OfFile(file); {
	case found.IsPcap():
		return c.importPcap(out, file)
	case found == format.Zip && c.HoldsTraffic(file, file.Size()):
		return c.importZip(out, format.TrafficZip{Name: name, File: file, Size: file.Size()})
	case found == format.Zip:
		return c.unzip(out, file, limit)
	}
	return inflate.File(out, file, limit, c.StartsGameFile)
}

// noTraffic is a format.ErrNoTraffic that names the games.
type noTraffic string

func (e noTraffic) Error() string { return string(e) }
func (noTraffic) Unwrap() error   { return format.ErrNoTraffic }

func (c Converter) importPcap(out io.Writer, file *io.SectionReader) (notices []string, err error) {
	frames := pcap.Frames(file, file.Size())
	var titles []string
	var unreadable error // in which another game may still find something
	passesOn := func(title string, err error) bool {
		titles = append(titles, title)
		if errors.Is(err, format.ErrNotPcap) {
			unreadable = cmp.Or(unreadable, err)
			return true
		}
		return errors.Is(err, format.ErrNoTraffic)
	}
	for _, importer := range c.importers {
		switch game := importer.(type) {
		case format.PcapImporter:
			if err := game.ImportPcap(out, frames); !passesOn(game.Title(), err) {
				return nil, err
			}
		case format.KeyedPcapImporter:
			if notices, err := game.ImportKeyedPcap(out, frames, c.Keys); !passesOn(game.Title(), err) {
				return notices, err
			}
		}
	}
	if unreadable != nil {
		return nil, unreadable
	}
	return nil, noTraffic("the pcap has no " + anyOf(titles) + " traffic")
}

func anyOf(titles []string) string {
	if last := len(titles) - 1; last > 0 {
		return strings.Join(titles[:last], ", ") + " or " + titles[last]
	}
	return cmp.Or(strings.Join(titles, ""), "known")
}

// HoldsTraffic reports whether a file is a traffic zip of any game.
func (c Converter) HoldsTraffic(file io.ReaderAt, size int64) bool {
	return slices.ContainsFunc(c.zips, func(game format.ZipImporter) bool { return game.HoldsTraffic(file, size) })
}

// ImportZips writes the bundle of a play session.
func (c Converter) ImportZips(out io.Writer, session format.Session) (problems []format.Problem, err error) {
	for _, game := range c.zips {
		if problems, err = game.ImportZips(out, session); !errors.Is(err, format.ErrNoZip) {
			return problems, err
		}
	}
	return problems, format.ErrNoZip
}

func (c Converter) importZip(out io.Writer, zip format.TrafficZip) (notices []string, err error) {
	problems, err := c.ImportZips(out, format.Session{Name: zip.Name, Zips: []format.TrafficZip{zip}})
	for _, problem := range problems {
		if errors.Is(err, format.ErrNoZip) {
			return nil, errors.New(problem.Reason)
		}
		notices = append(notices, "In this zip, "+problem.Reason+".")
	}
	return notices, err
}
