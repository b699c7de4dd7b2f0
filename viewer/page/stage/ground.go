package stage

import (
	"fmt"

	"brickshark/viewer/index"
	"brickshark/world3d"
	"brickshark/world3d/mesh"
	"brickshark/world3d/render"
)

// GroundUser is a game.Game with files that give a zone a floor, for where there is no terrain.
type GroundUser interface {
	// GroundAdvice says in a sentence what would add ground to a zone. It is "" if the capture's zones are not the
	// game's, so that no file fits them.
	GroundAdvice(x *index.Index, zone uint16, hasClient bool) string
}

// Grounds has the user's floors.
type Grounds interface {
	// Floor is nil if there is none. It gives the same one while it is asked for the same zone.
	Floor(zone uint16) (*mesh.Floor, error)
}

// ShowGround puts a floor, with nothing on it, in place of the capture's worlds.
func (s *Stage) ShowGround(floor *mesh.Floor) { s.solo, s.soloFloor = &world3d.World{}, floor }

// layGround gives a view that has no terrain its floor, or says what would.
func (s *Stage) layGround(view *render.View, frame *Frame) {
	if s.soloFloor != nil {
		view.Floor, frame.HasGround = s.soloFloor, true
		frame.World, frame.Address = "Walkable ground", fmt.Sprintf("%d triangles", len(s.soloFloor.Triangles))
		return
	}
	frame.HasGround = view.Level != nil && len(view.Level.Terrain) > 0
	user, is := s.Game().(GroundUser)
	if !is || frame.HasGround || view.World == nil || s.solo != nil || s.Grounds == nil {
		return
	}
	zone := view.World.ID.Zone
	advice := user.GroundAdvice(s.Index, zone, s.client() != nil)
	if advice == "" {
		return
	}
	floor, err := s.Grounds.Floor(zone)
	switch {
	case err != nil:
		frame.Notices = append(frame.Notices, fmt.Sprintf("%s: %s", s.ZoneLabel(zone), index.Sentence(err.Error())))
	case floor == nil:
		frame.GroundAdvice = advice
	default:
		view.Floor, frame.HasGround = floor, true
	}
}

func (s *Stage) lookAtSoloFloor() {
	middle, radius := s.soloFloor.Heart()
	s.Camera.LookAt(middle, radius*0.7)
	s.Camera.Pitch = max(s.Camera.Pitch, 0.7)
}
