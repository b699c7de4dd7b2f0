// Package stage is the page's World 3D: the picture, its camera and labels, and the panels beside it. Any game's scene
// is drawn; its own models, levels, clothes and properties come through optional interfaces. It is not public API and
// may change.
package stage

import (
	"brickshark/viewer/effects"
	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/body"
	"brickshark/world3d/mesh"
	"brickshark/world3d/render"
)

// Stage is the 3D view of one capture.
type Stage struct {
	*index.Index
	Camera  render.Camera
	Grounds Grounds // or nil
	// SavedFile gives what a server has saved, or nil. It may be nil itself.
	SavedFile func() game.Data

	canvas *Canvas
	client func() game.Data
	framed *world3d.WorldID // the world that the camera was last aimed in
	models Models           // nil if the game has none
	bodies *body.Kit        // nil if the game has none
	scale  float32          // of its players, next to the renderer's own
	solo   *world3d.World   // a dropped model, in place of the capture's worlds
	video  viewpoint        // of the video that is being made

	effects effects.Finder

	soloFloor *mesh.Floor // all that there is of solo, if it was dropped in place of a model
	saved     savedState

	level        *level // of the zone on screen
	levelNumbers levelNumbers
	mapping      mapping
}

// New takes a function that gives the folder of the user's game client, or nil.
func New(x *index.Index, canvas *Canvas, client func() game.Data) *Stage {
	s := &Stage{Index: x, canvas: canvas, client: client}
	if builder, is := x.Game().(ModelBuilder); is {
		s.models = builder.NewModels()
	}
	if embodier, is := x.Game().(Embodier); is {
		s.bodies = embodier.NewBodies()
	}
	s.scale = render.ScaleOf(s.bodies)
	s.Camera = s.firstCamera()
	return s
}

func (s *Stage) actor(number int) *world3d.Actor {
	var scene world3d.Scene
	switch {
	case s.solo != nil:
		scene.Actors = s.solo.Actors
	case isSaved(number) && s.savedWorlds() != nil:
		return s.savedWorlds().Actor(number)
	case number >= firstLevelActor && s.level != nil:
		scene.Actors, number = s.level.Actors, number-s.level.first
	default:
		scene.Actors = s.Scene().Actors
	}
	return scene.Actor(number)
}

// Screen is a GL context, which the browser can take away.
type Screen interface {
	render.GL
	Lost() bool
}

// Canvas is where all of a tab's stages draw.
type Canvas struct {
	NewScreen func() (Screen, error)

	screen   Screen
	renderer *render.Renderer
	noWebGL  bool
}

// Prepare gets the context and compiles the shaders ahead of the first picture. It reports whether that worked.
func (c *Canvas) Prepare() bool { return c.ready() }

// ready gets a new context after one was lost. Only a browser that never gave one has no WebGL.
func (c *Canvas) ready() bool {
	if c.noWebGL || c.renderer != nil && !c.screen.Lost() {
		return !c.noWebGL
	}
	c.renderer = nil
	screen, err := c.NewScreen()
	if err == nil {
		c.renderer, err = render.New(screen)
	}
	c.noWebGL = err != nil && c.screen == nil
	if err == nil {
		c.screen = screen
	}
	return err == nil
}
