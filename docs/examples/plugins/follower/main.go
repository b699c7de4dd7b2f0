// Command follower is a plugin that keeps your character a few steps from another.
//
//	--plugin 'go run docs/examples/plugins/follower/main.go "Fenn the Bold"'
package main

import (
	"encoding/json"
	"log"
	"math"
	"os"
	"strings"
	"time"
)

const (
	gap     = 2  // it stops this far from the leader
	longest = 50 // a move must be short, so a long way takes several
)

type event struct {
	Event, Reason string
	Object        struct {
		Name  string
		Place []float64
		Own   bool
	}
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: follower NAME")
	}
	events := make(chan event)
	go read(events)

	var me, leader []float64
	steps := time.Tick(250 * time.Millisecond)
	for {
		select {
		case e, more := <-events:
			if e.Event == "despawned" {
				e.Object.Place = nil
			}
			switch {
			case !more:
				return
			case e.Event == "refused":
				log.Print("refused: ", e.Reason)
			case e.Event == "chat" || e.Event == "connection":
			case e.Object.Own:
				me = e.Object.Place
			case strings.EqualFold(e.Object.Name, os.Args[1]):
				leader = e.Object.Place
			}
		case <-steps:
			if me != nil && leader != nil {
				step(me, leader)
			}
		}
	}
}

func read(events chan<- event) {
	defer close(events)
	for lines := json.NewDecoder(os.Stdin); lines.More(); {
		var e event
		if err := lines.Decode(&e); err != nil {
			log.Fatal(err)
		}
		events <- e
	}
}

func step(from, to []float64) {
	distance := math.Hypot(math.Hypot(to[0]-from[0], to[1]-from[1]), to[2]-from[2])
	if distance < gap+1 {
		return
	}
	place := make([]float64, 3)
	for axis := range place {
		place[axis] = from[axis] + (to[axis]-from[axis])*min(distance-gap, longest)/distance
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"action": "move", "place": place}); err != nil {
		log.Fatal(err)
	}
}
