// Package body holds figures of boxes, which a game supplies as data, and poses them. It knows no game.
package body

import (
	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

// Joint is what a Box moves with. A creature on four legs has arms for its front pair.
type Joint uint8

// The joints. Each right one follows its left one.
const (
	Trunk Joint = iota
	Head
	LeftArm
	RightArm
	LeftLeg
	RightLeg
	JointCount
)

// Color is 0xRRGGBB, or Own.
type Color uint32

// Own stands for the colour that tells a player from the others.
const Own Color = 1 << 24

// Box is a part of a body at rest, with y up from its feet, facing +z, and its left at +x.
type Box struct {
	Center, Size mgl32.Vec3
	Color        Color
	Joint        Joint
	Gear         bool // it is held or worn, and so shows on an invisible body
}

// Gait is how a body moves.
type Gait uint8

// The gaits.
const (
	Rigid     Gait = iota
	Upright        // on two legs
	Reaching       // on two legs, with its arms held out
	Trotting       // on four
	Scuttling      // its legs swing sideways
	Flapping       // its arms are wings
	Spinning       // it hovers and turns, like an item on the ground
	Pointing       // all of it lies along its gaze, like an arrow
)

// Body is what one Form looks like.
type Body struct {
	Height, Radius float32
	Boxes          []Box
	Pivots         [JointCount]mgl32.Vec3 // the trunk's is the hip
	Gait           Gait
	Seat           float32 // the height of a rider's hip
	Holds          bool    // it has something in its right hand
	StandIn        bool    // what it looks like is not known
}

// Kit is a game's bodies. It builds each when it is first asked for.
type Kit struct {
	// PlayerHeight sets the scale of the camera, trails and markers.
	PlayerHeight float32
	// Build takes any form, the zero one too.
	Build func(form world3d.Form) *Body

	built map[world3d.Form]*Body
}

// mostBuilt bounds the memory for a capture with ever new forms.
const mostBuilt = 4096

// Of is an actor's body at a time. The caller must not change it.
func (k *Kit) Of(actor *world3d.Actor, time int64) *Body {
	form := actor.FormAt(time)
	body := k.built[form]
	if body == nil {
		if k.built == nil || len(k.built) >= mostBuilt {
			k.built = map[world3d.Form]*Body{}
		}
		body = k.Build(form)
		k.built[form] = body
	}
	return body
}
