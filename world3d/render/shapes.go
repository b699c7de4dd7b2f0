package render

import (
	"brickshark/world3d"
	"brickshark/world3d/prop"
)

// Shapes is what a game's files say that actors look like. The renderer decides what to read and when, and keeps it.
// A value must be comparable, and all that was read is forgotten when another takes its place.
type Shapes interface {
	// Find is asked once for each of a Level's Scenery and each actor of a World, bar players and those with a
	// Blueprint. It must be quick, and should read no file. Actors with the same name share one shape, and "" is our
	// marker. An invisible actor has a marker only while it is selected, or if it is a World's KindVolume.
	Find(actor *world3d.Actor) (name string, invisible bool)
	// Read is called for the nearest first, a few in each frame, and again for a shape that made room for others.
	Read(name string) Shape
}

// Shape is a prop, or else bricks. With neither, our marker is drawn.
type Shape struct {
	Prop    *prop.Prop
	Model   *Model
	Source  string   // for the inspector: the file, and whether it only stands in for another
	Notices []string // whole sentences that name the file
}
