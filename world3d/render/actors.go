package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
)

// placing is three rows of a matrix. Its arithmetic is written out, because passing mathgl's arrays by value is slow
// in WebAssembly and this runs thousands of times a frame.
type placing [12]float32

func placingOf(pose *world3d.Pose, scale float32) placing {
	w, x, y, z := pose.Rotation.W, pose.Rotation.V[0], pose.Rotation.V[1], pose.Rotation.V[2]
	s := 2 * scale
	return placing{
		scale - s*(y*y+z*z), s * (x*y - w*z), s * (x*z + w*y), pose.Position[0],
		s * (x*y + w*z), scale - s*(x*x+z*z), s * (y*z - w*x), pose.Position[1],
		s * (x*z - w*y), s * (y*z + w*x), scale - s*(x*x+y*y), pose.Position[2],
	}
}

func (p *placing) apply(x, y, z float32) mgl32.Vec3 {
	return mgl32.Vec3{p[0]*x + p[1]*y + p[2]*z + p[3], p[4]*x + p[5]*y + p[6]*z + p[7], p[8]*x + p[9]*y + p[10]*z + p[11]}
}

// larger is max without its care for NaN and signed zeros, which in WebAssembly takes a call.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// put fills an instance with a shape of some size at a place in the placing's space.
func (p *placing) put(in *[InstanceFloats]float32, center, size *mgl32.Vec3) {
	for row := 0; row < 12; row += 4 {
		in[row], in[row+1], in[row+2] = p[row]*size[0], p[row+1]*size[1], p[row+2]*size[2]
		in[row+3] = p[row]*center[0] + p[row+1]*center[1] + p[row+2]*center[2] + p[row+3]
	}
}

func (r *Renderer) instance(s shape, color *mgl32.Vec4) *[InstanceFloats]float32 {
	return r.batches[s].instance(color)
}

// instance adds one to a batch, for the caller to fill.
func (b *batch) instance(color *mgl32.Vec4) *[InstanceFloats]float32 {
	list := &b.instances
	n := len(*list)
	if n+InstanceFloats > cap(*list) {
		*list = slices.Grow(*list, n+InstanceFloats)
	}
	*list = (*list)[:n+InstanceFloats]
	in := (*[InstanceFloats]float32)((*list)[n:])
	in[12], in[13], in[14], in[15] = color[0], color[1], color[2], color[3]
	return in
}

func (r *Renderer) addFlat(s shape, at mgl32.Vec3, width float32, color mgl32.Vec4) {
	*(*placing)(r.instance(s, &color)[:]) = placing{width, 0, 0, at[0], 0, 1, 0, at[1] + 0.05, 0, 0, width, at[2]}
}

func (r *Renderer) addActors(view *View, colors *theme) {
	r.followed.begin(view)
	if view.World == nil {
		return
	}
	r.noteActions(view.Effects)
	r.addEffects(view)
	for i, actor := range view.World.Actors {
		pose, there := actor.PoseAt(view.Time)
		if !there || actor.Player == nil && view.cutsAway(pose.Position[1]) {
			continue
		}
		if view.Bodies != nil {
			r.addBody(view, colors, actor, &pose)
			continue
		}
		pose.Position[0], pose.Position[2] = pose.Position[0]-r.origin[0], pose.Position[2]-r.origin[2]
		if actor.Kind == world3d.KindModel && view.ModelOf != nil {
			if model := view.ModelOf(actor); model != nil {
				r.addBuilding(view, colors, actor, &pose, model)
				continue
			}
		}
		hasMarker := actor.Kind != world3d.KindVolume || !view.Hidden.Volumes || actor == view.Selected
		if !r.addWorldProp(view, colors, i, &pose) && hasMarker {
			r.addActor(view, colors, actor, &pose, &looks[actor.Kind])
		}
	}
	if !view.Hidden.Trails {
		r.addTrails(view.Time)
	}
}

func (view *View) lacksGround() bool {
	return view.Hidden.Terrain || view.Floor == nil && (view.Level == nil || len(view.Level.Terrain) == 0)
}

// groundUnder leaves the shadow of a jump on the ground.
func groundUnder(actor *world3d.Actor, now int64, foot mgl32.Vec3) mgl32.Vec3 {
	if height, airborne := actor.Track.GroundAt(now); airborne && height < foot[1] {
		foot[1] = height
	}
	return foot
}

// show notes where something is in the picture, and gives it a shadow and a halo. It reports false if it is outside.
func (r *Renderer) show(view *View, colors *theme, actor *world3d.Actor, foot mgl32.Vec3, height, radius float32) bool {
	x, y, depth := r.lens.project(mgl32.Vec3{foot[0], foot[1] + height + 0.4*r.scale, foot[2]})
	margin := 0.1 + 3*(height+radius)/larger(depth, 1)
	if depth < -height-radius || depth > 0 && (x < -margin || x > 1+margin || y < -margin || y > 1+margin) {
		return false
	}
	r.shown = append(r.shown, Shown{actor, x, y, depth, mgl32.Vec3{foot[0], foot[1] + height/2, foot[2]}, larger(height/2, radius)})
	// A house can be saved a course at a time, and a shadow under each would stripe it.
	aloft := actor.Blueprint != 0 && foot[1] > view.Camera.Floor+0.2
	if actor.Kind != world3d.KindVolume && actor.World != nil && !aloft {
		switch {
		case actor.Player != nil:
			foot = groundUnder(actor, view.Time, foot)
		case view.Bodies != nil:
		case actor.Kind == world3d.KindEnemy: // the game's own are nearly black
			r.addFlat(patch, foot, radius*3.6, brute.color.with(0.35))
		case actor.Kind <= world3d.KindPet && view.lacksGround():
			// The grid is at one height only, so a figure at another would seem to float.
			r.addFlat(patch, foot, radius*4.4, colors.grid.with(0.55))
		}
		r.addFlat(shadow, foot, radius*3.2, mgl32.Vec4{3: colors.shadow})
	}
	if actor == view.Selected {
		r.addFlat(halo, foot, radius*3.2, colors.selection.with(0.9))
	}
	return true
}

func (r *Renderer) addBuilding(view *View, colors *theme, actor *world3d.Actor, pose *world3d.Pose, model *Model) {
	place := placingOf(pose, mgl32.Clamp(actor.Scale, 0.05, 20))
	r.buildings.add(actor, model, &place)
	foot, size := model.Bounds()
	r.show(view, colors, actor, place.apply(foot.Elem()), size[1], max(size[0], size[2])/2)
}

// drawnScale keeps our own looks at a size that can be made out.
func drawnScale(actor *world3d.Actor) float32 { return mgl32.Clamp(actor.Scale, 0.4, 4) }

// Beyond this many times its height, a look's fine parts would be under a pixel or two.
const fineRange = 60

func (r *Renderer) addActor(view *View, colors *theme, actor *world3d.Actor, pose *world3d.Pose, look *look) {
	scale, foot := drawnScale(actor), pose.Position
	riding := actor.Player != nil && r.seat(actor, view.Time, pose)
	if !r.show(view, colors, actor, pose.Position, look.height*scale, look.radius*scale) {
		return
	}
	own := look.color.with(1)
	switch {
	case actor.Player != nil:
		own = PlayerColor(actor.Player).with(1)
	case actor.Kind == world3d.KindModel:
		own = striped(own)
	case actor.Kind == world3d.KindVolume:
		own[3] = 0.22
	}
	shirtColor, trousersColor := own, steel.with(1)
	if actor.Dress != nil {
		dress(&shirtColor, view.Clothes, actor.Dress.Shirt)
		dress(&trousersColor, view.Clothes, actor.Dress.Trousers)
	}
	batches, coarse := &r.batches, r.shown[len(r.shown)-1].Depth > fineRange*look.height*scale
	if actor == r.followed.actors[0] || actor == r.followed.actors[1] {
		batches, coarse = &r.followed.batches, false
	}
	if actor == view.Followed {
		r.markFollowed(colors, groundUnder(actor, view.Time, foot), look.height*scale)
	}
	posture, joints := r.postureOf(actor, view.Time, pose, riding), &r.joints
	joints[trunk] = placingOf(pose, scale)
	look.pose(&posture, joints)
	for i := range look.parts {
		part := &look.parts[i]
		if part.fine && coarse {
			continue
		}
		color := &part.paint
		switch part.color {
		case 0:
			color = &own
		case shirt:
			color = &shirtColor
		case trousers:
			color = &trousersColor
		}
		in := batches[part.shape].instance(color)
		joints[part.joint].put(in, &part.center, &part.size)
		if posture.flash > 0 && color[0] <= 1 { // stripes are in the red
			for channel, hot := range flashColor {
				in[12+channel] += (hot - in[12+channel]) * 0.7 * posture.flash
			}
		}
	}
}

var flashColor = [...]float32{1, 0.85, 0.45}

func dress(color *mgl32.Vec4, clothes map[int32][4]float32, id uint32) {
	if known, found := clothes[int32(id)]; found {
		color[0], color[1], color[2] = known[0], known[1], known[2]
	}
}
