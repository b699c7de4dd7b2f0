// Package prop is the triangles and textures of a thing from a game's files, in a form that knows no game. It is not
// public API and may change.
package prop

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Prop is a rigid mesh in an actor's own space. Y is up, and front faces are anticlockwise.
type Prop struct {
	Surfaces []Surface
}

// Surface is triangles that are painted alike. A pixel's colour is Color × vertex colour × texture, alpha included.
type Surface struct {
	Positions [][3]float32
	Normals   [][3]float32 // one for each position, or nil to light each triangle by its own plane
	Colors    [][4]float32 // one for each position, or nil for white
	UVs       [][2]float32 // one for each position, or nil; v is 0 at a texture's first row
	Indices   []uint32     // three for each triangle

	// The surface is drawn from Near up to Far, which makes it a level of detail. These are distances from the eye in
	// the prop's own units. A Far of 0 is no limit.
	Near, Far float32

	Color     [4]float32
	Emissive  [3]float32 // is added to the light that falls on it
	Texture   *Texture   // or nil
	Blend     Blend
	AlphaTest float32 // pixels with less alpha than this are left out
	TwoSided  bool
	StandIn   bool // for something of unknown shape, so it is striped
}

// Blend is how a surface covers what is behind it.
type Blend uint8

// The ways to blend.
const (
	Opaque      Blend = iota // alpha counts for AlphaTest alone
	Translucent              // by alpha
	Additive                 // colour × alpha is added, as for a glow
)

// Texture is a picture that is read only if it is not on the GPU already.
type Texture struct {
	// Name is the same for the same picture in every prop, and is used in notices.
	Name           string
	ClampU, ClampV bool // otherwise it repeats
	// Read's error becomes a notice, and the surface is drawn without the texture.
	Read func() (Image, error)
}

// Box is the space between two corners.
type Box struct{ Low, High mgl32.Vec3 }

// NoBox holds nothing, and is where stretching starts.
func NoBox() Box {
	const far = math.MaxFloat32
	return Box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// Stretch makes the box hold a point.
func (b *Box) Stretch(point [3]float32) {
	for axis, at := range point {
		if at < b.Low[axis] {
			b.Low[axis] = at
		}
		if at > b.High[axis] {
			b.High[axis] = at
		}
	}
}
