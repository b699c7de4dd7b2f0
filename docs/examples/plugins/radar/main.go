// Command radar is a plugin that reports each player and creature that comes near your character, or leaves.
//
//	--plugin 'go run docs/examples/plugins/radar/main.go'
package main

import (
	"encoding/json"
	"log"
	"math"
	"os"
)

const reach = 30

type world struct{ Zone, Instance, Clone int }

type object struct {
	Number     int
	Name, Kind string
	Place      []float64
	Own        bool
	world      world
}

func main() {
	log.SetFlags(0) // the log is standard error, which Brickshark shows
	var me object
	others, near := map[int]object{}, map[int]bool{}

	check := func(other object) {
		distance := math.Inf(1)
		if me.Place != nil && other.Place != nil && other.world == me.world {
			distance = math.Hypot(other.Place[0]-me.Place[0], other.Place[2]-me.Place[2])
		}
		switch {
		case distance <= reach && !near[other.Number]:
			near[other.Number] = true
			log.Printf("%s (%s) is %.0f away", other.Name, other.Kind, distance)
		case distance > reach && near[other.Number]:
			delete(near, other.Number)
			log.Printf("%s is out of range", other.Name)
		}
	}

	for events := json.NewDecoder(os.Stdin); events.More(); {
		var e struct {
			Event  string
			World  world
			Object object
		}
		if err := events.Decode(&e); err != nil {
			log.Fatal(err)
		}
		e.Object.world = e.World
		switch o := e.Object; {
		case e.Event == "despawned":
			o.Place = nil
			check(o)
			delete(others, o.Number)
			if o.Number == me.Number {
				me = object{}
			}
		case e.Event != "spawned" && e.Event != "moved" && e.Event != "updated":
		case o.Own && (me.Number == 0 || me.Number == o.Number): // a capture can have several
			me = o
			delete(others, o.Number)
			for _, other := range others {
				check(other)
			}
		case o.Kind == "player" || o.Kind == "NPC" || o.Kind == "enemy":
			others[o.Number] = o
			check(o)
		}
	}
}
