package index

import (
	"fmt"
	"strconv"
	"strings"

	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// WorldOf is the world of the scene in which a record was seen.
func (x *Index) WorldOf(record *bundle.Record) world3d.WorldID {
	world := game.WorldOf(record)
	if locator, is := x.shown.reading.(game.Locator); is {
		world, _ = locator.WorldAt(world, record.Time)
	}
	return world
}

// FindActor returns the actor with an object ID in a world of the scene, or nil.
func (x *Index) FindActor(world world3d.WorldID, object int64) *world3d.Actor {
	return x.shown.reading.Find(world, object)
}

// ActorNamed is what a record means by an object ID, or nil.
func (x *Index) ActorNamed(record *bundle.Record, object int64) *world3d.Actor {
	if locator, is := x.shown.reading.(game.Locator); is {
		return locator.FindAt(game.WorldOf(record), object, record.Time)
	}
	return x.FindActor(game.WorldOf(record), object)
}

// ServerOf is equal for the worlds, of the scene or of headers, in which an ID means the same object.
func (x *Index) ServerOf(world world3d.WorldID) world3d.WorldID {
	if locator, is := x.shown.reading.(game.Locator); is {
		if sessions := locator.Sessions(world); len(sessions) > 0 {
			return sessions[0]
		}
	}
	return world
}

// ServerFilter selects the records of a world's server, but for their clone.
func (x *Index) ServerFilter(world world3d.WorldID) string {
	if locator, is := x.shown.reading.(game.Locator); is && len(locator.Sessions(world)) > 1 {
		var instances []string
		for _, session := range locator.Sessions(world) {
			instances = append(instances, strconv.Itoa(int(session.Instance)))
		}
		return "instance in {" + strings.Join(instances, ", ") + "}"
	}
	server := x.ServerOf(world)
	return fmt.Sprintf("zone == %d and instance == %d", server.Zone, server.Instance)
}
