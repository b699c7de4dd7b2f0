package stage

import (
	"slices"

	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// SavedTeller is a game.Game whose server saves what stands on a property, in a file that a user may have.
type SavedTeller interface {
	// OpenSaved gives nil if the file is of no use for the capture.
	OpenSaved(x *index.Index, saved game.Data) SavedWorlds
}

// SavedWorlds sets that file beside one capture. It stays out of the index, so no clip or export can hold any of it.
type SavedWorlds interface {
	// Beside gives every saved model of a world, and words for the captured objects that differ, by their IDs. It
	// gives nil for both if the world is not in the file.
	Beside(world *world3d.World, now int64) (saved []SavedActor, captured map[int64]string)
	// Actor is one that Beside has given, or nil. They are numbered from FirstSavedActor.
	Actor(number int) *world3d.Actor
	// Blueprint is nil for any other actor.
	Blueprint(actor *world3d.Actor) []byte
	// Tell takes the Number of a PropertyPlace.
	Tell(place int, now int64) *SavedProperty
}

// SavedModels is a Models that can build from blueprints which are not in the capture.
type SavedModels interface {
	// UseSaved comes after BeginFrame.
	UseSaved(blueprint func(*world3d.Actor) []byte)
}

// FirstSavedActor is past the numbers of any capture's actors, and before those of levels.
const FirstSavedActor = 1 << 29

// SavedActor is a saved model. Change is "" if the capture has it in the same place.
type SavedActor struct {
	*world3d.Actor
	Change string
}

// SavedMode says which of a property's models are drawn. Any other than these draws the captured ones.
type SavedMode string

// The modes.
const (
	CapturedModels SavedMode = "captured"
	BothModels     SavedMode = "both" // the captured ones, and the saved ones that differ
	OnlySaved      SavedMode = "saved"
)

// SavedProperty is the Property tab's part about the server's file.
type SavedProperty struct {
	Found       bool              `json:"found"`
	Facts       [][2]string       `json:"facts"`
	Remarks     []string          `json:"remarks"`
	Differences []SavedDifference `json:"differences"` // the first MaxListed
	Count       int               `json:"count"`       // of the differences
}

// SavedDifference is a model that is not in both, or not in the same place.
type SavedDifference struct {
	Name   string `json:"name"`
	Change string `json:"change"`
	Actor  int    `json:"actor"` // -1 if it is not to be seen
}

type savedState struct {
	file   game.Data
	worlds SavedWorlds               // or nil
	marks  map[*world3d.Actor]string // of those that differ in the last picture
	shown  world3d.World
}

func isSaved(number int) bool { return number >= FirstSavedActor && number < firstLevelActor }

// savedWorlds is nil without a file.
func (s *Stage) savedWorlds() SavedWorlds {
	teller, is := s.Game().(SavedTeller)
	if !is || s.SavedFile == nil || s.solo != nil {
		return nil
	}
	if file := s.SavedFile(); file != s.saved.file {
		s.saved = savedState{file: file}
		if file != nil {
			s.saved.worlds = teller.OpenSaved(s.Index, file)
		}
	}
	return s.saved.worlds
}

// withSaved gives the world to draw in place of the capture's, which it leaves as it is.
func (s *Stage) withSaved(mode SavedMode, world *world3d.World, now int64, frame *Frame) *world3d.World {
	worlds := s.savedWorlds()
	s.saved.marks = nil
	if worlds == nil || world == nil || mode != BothModels && mode != OnlySaved {
		return world
	}
	saved, captured := worlds.Beside(world, now)
	if captured == nil {
		return world
	}
	if models, is := s.models.(SavedModels); is {
		models.UseSaved(worlds.Blueprint)
	}
	actors := slices.Clone(world.Actors)
	frame.Saved, s.saved.marks = "Captured models, and the saved ones that differ", map[*world3d.Actor]string{}
	if mode == OnlySaved {
		frame.Saved = "Models as saved in the server's database"
		actors = slices.DeleteFunc(actors, func(actor *world3d.Actor) bool { return actor.Kind == world3d.KindModel })
	}
	for _, actor := range actors {
		if change := captured[actor.ID]; change != "" {
			s.saved.marks[actor] = change
		}
	}
	for _, one := range saved {
		if one.Change != "" {
			s.saved.marks[one.Actor] = one.Change
		}
		if one.Change != "" || mode == OnlySaved {
			actors = append(actors, one.Actor)
		}
	}
	s.saved.shown = *world
	s.saved.shown.Actors = actors
	return &s.saved.shown
}

// markSaved says in a model's name which side it is of, and how it differs.
func (s *Stage) markSaved(entry *Entry, actor *world3d.Actor) {
	change := s.saved.marks[actor]
	if isSaved(entry.Number) {
		entry.Name, entry.Note = "Saved: "+entry.Name, "not from the capture"
	} else if change != "" {
		entry.Name = "Captured: " + entry.Name
	}
	if change != "" {
		entry.Name += " · " + change
	}
}
