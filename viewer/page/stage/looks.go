package stage

import "brickshark/world3d"

// Clothes is the colours to which an actor's Dress refers. A scene clip brings its own, for a reader without game data.
func (s *Stage) Clothes() (colors map[int32][4]float32) {
	if dresser, is := s.Reading().(Dresser); is {
		colors = dresser.Clothes()
	}
	if clip := s.SceneClip(); clip != nil && len(colors) == 0 {
		return clip.Clothes
	}
	return colors
}

// IsInvisible reports whether the user's game client says that an actor is not shown.
func (s *Stage) IsInvisible(actor *world3d.Actor) bool {
	shapes := s.shapes()
	if shapes == nil || actor.Player != nil || actor.Blueprint != 0 {
		return false
	}
	_, invisible := shapes.Find(actor)
	return invisible
}
