package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

// outline is a surface's triangles, kept for picking.
type outline struct {
	positions [][3]float32
	indices   []uint32
	twoSided  bool
}

func (o *outline) bytes() int { return 12*len(o.positions) + 4*cap(o.indices) }

// Pick returns the nearest actor under a point of the last picture, from 0 to 1 with y down, or nil.
func (r *Renderer) Pick(x, y float32) *world3d.Actor {
	ray := r.lens.ray(x, y)
	hit, hitReach := r.props.pick(r.lens.eye, ray)
	nearest, nearestReach := hit, float32(math.Inf(1))
	for _, shown := range r.shown {
		offset := shown.Center.Sub(r.lens.eye)
		reach, radius := offset.Dot(ray), shown.Radius
		// Far things are given a few pixels more than they cover. Going by the back of each lets a figure in front of
		// a house win, although it stands inside the house's sphere.
		if reach <= 0 || reach+radius >= nearestReach || offset.Sub(ray.Mul(reach)).Len() >= max(radius, reach/80) {
			continue
		}
		behindProp := reach-radius > hitReach && shown.Actor.Player == nil
		pickedByTriangles := radius > reach/80 && slices.ContainsFunc(r.props.drawn, func(p *placed) bool { return p.actor == shown.Actor })
		if !behindProp && !pickedByTriangles {
			nearest, nearestReach = shown.Actor, reach+radius
		}
	}
	return nearest
}

// pick goes by triangles, since the box of a large prop holds much else.
func (p *props) pick(eye, ray mgl32.Vec3) (nearest *world3d.Actor, nearestReach float32) {
	nearestReach = float32(math.Inf(1))
	for _, entry := range p.drawn {
		offset := mgl32.Vec3(entry.extent.middle).Sub(eye)
		if entry.kind.resident == nil || offset.Sub(ray.Mul(offset.Dot(ray))).LenSqr() > entry.size {
			continue
		}
		back, shrink := entry.pose.Rotation.Conjugate(), 1/propScale(entry.actor)
		from, along := back.Rotate(eye.Sub(entry.pose.Position)).Mul(shrink), back.Rotate(ray).Mul(shrink)
		for i := range entry.kind.outlines {
			if reach := entry.kind.outlines[i].reach(from, along); reach < nearestReach {
				nearest, nearestReach = entry.actor, reach
			}
		}
	}
	return nearest, nearestReach
}

// reach is how many times along it is to the first triangle that shows from there, by Möller and Trumbore's method.
func (o *outline) reach(from, along mgl32.Vec3) float32 {
	nearest := float32(math.Inf(1))
	for corners := range slices.Chunk(o.indices, 3) {
		first := mgl32.Vec3(o.positions[corners[0]])
		second, third := mgl32.Vec3(o.positions[corners[1]]).Sub(first), mgl32.Vec3(o.positions[corners[2]]).Sub(first)
		across := along.Cross(third)
		facing := second.Dot(across)
		if facing == 0 || facing < 0 && !o.twoSided {
			continue
		}
		offset := from.Sub(first)
		u := offset.Dot(across) / facing
		if u < 0 || u > 1 {
			continue
		}
		normal := offset.Cross(second)
		v, reach := along.Dot(normal)/facing, third.Dot(normal)/facing
		if v >= 0 && u+v <= 1 && reach > 0 && reach < nearest {
			nearest = reach
		}
	}
	return nearest
}
