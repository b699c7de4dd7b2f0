// Package bundletest takes bundles apart and puts them together, for tests.
package bundletest

import (
	"bytes"
	"io"
	"slices"

	"brickshark/bundle"
	"brickshark/decode/fixtures"
)

// Records returns a bundle's records in file order.
func Records(file []byte) (records []bundle.Record) {
	reader := fixtures.Must(bundle.NewReader(bytes.NewReader(file), int64(len(file))))
	for {
		record, err := reader.Next()
		if err == io.EOF {
			return records
		}
		record.Data = slices.Clone(fixtures.Must(record, err).Data)
		records = append(records, record)
	}
}

// Run returns the records of one of fixtures.Runs.
func Run(name string) []bundle.Record { return Records(fixtures.Read(name + ".bundle")) }

// File writes a bundle.
func File(metadata bundle.Metadata, records []bundle.Record) []byte {
	var file bytes.Buffer
	writer := fixtures.Must(bundle.NewWriter(&file, metadata))
	for _, record := range records {
		fixtures.Must(0, writer.Write(record))
	}
	return fixtures.Must(&file, writer.Flush()).Bytes()
}
