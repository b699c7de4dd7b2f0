package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/body"
)

// ScaleOf is the size of a game's players next to our own looks, for which cameras, trails and markers are measured.
func ScaleOf(bodies *body.Kit) float32 {
	if bodies == nil {
		return 1
	}
	return bodies.PlayerHeight / looks[world3d.KindPlayer].height
}

// Extent is where an actor stands, how tall it is and how far it reaches. One that has just gone is where it was at the
// earlier time.
func (view *View) Extent(actor *world3d.Actor, earlier int64) (foot mgl32.Vec3, height, radius float32, known bool) {
	foot, known = footOf(actor, earlier, view.Time)
	if known {
		height, radius = view.sizeOf(actor)
	}
	return foot, height, radius, known
}

func (view *View) sizeOf(actor *world3d.Actor) (height, radius float32) {
	if view.Bodies != nil {
		b := view.Bodies.Of(actor, view.Time)
		return b.Height, reachOf(b)
	}
	return sizeOfLook(actor)
}

// reachOf allows for arms and snouts, which reach out of a narrow bounding box.
func reachOf(b *body.Body) float32 { return larger(b.Radius, b.Height*0.3) }

const (
	hurtColor  Color = 0xff3b30
	flameColor Color = 0xff9a1f
	// How much of an invisible body shows.
	faintness = 0.25
	// Upright faces get less light than our rounded looks do, and white would be grey.
	daylight = 1.15
)

// addBody draws an actor in the body that its game supplies.
func (r *Renderer) addBody(view *View, colors *theme, actor *world3d.Actor, pose *world3d.Pose) {
	posture := view.Bodies.Pose(actor, pose, view.Time)
	foot, b := posture.Foot.Sub(r.origin), posture.Body
	if !r.show(view, colors, actor, foot, posture.Height, reachOf(b)) {
		return
	}
	batches := &r.batches
	if actor == view.Followed {
		batches = &r.followed.batches
		r.markFollowed(colors, groundUnder(actor, view.Time, foot), posture.Height)
	}
	var joints [body.JointCount]placing
	for j := range joints {
		m := &posture.Joints[j]
		joints[j] = placing{m[0], m[4], m[8], m[12] + foot[0], m[1], m[5], m[9], m[13] + foot[1], m[2], m[6], m[10], m[14] + foot[2]}
	}
	hurt := hurtColor.with(1)
	for i := range b.Boxes {
		box, shape := &b.Boxes[i], crate
		color := Color(box.Color).with(1)
		if box.Color == body.Own {
			color = ColorOf(actor).with(1)
		}
		if posture.Flash > 0 {
			color = color.Add(hurt.Sub(color).Mul(0.15 + 0.5*posture.Flash))
		}
		color = color.Vec3().Mul(daylight).Vec4(1)
		if b.StandIn {
			color = striped(color)
		}
		if posture.Stance&world3d.Invisible != 0 && !box.Gear {
			color[3], shape = faintness, glass
		}
		joints[box.Joint].put(batches[shape].instance(&color), &box.Center, &box.Size)
	}
	if posture.Stance&world3d.Burning != 0 {
		r.addFlames(foot, posture.Height, b.Radius, view.Time)
	}
}

func (r *Renderer) addFlames(foot mgl32.Vec3, height, radius float32, now int64) {
	const flames, riseTime = 7, 700_000
	paint := flameColor.with(1)
	for n := range flames {
		x, z, _ := scatter(n, 0)
		share := float32((now+int64(n)*riseTime*3/flames)%riseTime) / riseTime
		base := foot.Add(v{x * radius * 1.2, height * share * 0.9, z * radius * 1.2})
		rod((*placing)(r.instance(spike, &paint)[:]), base, above(base, height*0.3*(1-share)), radius*0.7*(1-share))
	}
}
