package stage

import (
	"strconv"

	"brickshark/world3d"
	"brickshark/world3d/render"
)

// VideoRequest asks for one picture of a video.
type VideoRequest struct {
	View      FrameRequest
	First     bool // the video's camera starts where the page's is
	RealNames bool // and typed text
}

// viewpoint is what a video must not share with the page, since the two can be in different worlds.
type viewpoint struct {
	camera  render.Camera
	framed  *world3d.WorldID // the world that the camera was last aimed in
	mapping mapping
}

// swapViewpoints exchanges the page's and the video's.
func (s *Stage) swapViewpoints() {
	inUse := viewpoint{s.Camera, s.framed, s.mapping}
	s.Camera, s.framed, s.mapping = s.video.camera, s.video.framed, s.video.mapping
	s.video = inUse
}

// VideoFrame draws a picture with the video's own camera, so that the page's stays where it is. Unless real names are
// asked for, the frame holds no text that came from a packet.
func (s *Stage) VideoFrame(request VideoRequest) (Frame, error) {
	if request.First {
		s.video.camera, s.video.framed = s.Camera, s.framed
	}
	request.View.Saved = CapturedModels
	if isSaved(request.View.Selected) {
		request.View.Selected = -1
	}
	s.swapViewpoints()
	frame, err := s.Frame(request.View)
	s.swapViewpoints()
	if !request.RealNames {
		s.useStandIns(&frame, request.View)
	}
	return frame, err
}

func (s *Stage) useStandIns(frame *Frame, view FrameRequest) {
	// An address can hold a property's clone number, which leads to its owner.
	frame.Address, frame.Notices = "", []string{}
	if _, note := s.worldOnScreen(s.Scene().Player(view.Follow), playerStandIn, s.TimeAt(view.Time)); note != "" {
		frame.Note = note
	}
	if selected := frame.Selected; selected != nil {
		selected.Name, selected.Facts = s.standIn(s.actor(selected.Number)), [][2]string{}
	}
	for i := range frame.Labels {
		label := &frame.Labels[i]
		if label.Caption != nil { // its words are ours, or the game data's
			continue
		}
		label.Name = s.standIn(s.actor(label.Number))
		if label.Speech != "" {
			label.Speech = "…"
		}
	}
}

func playerStandIn(player *world3d.Player) string { return "Player " + strconv.Itoa(player.Number+1) }

// standIn never uses the name that a packet gave an object, since a player may have typed it.
func (s *Stage) standIn(actor *world3d.Actor) string {
	switch {
	case actor.Player != nil:
		return playerStandIn(actor.Player)
	case actor.World == nil: // a level object, which the game's own files name
		return s.ActorName(actor)
	}
	return s.TemplateName(actor.Template)
}
