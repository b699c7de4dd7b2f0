package stage

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"brickshark/world3d"
	"brickshark/world3d/render"
)

const maxPictureSide = 8192

// FrameRequest is the view, and the gestures since the last frame.
type FrameRequest struct {
	Time          float64
	Width, Height int
	Dark          bool
	Follow        int  // the player whose world is on screen
	Tracking      bool // the camera stays on that player
	Selected      int
	Orbit, Pan    [2]float32 // drags since the last frame, in picture heights
	Zoom          float32    // doublings of the distance
	Reset         bool
	Focus         bool // aim at the selected actor
	Camera        render.Mode
	Pose          *render.Camera // from a link
	Hidden        render.Layers
	Shown         ExtraLayers
	Saved         SavedMode   `json:",omitempty"`
	Cut           render.Cut  `json:",omitempty"`
	Pointer       *[2]float32 `json:",omitempty"` // in the picture, from 0 to 1
}

// Frame is what goes with a picture.
type Frame struct {
	Drawn        bool         `json:"drawn"`
	World        string       `json:"world"` // "" if there is none
	Address      string       `json:"address"`
	Note         string       `json:"note"`       // why there is nothing to see
	Absent       bool         `json:"absent"`     // the followed player is not in the picture's world
	Unfinished   bool         `json:"unfinished"` // ask again: models or blocks are still being read, or the GL context was lost
	Notices      []string     `json:"notices"`    // about models and zone files
	HasLevel     bool         `json:"hasLevel"`
	HasGround    bool         `json:"hasGround"`
	GroundAdvice string       `json:"groundAdvice"` // what would add it
	Saved        string       `json:"saved"`        // says so if models of the server's file are in the picture
	WorkMs       float64      `json:"workMs"`
	DrawCalls    int          `json:"drawCalls"`
	Labels       []Label      `json:"labels"`
	Selected     *Selection   `json:"selected"`
	Blocks       *FrameBlocks `json:"blocks,omitempty"`
}

// WorldOnScreen is the followed player's. Before the first and after leaving one, that one is shown, with a note.
func (s *Stage) WorldOnScreen(followed *world3d.Player, now int64) (world *world3d.World, note string) {
	return s.worldOnScreen(followed, (*world3d.Player).Label, now)
}

func (s *Stage) worldOnScreen(followed *world3d.Player, nameOf func(*world3d.Player) string, now int64) (world *world3d.World, note string) {
	if s.solo != nil {
		return s.solo, ""
	}
	if unread, found := s.UnreadFrom(); found && now >= unread {
		return nil, "This moment is still being read."
	}
	if followed != nil {
		world = followed.WorldAt(now)
		if world != nil {
			return world, absenceNote(followed, nameOf(followed), world, now)
		}
		if len(followed.Stays) > 0 {
			return followed.Stays[0].World, nameOf(followed) + " has not appeared in a world yet."
		}
		return nil, nameOf(followed) + " enters no world in this capture."
	}
	for _, world := range s.Scene().Worlds {
		if len(world.Actors) > 0 {
			return world, ""
		}
	}
	if !s.Done() {
		return nil, ""
	}
	return nil, "Nobody enters a world in this capture."
}

// Frame draws a picture.
func (s *Stage) Frame(request FrameRequest) (Frame, error) {
	start, now, followed := time.Now(), s.TimeAt(request.Time), s.Scene().Player(request.Follow)
	frame := Frame{Labels: []Label{}, Notices: []string{}}
	view := render.View{
		Time: now, Dark: request.Dark, Hidden: request.Hidden,
		Width: min(max(request.Width, 1), maxPictureSide), Height: min(max(request.Height, 1), maxPictureSide),
	}
	view.Clothes = s.Clothes()
	if s.models != nil {
		s.models.BeginFrame(s.Index, s.client())
		view.ModelOf, view.Shapes = s.models.Of, s.shapes()
	}
	view.World, frame.Note = s.WorldOnScreen(followed, now)
	if view.World != nil && s.solo == nil {
		id := view.World.ID
		frame.World, frame.Address = s.ZoneLabel(id.Zone), fmt.Sprintf("%d:%d", id.Zone, id.Instance)
		if id.Clone != 0 {
			frame.Address += fmt.Sprintf(" · clone %d", id.Clone)
		}
		if followed != nil {
			frame.Address = cmp.Or(followed.StayAt(now).Place, frame.Address)
		}
		if frame.Note == "" && s.Done() && !slices.ContainsFunc(view.World.Actors, func(a *world3d.Actor) bool { return len(a.Track) > 0 }) {
			frame.Note = "The capture gives nothing in this world a place."
		}
		s.loadLevel(id.Zone)
		if s.level != nil {
			view.Level, frame.Notices = s.level.Drawn, append(frame.Notices, s.level.Notices...)
		}
	}
	s.layGround(&view, &frame)
	drawnWorld := s.withSaved(request.Saved, view.World, now, &frame)
	frame.Absent = followed != nil && s.solo == nil && (view.World == nil || !followed.IsIn(view.World.ID, now))
	view.Selected, frame.HasLevel = onScreen(s.actor(request.Selected), view.World), view.Level != nil
	if request.Pose != nil {
		s.Camera = request.Pose.Bounded()
		if view.World != nil {
			s.framed = &view.World.ID
		}
	}
	hasAllEffects := s.addEffects(&view, followed)
	isTracing := s.mark(&view, request.Shown)
	if s.canvas.ready() {
		s.steer(request, followed, &view)
		s.layBlocks(&view, request, followed)
		view.World = drawnWorld
		frame.Drawn, frame.Labels = true, s.labels(s.canvas.renderer.Draw(&view), &view, followed)
		frame.DrawCalls = s.canvas.renderer.DrawCalls()
	} else if s.canvas.noWebGL {
		frame.Note = "World 3D needs WebGL 2, which this browser does not offer. Everything else works."
	}
	frame.Selected = s.selection(view.Selected, now)
	frame.Unfinished = !s.canvas.noWebGL && (!frame.Drawn || !hasAllEffects || isTracing || s.canvas.screen.Lost())
	if frame.Drawn {
		s.reportBlocks(&view, &frame)
		notices, unfinished := s.canvas.renderer.PropNotices()
		frame.Notices, frame.Unfinished = append(frame.Notices, notices...), frame.Unfinished || unfinished
	}
	if s.models != nil {
		notices, unfinished := s.models.EndFrame()
		frame.Notices, frame.Unfinished = append(frame.Notices, notices...), frame.Unfinished || unfinished
	}
	frame.WorkMs = time.Since(start).Seconds() * 1000
	return frame, nil
}

// PickRequest is a point of the picture, from 0 to 1.
type PickRequest struct {
	Time  float64
	Actor *int    `json:",omitempty"` // this one, in place of the one at X and Y
	X, Y  float32 `json:",omitempty"`
}

// Picked is an actor and the latest record about it; both are -1 for nothing.
type Picked struct {
	Actor  int `json:"actor"`
	Index  int `json:"index"`
	Player int `json:"player"`
}

// Pick finds an actor in the last picture.
func (s *Stage) Pick(request PickRequest) (Picked, error) {
	var actor *world3d.Actor
	if request.Actor != nil {
		actor = s.actor(*request.Actor)
	} else if s.canvas.renderer != nil {
		actor = s.canvas.renderer.Pick(request.X, request.Y)
	}
	if actor == nil {
		return Picked{-1, -1, -1}, nil
	}
	now := s.TimeAt(request.Time)
	found := Picked{int(actor.Number), -1, s.selection(actor, now).Player}
	if actor.World != nil && !isSaved(found.Actor) {
		found.Index = s.LatestAbout(actor, now)
	}
	return found, nil
}
