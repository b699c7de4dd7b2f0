package bundletest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"time"

	"brickshark/bundle"
	"brickshark/decode/fixtures"
)

// ZipTime is the timestamp of every entry of a TrafficZip.
var ZipTime = time.Date(2012, 1, 28, 10, 0, 0, 0, time.UTC)

// TrafficZip packs records as the community's captures of the original game are, last first, with some further
// files given as name and content.
func TrafficZip(records []bundle.Record, further ...string) []byte {
	return TrafficZipAt(ZipTime, records, further...)
}

// TrafficZipAt is TrafficZip with another timestamp.
func TrafficZipAt(modified time.Time, records []bundle.Record, further ...string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	add := func(name string, content []byte) {
		fixtures.Must(fixtures.Must(archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})).Write(content))
	}
	for i, record := range slices.Backward(records) {
		ports := map[bundle.Direction]string{bundle.Received: "50150-2004", bundle.Sent: "2004-50150"}[record.Direction]
		add(fmt.Sprintf("%d_%s%s_[%02x].bin", i/3, ports, [...]string{"_joined", "_2", "_10"}[i%3], record.Data[0]), record.Data)
	}
	for pair := range slices.Chunk(further, 2) {
		add(pair[0], []byte(pair[1]))
	}
	return fixtures.Must(&file, archive.Close()).Bytes()
}

// Zip packs files given as name and content.
func Zip(files ...string) []byte { return TrafficZip(nil, files...) }
