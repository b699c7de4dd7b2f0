package render

import (
	"math"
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

// instance adds one to a batch, for the caller to fill.
func (r *Renderer) instance(s shape, color *mgl32.Vec4) *[InstanceFloats]float32 {
	list := &r.batches[s].instances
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
	if view.World == nil {
		return
	}
	for i, actor := range view.World.Actors {
		pose, there := actor.PoseAt(view.Time)
		if !there || actor.Kind == world3d.KindVolume && view.Hidden.Volumes {
			continue
		}
		pose.Position[0], pose.Position[2] = pose.Position[0]-r.origin[0], pose.Position[2]-r.origin[2]
		if actor.Kind == world3d.KindModel && view.ModelOf != nil {
			if model := view.ModelOf(actor); model != nil {
				r.addBuilding(view, colors, actor, &pose, model)
				continue
			}
		}
		if !r.addWorldProp(view, colors, i, &pose) {
			r.addActor(view, colors, actor, &pose, &looks[actor.Kind])
		}
	}
	if !view.Hidden.Trails {
		r.addTrails(view.Time)
	}
}

// show notes where something is in the picture, and gives it a shadow and a halo. It reports false if it is outside.
func (r *Renderer) show(view *View, colors *theme, actor *world3d.Actor, foot mgl32.Vec3, height, radius float32) bool {
	x, y, depth := r.lens.project(mgl32.Vec3{foot[0], foot[1] + height + 0.4, foot[2]})
	margin := 0.1 + 3*(height+radius)/larger(depth, 1)
	if depth < -height-radius || depth > 0 && (x < -margin || x > 1+margin || y < -margin || y > 1+margin) {
		return false
	}
	r.shown = append(r.shown, Shown{actor, x, y, depth, mgl32.Vec3{foot[0], foot[1] + height/2, foot[2]}, larger(height/2, radius)})
	// A house can be saved a course at a time, and a shadow under each would stripe it.
	aloft := actor.Blueprint != 0 && foot[1] > view.Camera.Floor+0.2
	if actor.Kind != world3d.KindVolume && actor.World != nil && !aloft {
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

func (r *Renderer) addActor(view *View, colors *theme, actor *world3d.Actor, pose *world3d.Pose, look *look) {
	scale := mgl32.Clamp(actor.Scale, 0.4, 4)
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
	stride := act(actor, view.Time, pose)
	p := placingOf(pose, scale)
	for i := range look.parts {
		part := &look.parts[i]
		color := &part.paint
		switch part.color {
		case 0:
			color = &own
		case shirt:
			color = &shirtColor
		case trousers:
			color = &trousersColor
		}
		in, z := r.instance(part.shape, color), part.center[2]+part.swing*stride
		for row := 0; row < 12; row += 4 {
			in[row], in[row+1], in[row+2] = p[row]*part.size[0], p[row+1]*part.size[1], p[row+2]*part.size[2]
			in[row+3] = p[row]*part.center[0] + p[row+1]*part.center[1] + p[row+2]*z + p[row+3]
		}
	}
}

func dress(color *mgl32.Vec4, clothes map[int32][4]float32, id uint32) {
	if known, found := clothes[int32(id)]; found {
		color[0], color[1], color[2] = known[0], known[1], known[2]
	}
}

// EmoteTime is how long a figure hops after an emote. Which animation the game plays is not ours to show.
const EmoteTime = 2_000_000

// act lays the dead down and makes the emoting hop. It returns where in its stride the actor is, from -1 to 1.
func act(actor *world3d.Actor, now int64, pose *world3d.Pose) (stride float32) {
	if deeds := actor.DeedsUntil(now); len(deeds) > 0 {
		switch last := &deeds[len(deeds)-1]; {
		case actor.DeadAt(now) && actor.Kind <= world3d.KindPet:
			pose.Rotation = pose.Rotation.Mul(mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{1, 0, 0}))
			pose.Position[1] += 0.7
			return 0
		case last.Kind == world3d.Emoted && now-last.Time < EmoteTime:
			swing := float32(math.Sin(float64(now-last.Time) * 4 * math.Pi / EmoteTime))
			pose.Position[1] += 0.7 * max(swing, -swing)
			return swing
		}
	}
	if pose.Speed == 0 {
		return 0
	}
	return float32(math.Sin(float64(now%3_600_000_000)*11e-6+float64(actor.Number))) * pose.Speed / larger(pose.Speed, 5)
}
