package page

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"brickshark/viewer/game/lego/reading"
	"brickshark/world3d"
	"brickshark/world3d/render"
)

// Screen is a GL context, which the browser can take away.
type Screen interface {
	render.GL
	Lost() bool
}

// stage draws World 3D.
type stage struct {
	newScreen func() (Screen, error)
	screen    Screen
	renderer  *render.Renderer
	noWebGL   bool
}

const maxPictureSide = 8192

type frameRequest struct {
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
}

// Frame is what goes with a picture.
type Frame struct {
	Drawn      bool       `json:"drawn"`
	World      string     `json:"world"` // "" if there is none
	Address    string     `json:"address"`
	Note       string     `json:"note"`       // why there is nothing to see
	Absent     bool       `json:"absent"`     // the followed player is not in the picture's world
	Unfinished bool       `json:"unfinished"` // ask again: models are still being read, or the GL context was lost
	Notices    []string   `json:"notices"`    // about models and zone files
	HasLevel   bool       `json:"hasLevel"`
	WorkMs     float64    `json:"workMs"`
	DrawCalls  int        `json:"drawCalls"`
	Labels     []Label    `json:"labels"`
	Selected   *Selection `json:"selected"`
}

// ready gets a new context after one was lost. Only a browser that never gave one has no WebGL.
func (s *stage) ready() bool {
	if s.noWebGL || s.renderer != nil && !s.screen.Lost() {
		return !s.noWebGL
	}
	s.renderer = nil
	screen, err := s.newScreen()
	if err == nil {
		s.renderer, err = render.New(screen)
	}
	s.noWebGL = err != nil && s.screen == nil
	if err == nil {
		s.screen = screen
	}
	return err == nil
}

// worldOnScreen is the followed player's. Before the first and after leaving one, that one is shown, with a note.
func (c *capture) worldOnScreen(followed *world3d.Player, now int64) (world *world3d.World, note string) {
	if c.solo != nil {
		return c.solo, ""
	}
	if followed != nil {
		world = followed.WorldAt(now)
		if world != nil {
			return world, absenceNote(followed, world, now)
		}
		if len(followed.Stays) > 0 {
			return followed.Stays[0].World, followed.Label() + " has not appeared in a world yet."
		}
		return nil, followed.Label() + " enters no world in this capture."
	}
	for _, world := range c.Scene().Worlds {
		if len(world.Actors) > 0 {
			return world, ""
		}
	}
	if !c.Done() {
		return nil, ""
	}
	return nil, "Nobody enters a world in this capture."
}

func (s *stage) draw(c *capture, request frameRequest) (Frame, error) {
	start, now, followed := time.Now(), c.time(request.Time), c.player(request.Follow)
	frame := Frame{Labels: []Label{}, Notices: []string{}}
	view := render.View{
		Time: now, Dark: request.Dark, Hidden: request.Hidden, Clothes: reading.Of(c.Index).Tables().CharacterColors, ModelOf: c.modelOf,
		Width: min(max(request.Width, 1), maxPictureSide), Height: min(max(request.Height, 1), maxPictureSide),
	}
	c.workshop.begin(reading.Of(c.Index).Tables(), c.library.client)
	view.World, frame.Note = c.worldOnScreen(followed, now)
	if view.World != nil && c.solo == nil {
		id := view.World.ID
		frame.World, frame.Address = c.zoneLabel(id.Zone), fmt.Sprintf("%d:%d", id.Zone, id.Instance)
		if id.Clone != 0 {
			frame.Address += fmt.Sprintf(" · clone %d", id.Clone)
		}
		if followed != nil {
			frame.Address = cmp.Or(followed.StayAt(now).Place, frame.Address)
		}
		if frame.Note == "" && c.Done() && !slices.ContainsFunc(view.World.Actors, func(a *world3d.Actor) bool { return len(a.Track) > 0 }) {
			frame.Note = "The capture gives nothing in this world a place."
		}
		c.loadLevel(id.Zone)
		if c.level != nil {
			view.Level, frame.Notices = c.level.drawn, append(frame.Notices, c.level.notices...)
		}
	}
	frame.Absent = followed != nil && c.solo == nil && (view.World == nil || !isIn(followed, view.World.ID, now))
	view.Selected, frame.HasLevel = onScreen(c.actor(request.Selected), view.World), view.Level != nil
	if request.Pose != nil {
		c.camera = request.Pose.Bounded()
		if view.World != nil {
			c.framed = &view.World.ID
		}
	}
	if s.ready() {
		c.steer(request, followed, &view)
		frame.Drawn, frame.Labels = true, c.labels(s.renderer.Draw(&view), &view, followed)
		frame.DrawCalls = s.renderer.DrawCalls()
	} else if s.noWebGL {
		frame.Note = "World 3D needs WebGL 2, which this browser does not offer. Everything else works."
	}
	frame.Selected, frame.Notices = c.selection(view.Selected, now), append(frame.Notices, c.workshop.notices...)
	frame.Unfinished = c.workshop.behind || !s.noWebGL && (!frame.Drawn || s.screen.Lost())
	frame.WorkMs = time.Since(start).Seconds() * 1000
	return frame, nil
}

type pickRequest struct {
	Time  float64
	Actor *int    `json:",omitempty"` // this one, in place of the one at X and Y
	X, Y  float32 `json:",omitempty"`
}

// picked is an actor and the latest record about it; both are -1 for nothing.
type picked struct {
	Actor  int `json:"actor"`
	Index  int `json:"index"`
	Player int `json:"player"`
}

func (s *stage) pick(c *capture, request pickRequest) picked {
	var actor *world3d.Actor
	if request.Actor != nil {
		actor = c.actor(*request.Actor)
	} else if s.renderer != nil {
		actor = s.renderer.Pick(request.X, request.Y)
	}
	if actor == nil {
		return picked{-1, -1, -1}
	}
	now := c.time(request.Time)
	found := picked{int(actor.Number), -1, c.selection(actor, now).Player}
	if actor.World != nil {
		found.Index = c.LatestAbout(actor, now)
	}
	return found
}
