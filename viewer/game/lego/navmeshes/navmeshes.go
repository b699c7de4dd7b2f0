// Package navmeshes makes ground of DarkflameServer's navmeshes. It is not public API and may change.
package navmeshes

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/klauspost/compress/zip"

	"brickshark/decode/lego/gamedata/navmesh"
	"brickshark/viewer/page/userdata"
	"brickshark/world3d/mesh"
)

// Lift is how far a navmesh is taken to lie above the ground. It is about 0.2 in Nimbus Station, and up to 1 elsewhere.
const Lift = 0.5

const maxZipSize = 256 << 20 // before and after inflating

// A browser or file manager may add to the name, as in "1200 (1).bin".
var zoneName = regexp.MustCompile(`(?i)(?:^|[/\\])(\d+)(?: [^/\\]*)?\.bin$`)

// ZoneOf goes by a file's name, since nothing in it says.
func ZoneOf(path string) (zone uint16, found bool) {
	match := zoneName.FindStringSubmatch(path)
	if match == nil {
		return 0, false
	}
	number, err := strconv.ParseUint(match[1], 10, 16)
	return uint16(number), err == nil
}

// Floor reads one navmesh, and lowers it to where feet are.
func Floor(file io.Reader) (*mesh.Floor, error) {
	data, err := io.ReadAll(io.LimitReader(file, navmesh.MaxSize+1))
	if err != nil {
		return nil, err
	}
	parsed, err := navmesh.Parse(data)
	if err != nil {
		return nil, err
	}
	if len(parsed.Triangles) == 0 {
		return nil, errors.New("the navmesh has no ground in it")
	}
	for i := range parsed.Vertices {
		parsed.Vertices[i][1] -= Lift
	}
	return &mesh.Floor{Vertices: parsed.Vertices, Triangles: parsed.Triangles}, nil
}

var numberedName = regexp.MustCompile(`(?i)\d\.bin`)

// InZip reports whether a zip has a navmesh. It looks at the last names first, since a zip of traffic has very many.
func InZip(file *io.SectionReader) bool {
	end := make([]byte, min(file.Size(), 64<<10))
	if _, err := file.ReadAt(end, file.Size()-int64(len(end))); err != nil || !numberedName.Match(end) {
		return false
	}
	entries, _ := zoneEntries(file)
	return slices.ContainsFunc(entries[:min(len(entries), userdata.MaxGrounds)], func(entry *zip.File) bool {
		content, err := entry.Open()
		if err != nil {
			return false
		}
		defer content.Close()
		start, _ := io.ReadAll(io.LimitReader(content, 4))
		return navmesh.Is(start)
	})
}

func zoneEntries(file *io.SectionReader) ([]*zip.File, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(archive.File, func(entry *zip.File) bool {
		_, isZone := ZoneOf(entry.Name)
		return !isZone
	}), nil
}

// Read takes a navmesh, or a zip of them. A bad one in a zip costs only itself.
func Read(name string, file *io.SectionReader) (grounds []userdata.Ground, notices []string, err error) {
	start := make([]byte, 4)
	if _, err := file.ReadAt(start, 0); err == nil && !navmesh.Is(start) {
		return readZip(file)
	}
	zone, found := ZoneOf(name)
	if !found {
		return nil, nil, errors.New("only its name can say which zone a navmesh is for, so name it as the server does, such as 1200.bin")
	}
	floor, err := Floor(file)
	if err != nil {
		return nil, nil, err
	}
	return []userdata.Ground{{Zone: zone, Floor: floor}}, nil, nil
}

func readZip(file *io.SectionReader) (grounds []userdata.Ground, notices []string, err error) {
	tooLarge := fmt.Errorf("a zip of navmeshes may hold up to %d of them, and %d MiB", userdata.MaxGrounds, maxZipSize>>20)
	if file.Size() > maxZipSize {
		return nil, nil, tooLarge
	}
	whole := make([]byte, file.Size()) // inflating reads small pieces, which are slow in a browser
	if _, err := file.ReadAt(whole, 0); err != nil {
		return nil, nil, err
	}
	entries, err := zoneEntries(io.NewSectionReader(bytes.NewReader(whole), 0, file.Size()))
	if err != nil {
		return nil, nil, err
	}
	var inflated uint64 // package zip holds each entry to its stated size
	for _, entry := range entries {
		inflated += min(entry.UncompressedSize64, maxZipSize+1)
	}
	if len(entries) > userdata.MaxGrounds || inflated > maxZipSize {
		return nil, nil, tooLarge
	}
	for _, entry := range entries {
		floor, err := floorIn(entry)
		if err != nil {
			notices = append(notices, fmt.Sprintf("%s is left out: %v.", entry.Name, err))
			continue
		}
		zone, _ := ZoneOf(entry.Name)
		grounds = append(grounds, userdata.Ground{Zone: zone, Floor: floor})
	}
	return grounds, notices, nil
}

func floorIn(entry *zip.File) (*mesh.Floor, error) {
	content, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return Floor(content)
}
