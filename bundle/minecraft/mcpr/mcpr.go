// Package mcpr turns ReplayMod's recordings of Minecraft 1.8 into bundles. It is not public API and may change.
//
// A recording is a zip. Its metaData.json has the start and the versions. Its recording.tmcpr has the packets to one
// client, each as big-endian i32s for its milliseconds since the start and its size, and then its ID and body.
package mcpr

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"brickshark/bundle/minecraft/session"
	"brickshark/decode/minecraft/packet"
	"brickshark/decode/minecraft/stream"
)

const (
	packetsName = "recording.tmcpr"
	factsName   = "metaData.json"
	maxFacts    = 16 << 20

	firstWithLogin = 14 // the file format from which the packets start in the state Login
	lastTime       = 253402300799999
)

// impliedProtocols has the protocol of each file format that does not name it.
var impliedProtocols = []int32{47, 47, 110, 210, 315, 316, 335, 338, 5, 340}

// facts is the part of metaData.json that is needed.
type facts struct {
	Date              int64 // Unix milliseconds
	FileFormatVersion int
	Protocol          int32
	SelfID            int32 // the recording player's entity, or -1
}

// Importer is a format.FileImporter.
type Importer struct{}

// Starts knows a recording by the name of its zip's first file.
func (Importer) Starts(start []byte) bool {
	const nameAt = 30
	if len(start) < nameAt || string(start[:4]) != "PK\x03\x04" {
		return false
	}
	return strings.HasPrefix(string(start[nameAt:]), packetsName) || strings.HasPrefix(string(start[nameAt:]), factsName)
}

// HoldsInZip knows a recording whatever the order of its files.
func (Importer) HoldsInZip(file *io.SectionReader) bool {
	_, err := find(file, packetsName)
	return err == nil
}

func find(file *io.SectionReader, name string) (*zip.File, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no path is ever used
		return nil, errors.New("the ReplayMod recording is cut short or damaged")
	}
	at := slices.IndexFunc(archive.File, func(entry *zip.File) bool { return entry.Name == name })
	if at < 0 {
		return nil, fmt.Errorf("the ReplayMod recording has no %s", name)
	}
	return archive.File[at], nil
}

// ImportFile writes a recording as a bundle. If the packets are damaged after the first, it keeps those before.
func (Importer) ImportFile(out io.Writer, file *io.SectionReader) error {
	about, err := readFacts(file)
	if err != nil {
		return err
	}
	packets, err := find(file, packetsName)
	if err != nil {
		return err
	}
	// The metadata comes first in the bundle, so one pass only looks.
	summary, count, inflated := session.Summary{From: session.FromMcpr}, 0, int64(0)
	damage, err := eachPacket(packets, func(_ int32, payload []byte) error {
		const recordHeader = 52
		count, inflated = count+min(len(payload), 1), inflated+recordHeader+int64(len(payload))
		summary.Edited = summary.Edited || isEditedLogin(payload)
		return session.CheckInflation(file.Size(), inflated)
	})
	switch {
	case err != nil:
		return err
	case count == 0 && damage != "":
		return errors.New("the ReplayMod recording does not read " + damage)
	}
	summary.Stopped = damage
	output, err := session.NewOutput(out, summary)
	if err != nil {
		return err
	}
	player := newPlayer(output.Labeller, about)
	_, err = eachPacket(packets, func(milliseconds int32, payload []byte) error {
		player.add(milliseconds, payload)
		return output.Err()
	})
	if err != nil {
		return err
	}
	return output.Flush()
}

func readFacts(file *io.SectionReader) (about facts, err error) {
	entry, err := find(file, factsName)
	if err != nil {
		return about, err
	}
	content, err := entry.Open()
	if err == nil {
		defer content.Close()
		err = json.NewDecoder(io.LimitReader(content, maxFacts)).Decode(&about)
	}
	if err != nil {
		return about, fmt.Errorf("the ReplayMod recording's %s does not read: %w", factsName, err)
	}
	if about.Protocol == 0 && about.FileFormatVersion >= 0 && about.FileFormatVersion < len(impliedProtocols) {
		about.Protocol = impliedProtocols[about.FileFormatVersion]
	}
	switch {
	case about.Protocol == 0:
		return about, fmt.Errorf("the ReplayMod recording has the file format %d and names no protocol", about.FileFormatVersion)
	case about.Protocol != packet.Protocol:
		return about, stream.VersionError(about.Protocol)
	case about.Date < 0 || about.Date > lastTime:
		return about, fmt.Errorf("the ReplayMod recording's date, %d, is out of range", about.Date)
	}
	return about, nil
}

// eachPacket stops at damage, and says where that is. err is that of visit.
func eachPacket(entry *zip.File, visit func(milliseconds int32, payload []byte) error) (damage string, err error) {
	offset := int64(0)
	at := func(reason any) (string, error) {
		return fmt.Sprintf("at offset %d of %s: %v", offset, packetsName, reason), nil
	}
	content, err := entry.Open()
	if err != nil {
		return at(err)
	}
	defer content.Close()
	source := bufio.NewReaderSize(content, 256<<10)
	var header [8]byte
	var payload []byte
	for {
		if _, err := io.ReadFull(source, header[:]); errors.Is(err, io.EOF) {
			return "", nil
		} else if errors.Is(err, zip.ErrChecksum) {
			return at("the zip's checksum is wrong, so the packets before may be wrong too")
		} else if err != nil {
			return at(err)
		}
		size := binary.BigEndian.Uint32(header[4:])
		if size > packet.MaxPayload {
			return at(packet.ErrTooLarge)
		}
		payload = slices.Grow(payload[:0], int(size))[:size]
		if _, err := io.ReadFull(source, payload); err != nil {
			return at("it ends within a packet")
		}
		if err := visit(int32(binary.BigEndian.Uint32(header[:])), payload); err != nil {
			return "", err
		}
		offset += int64(len(header) + len(payload))
	}
}
