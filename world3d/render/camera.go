package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Camera circles a point on the floor.
type Camera struct {
	Target               mgl32.Vec3
	Yaw, Pitch, Distance float32
	Floor                float32 // the height of the grid
	Mode                 Mode
}

// Mode is how a camera answers to gestures.
type Mode string

// The modes; any other is Orbiting.
const (
	Orbiting Mode = "orbit"
	TopDown  Mode = "top"
	Flying   Mode = "fly" // it turns about its own eye, and zooming moves it ahead
)

// SetMode keeps the eye where it is, as far as the mode allows.
func (c *Camera) SetMode(mode Mode) {
	switch {
	case mode == c.Mode:
	case mode == TopDown:
		c.Yaw, c.Pitch = 0, math.Pi/2
	case c.Mode == TopDown || mode != Flying && c.Pitch < lowestPitch:
		c.Pitch = NewCamera().Pitch
	}
	c.Mode = mode
}

// LookAt aims at something that stands at a place and reaches that far from its middle.
func (c *Camera) LookAt(place mgl32.Vec3, radius float32) {
	c.Target, c.Floor, c.Distance = place, place.Y(), mgl32.Clamp(radius*7, 20, 4000)
}

const (
	fieldOfView = 30 * math.Pi / 180
	lowestPitch = 0.03
	// AimHeight is how far above its Target a camera aims: about the chest of our own figures.
	AimHeight = 2
)

// NewCamera looks at the origin from where a figure and its surroundings both show.
func NewCamera() Camera { return Camera{Yaw: 0.6, Pitch: 0.36, Distance: 72, Mode: Orbiting} }

// Bounded is the nearest camera that gestures can reach, for one that comes from outside or goes into a link.
func (c Camera) Bounded() Camera {
	const farthest = 1e7
	bound := func(value *float32, low, high float32) {
		if math.IsNaN(float64(*value)) {
			*value = 0
		}
		*value = mgl32.Clamp(*value, low, high)
	}
	for _, value := range []*float32{&c.Yaw, &c.Floor, &c.Target[0], &c.Target[1], &c.Target[2]} {
		bound(value, -farthest, farthest)
	}
	bound(&c.Pitch, -math.Pi/2, math.Pi/2)
	bound(&c.Distance, 6, 4000)
	if c.Mode != TopDown && c.Mode != Flying {
		c.Mode = Orbiting
	}
	return c
}

// Orbit turns the camera by a drag, given in picture heights.
func (c *Camera) Orbit(dx, dy float32) {
	switch c.Mode {
	case TopDown:
		c.Yaw -= dx * 3
	case Flying:
		before, _, _, _ := c.axes()
		c.Yaw, c.Pitch = c.Yaw-dx, mgl32.Clamp(c.Pitch+dy, -1.55, 1.55)
		after, _, _, _ := c.axes()
		c.Target = c.Target.Add(before.Sub(after))
	default:
		c.Yaw, c.Pitch = c.Yaw-dx*3, mgl32.Clamp(c.Pitch+dy*2, lowestPitch, 1.55)
	}
}

// Pan slides the floor along with a drag, given in picture heights.
func (c *Camera) Pan(dx, dy float32) {
	_, right, up, _ := c.axes()
	ahead := mgl32.Vec3{right[2], 0, -right[0]}
	reach := 2 * c.Distance * float32(math.Tan(fieldOfView/2))
	slant := max(float32(math.Sin(float64(c.Pitch))), 0.3)
	if c.Mode == Flying {
		ahead, slant = up, 1
	}
	c.Target = c.Target.Sub(right.Mul(dx * reach)).Add(ahead.Mul(dy * reach / slant))
}

// Zoom moves away by a number of doublings, or closer if it is negative.
func (c *Camera) Zoom(doublings float32) {
	if _, _, _, forward := c.axes(); c.Mode == Flying {
		c.Target = c.Target.Sub(forward.Mul(doublings * 40))
		return
	}
	c.Distance = mgl32.Clamp(c.Distance*float32(math.Exp2(float64(doublings))), 6, 4000)
}

func (c *Camera) axes() (eye, right, up, forward mgl32.Vec3) {
	sinYaw, cosYaw := math.Sincos(float64(c.Yaw))
	sinPitch, cosPitch := math.Sincos(float64(c.Pitch))
	forward = mgl32.Vec3{float32(-sinYaw * cosPitch), float32(-sinPitch), float32(-cosYaw * cosPitch)}
	right = mgl32.Vec3{float32(cosYaw), 0, float32(-sinYaw)}
	return c.Target.Add(mgl32.Vec3{0, AimHeight, 0}).Sub(forward.Mul(c.Distance)), right, right.Cross(forward), forward
}

// lens is a camera's geometry for one picture. Right and up reach the picture's edges at a distance of 1.
type lens struct {
	eye, right, up, forward mgl32.Vec3
	viewProjection          mgl32.Mat4
}

func (c *Camera) lens(aspect float32) lens {
	eye, right, up, forward := c.axes()
	half := float32(math.Tan(fieldOfView / 2))
	projection := mgl32.Perspective(fieldOfView, aspect, min(c.Distance/40, 2), c.Distance*20+2000)
	return lens{eye, right.Mul(half * aspect), up.Mul(half), forward, projection.Mul4(mgl32.LookAtV(eye, eye.Add(forward.Mul(c.Distance)), up))}
}

// project gives a point's place in the picture, from 0 to 1 with y down, and its depth.
func (l *lens) project(point mgl32.Vec3) (x, y, depth float32) {
	m := &l.viewProjection
	depth = m[3]*point[0] + m[7]*point[1] + m[11]*point[2] + m[15]
	x = m[0]*point[0] + m[4]*point[1] + m[8]*point[2] + m[12]
	y = m[1]*point[0] + m[5]*point[1] + m[9]*point[2] + m[13]
	return 0.5 + 0.5*x/depth, 0.5 - 0.5*y/depth, depth
}

func (l *lens) ray(x, y float32) mgl32.Vec3 {
	return l.forward.Add(l.right.Mul(2*x - 1)).Add(l.up.Mul(1 - 2*y)).Normalize()
}
