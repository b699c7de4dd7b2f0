package stage

import (
	"io"

	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

// Dresser is a game.Reading that knows the colours to which an actor's Dress refers.
type Dresser interface {
	Clothes() map[int32][4]float32
}

// ModelBuilder is a game.Game in which actors of world3d.KindModel have shapes of their own.
type ModelBuilder interface {
	NewModels() Models
}

// ModelOpener is a game.Game whose models also come as files.
type ModelOpener interface {
	game.Game
	// OpenModel gives an actor, and models in which it has the file's shape.
	OpenModel(file *io.SectionReader) (*world3d.Actor, Models, error)
}

// Models builds the shapes of one capture's models, each when it first comes on screen.
type Models interface {
	// BeginFrame comes before the other methods. client is the folder of the user's game client, or nil.
	BeginFrame(x *index.Index, client game.Data)
	// Of is nil if there is nothing to draw, or no more time in this frame.
	Of(actor *world3d.Actor) *render.Model
	// Describe gives the inspector a label and a text, which say what the actor is made of.
	Describe(actor *world3d.Actor) [2]string
	// EndFrame gives what has gone wrong so far, and whether some model has to wait for another frame.
	EndFrame() (notices []string, unfinished bool)
}

// ShapeLibrary is a Models that also has shapes for templates, from the user's game client or a dropped file.
type ShapeLibrary interface {
	// Shapes comes after BeginFrame. It gives the same value until the game data changes, or nil if there are none.
	Shapes() render.Shapes
}

func (s *Stage) shapes() render.Shapes {
	if library, is := s.models.(ShapeLibrary); is {
		return library.Shapes()
	}
	return nil
}

// shapeOf knows nothing before the first picture.
func (s *Stage) shapeOf(actor *world3d.Actor) render.ShapeFacts {
	if s.canvas.renderer == nil {
		return render.ShapeFacts{}
	}
	return s.canvas.renderer.ShapeOf(s.shapes(), actor)
}

// describeShape gives the inspector's lines on what an actor is drawn from.
func (s *Stage) describeShape(actor *world3d.Actor) (facts [][2]string) {
	switch shape := s.shapeOf(actor); {
	case shape.Invisible:
		return [][2]string{{"Shape", "none: the game does not show it"}}
	case shape.Source != "" || len(shape.Notices) > 0:
		if shape.Source != "" {
			facts = append(facts, [2]string{"Shape", shape.Source})
		}
		for _, notice := range shape.Notices[:min(len(shape.Notices), 3)] {
			facts = append(facts, [2]string{"Notice", notice})
		}
	case actor.Kind == world3d.KindModel && s.models != nil:
		facts = append(facts, s.models.Describe(actor))
	}
	return facts
}

// ShowModel puts what a ModelOpener gave in place of the capture's worlds.
func (s *Stage) ShowModel(actor *world3d.Actor, models Models) {
	s.solo, s.models = &world3d.World{Actors: []*world3d.Actor{actor}}, models
	actor.World = s.solo
}

// ShowsModel reports whether ShowModel was called.
func (s *Stage) ShowsModel() bool { return s.solo != nil }
