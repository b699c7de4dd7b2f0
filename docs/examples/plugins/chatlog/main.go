// Command chatlog is a plugin that appends each line of chat to a file.
//
//	--plugin 'go run docs/examples/plugins/chatlog/main.go chat.log'
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"time"
)

type event struct {
	Event, Channel, Text string
	Time                 int64
	Object               struct{ Name string }
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: chatlog FILE")
	}
	file, err := os.OpenFile(os.Args[1], os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		log.Fatal(err)
	}
	for events := json.NewDecoder(os.Stdin); events.More(); {
		var e event
		if err := events.Decode(&e); err != nil {
			log.Fatal(err)
		}
		if e.Event != "chat" {
			continue
		}
		// Others wrote the name and the text. In quotes, they cannot pose as another line.
		when := time.UnixMilli(e.Time).UTC().Format(time.DateTime)
		if _, err := fmt.Fprintf(file, "%s %s %q: %q\n", when, e.Channel, e.Object.Name, e.Text); err != nil {
			log.Fatal(err)
		}
	}
}
