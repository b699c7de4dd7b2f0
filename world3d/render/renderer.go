package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/mesh"
)

// shape is a mesh and the way to paint it. They are drawn in this order.
type shape uint8

const (
	backdrop shape = iota
	block
	pebble
	ball
	drum
	gem
	shadow
	ribbon
	halo
	glass
	shapeCount
)

type batch struct {
	program, mesh int
	solid         bool
	instances     []float32
}

// Renderer draws through one GL context.
type Renderer struct {
	gl      GL
	batches [shapeCount]batch
	lens    lens
	shown   []Shown
}

// View is what to draw.
type View struct {
	World         *world3d.World // nil draws only the floor
	Time          int64
	Camera        Camera
	Width, Height int
	Dark          bool
	Selected      *world3d.Actor
}

// Shown is an actor in the picture. X and Y are above its head, from 0 to 1 with y down.
type Shown struct {
	Actor       *world3d.Actor
	X, Y, Depth float32
	center      mgl32.Vec3
	radius      float32
}

// New sets up programs and meshes.
func New(gl GL) (*Renderer, error) {
	var programs [3]int
	for i, shaders := range [...][2]string{
		{backdropVertexShader, backdropFragmentShader},
		{instanceVertexShader, litFragmentShader},
		{instanceVertexShader, flatFragmentShader},
	} {
		var err error
		if programs[i], err = gl.Program(shaders[0], shaders[1]); err != nil {
			return nil, err
		}
	}
	sky, lit, flat := programs[0], programs[1], programs[2]
	tile, box := gl.Mesh(mesh.Tile()), gl.Mesh(mesh.Rounded(0.12, 0.12))
	return &Renderer{gl: gl, batches: [...]batch{
		backdrop: {program: sky, mesh: tile},
		block:    {program: lit, mesh: box, solid: true},
		pebble:   {program: lit, mesh: gl.Mesh(mesh.Rounded(0.6, 0.7)), solid: true},
		ball:     {program: lit, mesh: gl.Mesh(mesh.Rounded(1, 1)), solid: true},
		drum:     {program: lit, mesh: gl.Mesh(mesh.Rounded(0.2, 1)), solid: true},
		gem:      {program: lit, mesh: gl.Mesh(mesh.Rounded(1.7, 1.7)), solid: true},
		shadow:   {program: flat, mesh: gl.Mesh(mesh.Ring(0, 1.3, 0))},
		ribbon:   {program: flat, mesh: tile},
		halo:     {program: flat, mesh: gl.Mesh(mesh.Ring(0.45, 1, 1))},
		glass:    {program: lit, mesh: box},
	}}, nil
}

// Draw draws a picture and returns the actors in it. The slice is valid until the next call.
func (r *Renderer) Draw(view *View) []Shown {
	colors := &lightTheme
	if view.Dark {
		colors = &darkTheme
	}
	r.lens, r.shown = view.Camera.lens(float32(view.Width)/float32(view.Height)), r.shown[:0]
	for i := range r.batches {
		r.batches[i].instances = r.batches[i].instances[:0]
	}
	r.add(backdrop, mgl32.Ident3(), mgl32.Vec3{}, mgl32.Vec4{})
	if view.World != nil {
		for _, actor := range view.World.Actors {
			if pose, there := actor.PoseAt(view.Time); there {
				r.addActor(view, colors, actor, pose)
			}
		}
	}

	uniforms := append([]float32{}, r.lens.viewProjection[:]...)
	for _, value := range [...]mgl32.Vec4{
		r.lens.eye.Vec4(200 + 3*view.Camera.Distance), r.lens.right.Vec4(view.Camera.Target.Y()), r.lens.up.Vec4(0),
		r.lens.forward.Vec4(0), colors.zenith.with(1), colors.horizon.with(1), colors.ground.with(1), colors.grid.with(1),
	} {
		uniforms = append(uniforms, value[:]...)
	}
	r.gl.Begin(view.Width, view.Height, uniforms)
	for i := range r.batches {
		if b := &r.batches[i]; len(b.instances) > 0 {
			r.gl.Draw(b.program, b.mesh, b.instances, b.solid)
		}
	}
	return r.shown
}

func (r *Renderer) add(s shape, axes mgl32.Mat3, at mgl32.Vec3, color mgl32.Vec4) {
	r.batches[s].instances = append(r.batches[s].instances,
		axes[0], axes[3], axes[6], at[0], axes[1], axes[4], axes[7], at[1], axes[2], axes[5], axes[8], at[2],
		color[0], color[1], color[2], color[3])
}

func (r *Renderer) addFlat(s shape, at mgl32.Vec3, width float32, color mgl32.Vec4) {
	r.add(s, mgl32.Diag3(mgl32.Vec3{width, 1, width}), at.Add(mgl32.Vec3{0, 0.03, 0}), color)
}

func (r *Renderer) addActor(view *View, colors *theme, actor *world3d.Actor, pose world3d.Pose) {
	look, own, scale := &looks[actor.Kind], ColorOf(actor), mgl32.Clamp(actor.Scale, 0.4, 4)
	if actor.Kind == world3d.KindPlayer {
		r.addTrail(actor.Track, view.Time, pose.Position, own)
	}
	height, radius := look.height*scale, look.radius*scale
	x, y, depth := r.lens.project(pose.Position.Add(mgl32.Vec3{0, height + 0.4, 0}))
	margin := 0.1 + 2*(height+radius)/max(depth, 1)
	if depth < -height || depth > 0 && (x < -margin || x > 1+margin || y < -margin || y > 1+margin) {
		return
	}
	r.shown = append(r.shown, Shown{
		Actor: actor, X: x, Y: y, Depth: depth,
		center: pose.Position.Add(mgl32.Vec3{0, height / 2, 0}), radius: max(height/2, radius),
	})

	turn := pose.Rotation.Mat4().Mat3().Mul(scale)
	stride := float32(math.Sin(float64(view.Time%3_600_000_000)*11e-6+float64(actor.Number))) * min(pose.Speed/5, 1)
	for i := range look.parts {
		p := &look.parts[i]
		color, alpha := p.color, float32(1)
		if color == 0 {
			color = own
		}
		if p.shape == glass {
			alpha = 0.22
		}
		center := p.center.Add(mgl32.Vec3{0, 0, p.swing * stride})
		r.add(p.shape, turn.Mul3(mgl32.Diag3(p.size)), pose.Position.Add(turn.Mul3x1(center)), color.with(alpha))
	}
	if actor.Kind != world3d.KindVolume {
		r.addFlat(shadow, pose.Position, radius*3.2, Color(0).with(colors.shadow))
	}
	if actor == view.Selected {
		r.addFlat(halo, pose.Position, radius*3.4, colors.selection.with(0.9))
	}
}

const (
	trailTime     = 8_000_000
	trailSegments = 160
	trailWidth    = 0.55
)

// addTrail lays a ribbon from where a player is back along its samples, fading with age.
func (r *Renderer) addTrail(track world3d.Track, now int64, head mgl32.Vec3, color Color) {
	next := track.Search(now)
	for i := next - 1; i >= max(0, next-trailSegments); i-- {
		tail, age := track[i].Position, float32(now-track[i].Time)/trailTime
		if age >= 1 {
			return
		}
		way := head.Sub(tail)
		across := mgl32.Vec3{way[2], 0, -way[0]}
		if across.Len() > 0.001 && (i+1 == next || track.Travels(i+1)) {
			axes := mgl32.Mat3FromCols(across.Normalize().Mul(trailWidth), mgl32.Vec3{0, 1, 0}, way)
			r.add(ribbon, axes, tail.Add(way.Mul(0.5)).Add(mgl32.Vec3{0, 0.06, 0}), color.with(0.8*(1-age)))
		}
		head = tail
	}
}

// Pick returns the nearest actor under a point of the last picture, from 0 to 1 with y down, or nil.
func (r *Renderer) Pick(x, y float32) *world3d.Actor {
	ray := r.lens.ray(x, y)
	var nearest *world3d.Actor
	nearestReach := float32(math.Inf(1))
	for _, shown := range r.shown {
		offset := shown.center.Sub(r.lens.eye)
		reach := offset.Dot(ray)
		// Far things are given a few pixels more than they cover.
		if reach > 0 && reach < nearestReach && offset.Sub(ray.Mul(reach)).Len() < max(shown.radius, reach/80) {
			nearest, nearestReach = shown.Actor, reach
		}
	}
	return nearest
}
