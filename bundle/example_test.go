package bundle_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"brickshark/bundle"
)

// A Reader gives the records in the order of the file.
func ExampleReader() {
	content, err := os.ReadFile("../decode/fixtures/testdata/first-login.bundle")
	if err != nil {
		log.Fatal(err)
	}
	reader, err := bundle.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		log.Fatal(err)
	}
	fromClients := map[bundle.Source]int{}
	for {
		record, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			log.Fatal(err)
		}
		if record.FromClient() {
			fromClients[record.Source]++
		}
	}
	fmt.Println(reader.Metadata()["origin"], fromClients)
	// Output:
	// dlu-capture map[auth:4 world:46]
}

// Servers may write their records out of order. A Timeline sorts them by time.
func Example_writeAndSort() {
	var file bytes.Buffer
	writer, err := bundle.NewWriter(&file, bundle.Metadata{"format": 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, record := range []bundle.Record{
		{Time: 2000, Source: bundle.SourceWorld, Bits: 8, Data: []byte{19}},
		{Time: 1000, Source: bundle.SourceAuth, Bits: 8, Data: []byte{19}},
	} {
		if err := writer.Write(record); err != nil {
			log.Fatal(err)
		}
	}
	if err := writer.Flush(); err != nil {
		log.Fatal(err)
	}

	reader, err := bundle.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		log.Fatal(err)
	}
	timeline := bundle.NewTimeline(reader)
	for !timeline.Done() {
		if _, err := timeline.Extend(); err != nil {
			log.Fatal(err)
		}
	}
	err = timeline.Each(0, timeline.Len(), func(i int, record *bundle.Record) error {
		fmt.Println(i, record.Time, record.Source)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0 1000 auth
	// 1 2000 world
}
