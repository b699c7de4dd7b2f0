// Package overview sums a world up as a map does: its ground from above, and where its players walked and died.
// It is not public API and may change.
package overview

import "github.com/go-gl/mathgl/mgl32"

// Box is a rectangle of x and z. Its zero value holds nothing.
type Box struct {
	Min, Max mgl32.Vec2
	Filled   bool
}

// Add widens the box to hold a place.
func (b *Box) Add(place mgl32.Vec3) {
	at := flat(place)
	if !b.Filled {
		*b = Box{at, at, true}
	}
	for axis := range at {
		b.Min[axis], b.Max[axis] = min(b.Min[axis], at[axis]), max(b.Max[axis], at[axis])
	}
}

// Join widens the box to hold another.
func (b *Box) Join(other Box) {
	if other.Filled {
		b.Add(mgl32.Vec3{other.Min[0], 0, other.Min[1]})
		b.Add(mgl32.Vec3{other.Max[0], 0, other.Max[1]})
	}
}

func flat(place mgl32.Vec3) mgl32.Vec2 { return mgl32.Vec2{place[0], place[2]} }
