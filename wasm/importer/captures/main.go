//go:build js && wasm

// Command captures makes a bundle of a pcap or of traffic zips, and unpacks other zips. Like every importer, it is
// fetched only when a dropped file needs it, and its worker is ended afterwards.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"syscall/js"

	"brickshark/bundle/format"
	"brickshark/viewer/game/all/importers"
	"brickshark/wasm/browser"
)

var converter = importers.Converter()

func main() {
	browser.Serve(func(op string, arguments []byte, files []*io.SectionReader) (any, js.Value, error) {
		var request struct {
			Name string
			Zips []format.TrafficZip
		}
		if err := json.Unmarshal(arguments, &request); err != nil {
			return nil, js.Undefined(), err
		}
		switch op {
		case "keys":
			keys, err := format.ReadKeys(files[0])
			return len(keys), js.Undefined(), err
		case "convert":
			return convert(request.Name, files[0], files[1:])
		}
		return importZips(request.Zips, files[0])
	})
}

// convert leaves a traffic zip to importZips, since it may be one of several.
func convert(name string, file *io.SectionReader, keyFiles []*io.SectionReader) (_ any, _ js.Value, err error) {
	if len(keyFiles) > 0 {
		converter.Keys, err = format.ReadKeys(keyFiles[0])
		if err != nil {
			return nil, js.Undefined(), err
		}
	}
	if converter.HoldsTraffic(file, file.Size()) {
		return struct{}{}, js.Undefined(), nil
	}
	return browser.Converted(func(out io.Writer, limit int64) ([]string, error) { return converter.Convert(out, name, file, limit) })
}

// importZips gets the zips end to end in one file.
func importZips(zips []format.TrafficZip, file *io.SectionReader) (any, js.Value, error) {
	file, err := browser.Preload(file)
	if err != nil {
		return nil, js.Undefined(), err
	}
	offset := int64(0)
	for i, zip := range zips {
		zips[i].File = io.NewSectionReader(file, offset, zip.Size)
		offset += zip.Size
	}
	var out browser.BlobWriter
	problems, err := converter.ImportZips(&out, format.Session{Name: "dropped files", Zips: zips, Linked: true, EstimateTimes: true})
	answer := map[string]any{"problems": append([]format.Problem{}, problems...)}
	if errors.Is(err, format.ErrNoZip) {
		return answer, js.Undefined(), nil
	}
	return answer, out.Blob(), err
}
