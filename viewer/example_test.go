package viewer_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"

	"brickshark/viewer"
)

// This opens a capture, prints the fields of some packets, and lists where the players went.
func Example() {
	file, err := os.Open("../decode/fixtures/testdata/two-players.bundle")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close() // the capture reads from it on demand
	info, err := file.Stat()
	if err != nil {
		log.Fatal(err)
	}
	capture, err := viewer.Open(context.Background(), file, info.Size(), viewer.Options{})
	if err != nil {
		log.Fatal(err)
	}
	err = capture.Each(func(record *viewer.Record) error {
		if record.Name() == "LEVEL_LOAD_COMPLETE" {
			fmt.Printf("record %d: %s\n", record.Index, record.Fields())
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, visit := range capture.Visits() {
		fmt.Println(visit.Name, "entered zone", visit.Zone)
	}
	// Output:
	// record 18: {"cloneID":0,"instanceID":1,"mapID":1000}
	// record 105: {"cloneID":0,"instanceID":1,"mapID":1000}
	// record 171: {"cloneID":0,"instanceID":2,"mapID":1100}
	// record 280: {"cloneID":0,"instanceID":2,"mapID":1100}
	// record 4197: {"cloneID":0,"instanceID":1,"mapID":1000}
	// OrrinVale entered zone 0
	// OrrinVale entered zone 1000
	// Bexley entered zone 0
	// Bexley entered zone 1000
	// OrrinVale entered zone 1100
	// Bexley entered zone 1100
	// OrrinVale entered zone 1000
}

// Most objects' packets read to their end only with the game's database.
func ExampleLoadGameData() {
	content, err := os.ReadFile("../decode/fixtures/testdata/two-players.bundle")
	if err != nil {
		log.Fatal(err)
	}
	database, err := viewer.LoadGameData("../decode/fixtures/testdata/cdclient.fdb")
	if err != nil {
		log.Fatal(err)
	}
	for _, options := range []viewer.Options{{}, {GameData: []*viewer.GameData{database}}} {
		capture, err := viewer.Open(context.Background(), bytes.NewReader(content), int64(len(content)), options)
		if err != nil {
			log.Fatal(err)
		}
		report, err := capture.Check(nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d of %d packets are exact, with %d errors\n", report.Exact, report.Packets, report.Errors())
	}
	// Output:
	// 2639 of 4256 packets are exact, with 0 errors
	// 4256 of 4256 packets are exact, with 0 errors
}
