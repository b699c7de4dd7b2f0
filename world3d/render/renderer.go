package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/body"
	"brickshark/world3d/mesh"
	"brickshark/world3d/voxel"
)

// shape is a mesh and the way to paint it. They are drawn in this order.
type shape uint8

const (
	backdrop shape = iota
	block
	crate
	pebble
	ball
	drum
	gem
	spike
	patch // from here on they are see-through
	shadow
	ribbon
	halo
	glass
	bubble
	shapeCount
)

type batch struct {
	program, mesh int
	instances     []float32
}

// Renderer draws through one GL context.
type Renderer struct {
	gl        GL
	batches   [shapeCount]batch
	buildings buildings
	props     props
	ground    ground
	floor     floor
	blocks    blocks
	followed  followed
	actions   map[*world3d.Actor]action
	joints    [jointCount]placing // scratch
	marks     marksOnGPU
	lens      lens
	origin    mgl32.Vec3 // of the picture, in the world
	scale     float32    // of trails and markers
	shown     []Shown
	drawCalls int
}

// View is what to draw.
type View struct {
	World         *world3d.World // nil draws only the floor
	Level         *Level         // what the zone's own files add, or nil
	Floor         *mesh.Floor    // in place of terrain, or nil
	Blocks        voxel.Moment   // without a History for none
	Sky           voxel.Sky      // around the blocks
	Pointer       *[2]float32    // from 0 to 1 with y down; the block there is outlined
	Time          int64
	Camera        Camera
	Width, Height int
	Dark          bool
	Hidden        Layers
	Marks         Marks
	Selected      *world3d.Actor
	Followed      *world3d.Actor // a player's figure, which nothing hides
	// What happened up to Time, and may still show.
	Effects world3d.Effects
	Deaths  []world3d.Death
	Drops   []world3d.Drop
	// ModelOf gives the bricks of an actor of KindModel. Without them it is drawn as a striped box.
	ModelOf func(*world3d.Actor) *Model
	Shapes  Shapes    // or nil
	Bodies  *body.Kit // in place of our own looks, or nil
	// Clothes gives the colours that an actor's Dress refers to.
	Clothes map[int32][4]float32
}

// Layers are the parts of the picture that can be switched.
type Layers struct {
	Terrain, Scenery, Spawns, Paths, Trails, Volumes bool `json:",omitempty"`
}

// Shown is an actor in the picture. X and Y are above its head, from 0 to 1 with y down.
type Shown struct {
	Actor       *world3d.Actor
	X, Y, Depth float32
	Center      mgl32.Vec3
	Radius      float32
}

// New sets up programs and meshes.
func New(gl GL) (*Renderer, error) {
	var sky, lit, flat, bricks, terrain, paths, slabs, quads int
	for program, shaders := range map[*int][2]string{
		&sky:     {backdropVertexShader, backdropFragmentShader},
		&lit:     {instanceVertexShader, litFragmentShader},
		&flat:    {instanceVertexShader, flatFragmentShader},
		&bricks:  {brickVertexShader, litFragmentShader},
		&terrain: {terrainVertexShader, terrainFragmentShader},
		&paths:   {pathVertexShader, pathFragmentShader},
		&slabs:   {floorVertexShader, floorFragmentShader},
		&quads:   {blockVertexShader, blockFragmentShader},
	} {
		var err error
		*program, err = gl.Program(shaders[0], shaders[1])
		if err != nil {
			return nil, err
		}
	}
	of := func(program int, vertices mesh.Mesh) batch {
		return batch{program: program, mesh: gl.Mesh(vertices, nil, nil)}
	}
	var props props
	if err := props.setUp(gl); err != nil {
		return nil, err
	}
	r := &Renderer{
		props: props, floor: floor{program: slabs}, blocks: blocks{program: quads},
		gl: gl, buildings: buildings{program: bricks}, ground: ground{terrainProgram: terrain, pathProgram: paths},
		batches: [...]batch{
			backdrop: of(sky, mesh.Tile()),
			block:    of(lit, mesh.Rounded(0.12, 0.12)),
			crate:    of(lit, mesh.Box(v{-0.5, -0.5, -0.5}, v{0.5, 0.5, 0.5})),
			pebble:   of(lit, mesh.Rounded(0.6, 0.7)),
			ball:     of(lit, mesh.Rounded(1, 1)),
			drum:     of(lit, mesh.Rounded(0.2, 1)),
			gem:      of(lit, mesh.Rounded(1.7, 1.7)),
			patch:    of(flat, mesh.Ring(0, 3, 0)),
			shadow:   of(flat, mesh.Ring(0, 1.3, 0)),
			ribbon:   of(flat, mesh.Sheet()),
			halo:     of(flat, mesh.Ring(0.465, 1, 1)),
			glass:    of(lit, mesh.Rounded(0.12, 0.12)),
			spike:    of(lit, mesh.Cone()),
			bubble:   of(lit, mesh.Rounded(1, 1)),
		},
	}
	return r, r.followed.setUp(gl, &r.batches)
}

// Draw draws a picture and returns the actors in it. The slice is valid until the next call.
func (r *Renderer) Draw(view *View) []Shown {
	colors := &lightTheme
	if view.Dark {
		colors = &darkTheme
	}
	camera := view.Camera
	r.origin, r.scale = view.origin(), ScaleOf(view.Bodies)
	camera.Target = camera.Target.Sub(r.origin)
	r.lens, r.shown, r.drawCalls = camera.lens(float32(view.Width)/float32(view.Height)), r.shown[:0], 0
	for i := range r.batches {
		r.batches[i].instances = r.batches[i].instances[:0]
	}
	r.batches[backdrop].instances = append(r.batches[backdrop].instances, make([]float32, InstanceFloats)...)
	r.buildings.clear()
	r.beginProps(view)
	r.addActors(view, colors)
	r.addScenery(view, colors)
	r.addBlocks(view)
	r.props.prepare(view.Selected)
	r.marks.upload(r.gl, view.Marks, r.origin, r.scale)
	r.buildings.upload(r.gl)
	r.ground.upload(r.gl, view.Level)
	r.floor.upload(r.gl, view.Floor)

	r.gl.Begin(view.Width, view.Height, r.uniforms(view, view.air(colors)))
	r.drawBatches(backdrop, backdrop+1, false)
	r.drawFloor(view)
	r.drawQuads(r.blocks.solid, true)
	if !view.Hidden.Terrain {
		r.drawResident(r.ground.terrainProgram, r.ground.terrain, true)
	}
	r.drawSurfaces(r.props.solidProgram, r.props.solid)
	r.drawSurfaces(r.props.cutoutProgram, r.props.cutout)
	r.drawBatches(block, patch, true)
	r.drawResident(r.buildings.program, r.buildings.solid, true)
	if !view.Hidden.Paths {
		r.drawResident(r.ground.pathProgram, r.ground.paths, false)
	}
	r.drawResident(r.ground.pathProgram, r.marks.meshes, false)
	r.drawBatches(patch, shapeCount, false)
	r.drawResident(r.buildings.program, r.buildings.clearBricks, false)
	r.drawSurfaces(r.props.cutoutProgram, r.props.blended)
	r.drawFollowed(colors)
	r.drawQuads(r.blocks.clear, false)
	r.drawBatch(&r.followed.pointer, false)
	r.props.unfinished = r.props.store.load()
	return r.shown
}

// origin is near the camera, since 32-bit matrices jitter kilometres from it. It keeps the grid where it is.
func (view *View) origin() mgl32.Vec3 {
	const spacing = 1000
	if view.Level != nil || view.Floor != nil {
		return mgl32.Vec3{} // its terrain is on the GPU as it is
	}
	nearest := func(at float32) float32 { return float32(math.Round(float64(at)/spacing) * spacing) }
	return mgl32.Vec3{nearest(view.Camera.Target[0]), 0, nearest(view.Camera.Target[2])}
}

func (view *View) fogDistance() float32 {
	if view.Level != nil || view.Floor != nil {
		return 400 + 6*view.Camera.Distance
	}
	return 200 + 3*view.Camera.Distance
}

// DrawCalls is how many the last picture took.
func (r *Renderer) DrawCalls() int { return r.drawCalls }

func (r *Renderer) uniforms(view *View, air air) []float32 {
	colors := air.colors
	uniforms := append(make([]float32, 0, 52), r.lens.viewProjection[:]...)
	for _, value := range [...]mgl32.Vec4{
		r.lens.eye.Vec4(air.fogDistance), r.lens.right.Vec4(air.floor), r.lens.up.Vec4(float32(view.Height)), r.lens.forward.Vec4(view.Camera.Distance),
		colors.zenith.with(air.isWater), colors.horizon.with(1), colors.ground.with(1), colors.grid.with(1), colors.path.with(1),
	} {
		uniforms = append(uniforms, value[:]...)
	}
	return uniforms
}

func (r *Renderer) drawBatches(from, to shape, solid bool) {
	for s := from; s < to; s++ {
		r.drawBatch(&r.batches[s], solid)
	}
}

func (r *Renderer) drawBatch(b *batch, solid bool) {
	if len(b.instances) > 0 {
		r.gl.Draw(b.program, b.mesh, b.instances, solid)
		r.drawCalls++
	}
}

func (r *Renderer) drawResident(program int, meshes []int, solid bool) {
	if len(meshes) > 0 {
		r.gl.DrawResident(program, meshes, solid)
		r.drawCalls += len(meshes)
	}
}

func release(gl GL, meshes *[]int) {
	for _, handle := range *meshes {
		gl.Release(handle)
	}
	*meshes = nil
}
