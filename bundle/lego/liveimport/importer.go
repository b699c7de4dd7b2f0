package liveimport

import (
	"io"

	"brickshark/bundle/format"
)

// Importer is the game's format.ZipImporter.
type Importer struct{}

// PacketName is an example of what a packet's file is called.
func (Importer) PacketName() string { return PacketName }

// HoldsTraffic reports whether a file is a traffic zip.
func (Importer) HoldsTraffic(file io.ReaderAt, size int64) bool { return HoldsTraffic(file, size) }

// ImportZips writes the bundle of a play session, for viewing.
func (Importer) ImportZips(out io.Writer, session format.Session) ([]format.Problem, error) {
	linkName := ""
	if session.Linked {
		linkName, _ = LinkName(session.Name, session.Zips) // View fails alike, and says why
	}
	result, err := View(out, session.Name, session.Zips, Times(session.EstimateTimes), linkName)
	return result.Problems, err
}
