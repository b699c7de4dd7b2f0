//go:build js && wasm

// Command importer turns dropped files into what the engine reads: game data into compact tables, and zips of live
// traffic, a pcap or a compressed file into a bundle. It holds SQLite, which is larger than the whole engine, so the page
// fetches it only when needed and ends its worker afterwards.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"syscall/js"

	"brickshark/bundle/lego/liveimport"
	"brickshark/decode/lego/gamedata/load"
	"brickshark/viewer/capturefile"
	"brickshark/wasm/browser"
)

// These formats are read in small pieces, each of which would cost milliseconds from a file on disk.
const inMemoryLimit = 256 << 20

// Chromium keeps this much of Blobs in memory, and more only if it may use the disk.
const maxInflated = 2 << 30

type droppedFile struct{ io.ReaderAt }

func (droppedFile) Name() string { return "" }

func main() {
	browser.Serve(func(op string, arguments []byte, files []*io.SectionReader) (any, js.Value, error) {
		file := files[0]
		if op == "convert" {
			return convert(arguments, file)
		}
		source := droppedFile{file}
		if file.Size() <= inMemoryLimit {
			content := make([]byte, file.Size())
			if _, err := io.ReadFull(file, content); err != nil {
				return nil, js.Undefined(), err
			}
			source.ReaderAt = bytes.NewReader(content)
		}
		if op == "live" {
			return importLive(arguments, source)
		}
		tables, err := load.File(source, file.Size())
		return tables, js.Undefined(), err
	})
}

// convert leaves a traffic zip to importLive, since it may be one of several.
func convert(arguments []byte, file *io.SectionReader) (any, js.Value, error) {
	var request struct{ Name string }
	if err := json.Unmarshal(arguments, &request); err != nil {
		return nil, js.Undefined(), err
	}
	if liveimport.HoldsTraffic(file, file.Size()) {
		return struct{}{}, js.Undefined(), nil
	}
	var blob browser.BlobWriter
	out := bufio.NewWriterSize(&blob, 4<<20)
	notices, err := capturefile.Convert(out, request.Name, file, maxInflated)
	err = errors.Join(err, out.Flush())
	return map[string]any{"notices": notices}, blob.Blob(), err
}

// importLive gets the zips end to end in one file.
func importLive(arguments []byte, file io.ReaderAt) (any, js.Value, error) {
	var request struct{ Zips []liveimport.Zip }
	if err := json.Unmarshal(arguments, &request); err != nil {
		return nil, js.Undefined(), err
	}
	offset := int64(0)
	for i := range request.Zips {
		zip := &request.Zips[i]
		zip.File, offset = io.NewSectionReader(file, offset, zip.Size), offset+zip.Size
	}
	var out browser.BlobWriter
	const scenario = "dropped files"
	linkName, _ := liveimport.LinkName(scenario, request.Zips) // View fails alike, and says why
	result, err := liveimport.View(&out, scenario, request.Zips, linkName)
	answer := map[string]any{"problems": append([]liveimport.Problem{}, result.Problems...)}
	if errors.Is(err, liveimport.ErrNothing) {
		return answer, js.Undefined(), nil
	}
	return answer, out.Blob(), err
}
