package viewer_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"sync"

	"brickshark/viewer"
)

// This follows a capture that arrives in two parts, and prints what is whispered in it.
func ExampleStream() {
	content, err := os.ReadFile("../decode/fixtures/testdata/two-players.bundle")
	if err != nil {
		log.Fatal(err)
	}
	stream := viewer.NewStream(viewer.Options{})
	events := stream.Subscribe()
	var subscribers sync.WaitGroup
	subscribers.Go(func() {
		for event, err := range events {
			if err != nil {
				log.Fatal(err)
			}
			if event.Type == "chat" && event.Channel == "tell" {
				fmt.Printf("%s to %s: %s\n", event.Object.Name, event.To, event.Text)
			}
		}
	})
	for _, size := range []int{len(content) / 2, len(content)} {
		if err := stream.Read(context.Background(), bytes.NewReader(content), int64(size)); err != nil {
			log.Fatal(err)
		}
	}
	if err := stream.Close(); err != nil {
		log.Fatal(err)
	}
	subscribers.Wait()

	// A late subscriber is told of all that exists.
	objects := 0
	for _, err := range stream.Subscribe() {
		if err != nil {
			log.Fatal(err)
		}
		objects++
	}
	fmt.Println(objects, "objects exist")
	// Output:
	// Bexley to OrrinVale: where is the meadow
	// OrrinVale to Bexley: see you later
	// 41 objects exist
}
