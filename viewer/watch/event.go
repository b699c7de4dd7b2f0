// Package watch turns a capture into one stream of events, for any game, and shares that among subscribers. It is not
// public API and may change, but for Event and its parts, which package viewer offers and docs/json.md describes.
package watch

import (
	"math"

	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Version goes up when a key of the JSON changes its meaning or is removed.
const Version = 1

// The values of Event.Type.
const (
	Spawned    = "spawned"
	Updated    = "updated"
	Moved      = "moved"
	Despawned  = "despawned"
	Chat       = "chat"
	Connection = "connection"
)

// The values of Event.State.
const (
	Entered   = "entered"   // a recorded player is in the event's world
	Selecting = "selecting" // it is at character selection
	Left      = "left"
	Gap       = "gap" // records are missing here
)

// Event is one thing that happened. Subscribers share what it points to, and must not change that.
type Event struct {
	Type    string  `json:"event"`
	Version int     `json:"version"`
	Index   int     `json:"i"`       // of the record that shows it
	Time    int64   `json:"time"`    // Unix milliseconds
	Seconds float64 `json:"seconds"` // since the first record
	World   World   `json:"world"`
	Object  Object  `json:"object,omitzero"` // as it is after the event

	Changed []string `json:"changed,omitempty"` // the keys of Object that an update changed
	Text    string   `json:"text,omitempty"`
	Channel string   `json:"channel,omitempty"` // say, emote, tell or group
	To      string   `json:"to,omitempty"`      // whom a tell is for
	State   string   `json:"state,omitempty"`   // of a connection
	Earlier bool     `json:"earlier,omitempty"` // it stands for what happened before the subscriber came
}

// World is one running world.
type World struct {
	Zone     uint16 `json:"zone"`
	Instance uint16 `json:"instance"`
	Clone    uint32 `json:"clone"`
	Name     string `json:"name"`
}

// Object is a thing in a world. A speaker or a player that is not in view has no Number, and only what is known of it.
type Object struct {
	Number   int    `json:"number,omitempty"` // from 1, and new at each spawn. IDs repeat, and some objects have none
	ID       int64  `json:"id,string"`
	Name     string `json:"name"`
	Kind     string `json:"kind,omitempty"`
	Template int32  `json:"template"`
	Class    string `json:"class,omitempty"` // in the game's own numbers, if Template is not one

	Place   *Place   `json:"place,omitempty"`
	Heading *float32 `json:"heading,omitempty"` // degrees about y: 0 faces +z, and 90 faces +x

	Health    *int32 `json:"health,omitempty"`
	MaxHealth int32  `json:"maxHealth,omitempty"`
	Dead      bool   `json:"dead,omitempty"`
	Riding    int64  `json:"riding,string,omitempty"` // the ID of its mount
	Own       bool   `json:"own,omitempty"`           // the character of a client whose own packets are in the capture
	Level     bool   `json:"level,omitempty"`         // from the client's files, and not from packets
}

// Place is x, y and z as World 3D has them: y is up.
type Place [3]float32

// Distance is that of a straight line.
func (p Place) Distance(to Place) float64 {
	along := func(axis int) float64 { return float64(p[axis]) - float64(to[axis]) }
	return math.Hypot(math.Hypot(along(0), along(1)), along(2))
}

// describe is an actor after the records that x has read.
func describe(x *index.Index, actor *world3d.Actor) Object {
	object := Object{
		ID: actor.ID, Name: x.ActorName(actor), Kind: actor.Kind.String(), Template: actor.Template,
		Dead: actor.DeadAt(world3d.Forever), Own: actor.Player != nil && actor.Player.Captured,
	}
	if classifier, is := x.Game().(game.Classifier); is {
		object.Class = classifier.ClassOf(actor.Template)
	}
	if pose, known := actor.Track.At(world3d.Forever); known {
		front := pose.Rotation.Rotate([3]float32{2: 1})
		tenths := math.Round(math.Atan2(float64(front[0]), float64(front[2])) * 1800 / math.Pi)
		object.Place, object.Heading = new(Place(pose.Position)), new(float32(math.Mod(tenths+3600, 3600)/10))
	}
	if vitals, known := actor.VitalsAt(world3d.Forever); known {
		object.Health, object.MaxHealth = new(vitals.Health), vitals.MaxHealth
	}
	if mount := actor.MountAt(world3d.Forever); mount != nil {
		object.Riding = mount.ID
	}
	return object
}

// changesFrom lists the keys that differ, but for place and heading.
func (o *Object) changesFrom(old *Object) (keys []string) {
	note := func(key string, differs bool) {
		if differs {
			keys = append(keys, key)
		}
	}
	note("name", o.Name != old.Name)
	note("kind", o.Kind != old.Kind)
	note("template", o.Template != old.Template)
	note("class", o.Class != old.Class)
	note("health", differ(o.Health, old.Health))
	note("maxHealth", o.MaxHealth != old.MaxHealth)
	note("dead", o.Dead != old.Dead)
	note("riding", o.Riding != old.Riding)
	note("own", o.Own != old.Own)
	return keys
}

func differ[T comparable](a, b *T) bool {
	if a == nil || b == nil {
		return a != b
	}
	return *a != *b
}
