package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Camera circles a point on the floor.
type Camera struct {
	Target               mgl32.Vec3
	Yaw, Pitch, Distance float32
}

const (
	fieldOfView = 30 * math.Pi / 180
	aimHeight   = 2 // above Target, about a figure's chest
)

// NewCamera looks at the origin from where a figure and its surroundings both show.
func NewCamera() Camera { return Camera{Yaw: 0.6, Pitch: 0.36, Distance: 72} }

// Orbit turns the camera by a drag, given in picture heights.
func (c *Camera) Orbit(dx, dy float32) {
	c.Yaw -= dx * 3
	c.Pitch = mgl32.Clamp(c.Pitch+dy*2, 0.03, 1.55)
}

// Pan slides the floor along with a drag, given in picture heights.
func (c *Camera) Pan(dx, dy float32) {
	_, right, _, _ := c.axes()
	ahead := mgl32.Vec3{right[2], 0, -right[0]}
	reach := 2 * c.Distance * float32(math.Tan(fieldOfView/2))
	slant := max(float32(math.Sin(float64(c.Pitch))), 0.3)
	c.Target = c.Target.Sub(right.Mul(dx * reach)).Add(ahead.Mul(dy * reach / slant))
}

// Zoom moves away by a number of doublings, or closer if it is negative.
func (c *Camera) Zoom(doublings float32) {
	c.Distance = mgl32.Clamp(c.Distance*float32(math.Exp2(float64(doublings))), 6, 4000)
}

func (c *Camera) axes() (eye, right, up, forward mgl32.Vec3) {
	sinYaw, cosYaw := math.Sincos(float64(c.Yaw))
	sinPitch, cosPitch := math.Sincos(float64(c.Pitch))
	forward = mgl32.Vec3{float32(-sinYaw * cosPitch), float32(-sinPitch), float32(-cosYaw * cosPitch)}
	right = mgl32.Vec3{float32(cosYaw), 0, float32(-sinYaw)}
	return c.Target.Add(mgl32.Vec3{0, aimHeight, 0}).Sub(forward.Mul(c.Distance)), right, right.Cross(forward), forward
}

// lens is a camera's geometry for one picture. Right and up reach the picture's edges at a distance of 1.
type lens struct {
	eye, right, up, forward mgl32.Vec3
	viewProjection          mgl32.Mat4
}

func (c *Camera) lens(aspect float32) lens {
	eye, right, up, forward := c.axes()
	half := float32(math.Tan(fieldOfView / 2))
	projection := mgl32.Perspective(fieldOfView, aspect, c.Distance/40, c.Distance*40+2000)
	return lens{eye, right.Mul(half * aspect), up.Mul(half), forward, projection.Mul4(mgl32.LookAtV(eye, eye.Add(forward.Mul(c.Distance)), up))}
}

// project gives a point's place in the picture, from 0 to 1 with y down, and its depth.
func (l *lens) project(point mgl32.Vec3) (x, y, depth float32) {
	clip := l.viewProjection.Mul4x1(point.Vec4(1))
	return 0.5 + 0.5*clip[0]/clip[3], 0.5 - 0.5*clip[1]/clip[3], clip[3]
}

func (l *lens) ray(x, y float32) mgl32.Vec3 {
	return l.forward.Add(l.right.Mul(2*x - 1)).Add(l.up.Mul(1 - 2*y)).Normalize()
}
