package page

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/viewer/index"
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
	failure   error // there is no WebGL
}

const (
	maxLabels      = 80
	maxPictureSide = 8192
	// Beyond this many camera distances, only players are labelled.
	labelRange = 1.8
)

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
}

// Frame is what goes with a picture.
type Frame struct {
	Drawn    bool       `json:"drawn"`
	World    string     `json:"world"` // "" if there is none
	Address  string     `json:"address"`
	Note     string     `json:"note"` // why there is nothing to see
	Labels   []Label    `json:"labels"`
	Selected *Selection `json:"selected"`
}

// Label names an actor in the picture; X and Y go from 0 to 1. The more important come first.
type Label struct {
	Entry
	X      float32 `json:"x"`
	Y      float32 `json:"y"`
	Player bool    `json:"player"`
}

// Selection describes the selected actor.
type Selection struct {
	Entry
	ID       string `json:"id"`
	LOT      int32  `json:"lot"`
	Position string `json:"position"` // "" while it is not there
	Player   int    `json:"player"`   // -1 if it is none
}

func (s *stage) ready() bool {
	if s.failure == nil && (s.screen == nil || s.screen.Lost()) {
		if s.screen, s.failure = s.newScreen(); s.failure == nil {
			s.renderer, s.failure = render.New(s.screen)
		}
	}
	return s.failure == nil
}

// worldOnScreen is the followed player's. Before the first, that one is shown, with a note.
func (c *capture) worldOnScreen(followed *world3d.Player, now int64) (world *world3d.World, note string) {
	if followed != nil {
		if world = followed.WorldAt(now); world != nil {
			return world, ""
		}
		if len(followed.Stays) > 0 {
			return followed.Stays[0].World, index.PlayerName(followed) + " has not appeared in a world yet."
		}
		return nil, index.PlayerName(followed) + " enters no world in this capture."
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
	now, followed := c.time(request.Time), c.player(request.Follow)
	frame := Frame{Labels: []Label{}, Selected: c.selection(c.actor(request.Selected), now)}
	var world *world3d.World
	if world, frame.Note = c.worldOnScreen(followed, now); world != nil {
		frame.World, frame.Address = c.zoneLabel(world.ID.Zone), fmt.Sprintf("%d:%d", world.ID.Zone, world.ID.Instance)
		if world.ID.Clone != 0 {
			frame.Address += fmt.Sprintf(" · clone %d", world.ID.Clone)
		}
	}
	if !s.ready() {
		frame.Note = "World 3D needs WebGL 2, which this browser does not offer. Everything else works."
		return frame, nil
	}
	c.steer(request, followed, world, now)
	view := render.View{
		World: world, Time: now, Camera: c.camera, Dark: request.Dark, Selected: c.actor(request.Selected),
		Width: min(max(request.Width, 1), maxPictureSide), Height: min(max(request.Height, 1), maxPictureSide),
	}
	frame.Drawn, frame.Labels = true, c.labels(s.renderer.Draw(&view), &view, followed)
	return frame, nil
}

func (c *capture) steer(request frameRequest, followed *world3d.Player, world *world3d.World, now int64) {
	if request.Reset {
		c.camera, c.framed = render.NewCamera(), nil
	}
	c.camera.Orbit(request.Orbit[0], request.Orbit[1])
	c.camera.Pan(request.Pan[0], request.Pan[1])
	c.camera.Zoom(request.Zoom)
	if world == nil || c.framed != nil && *c.framed == world.ID && (!request.Tracking || followed == nil) {
		return
	}
	candidates := world.Actors
	if figure := figureOf(followed, world); figure != nil {
		candidates = append([]*world3d.Actor{figure}, candidates[:1]...)
	}
	for _, actor := range candidates {
		if target, found := footing(actor.Track, now); found {
			c.camera.Target, c.framed = target, &world.ID
			return
		}
	}
}

// footing is the place on the ground under a track. It takes the lowest point nearby in time, so that the camera
// and the grid do not bob with every jump.
func footing(track world3d.Track, now int64) (mgl32.Vec3, bool) {
	if len(track) == 0 {
		return mgl32.Vec3{}, false
	}
	const window, step = 1_000_000, 125_000
	now = max(now, track[0].Time)
	pose, found := track.At(now)
	for time := now - window; time <= now+window; time += step {
		if near, known := track.At(time); known && near.Position.Sub(pose.Position).Len() < 40 {
			pose.Position[1] = min(pose.Position[1], near.Position[1])
		}
	}
	return pose.Position, found
}

func (c *capture) labels(shown []render.Shown, view *render.View, followed *world3d.Player) []Label {
	rank := func(a *world3d.Actor) int {
		if a == view.Selected || a.Player != nil && a.Player == followed {
			return -1
		}
		return int(a.Kind)
	}
	shown = slices.DeleteFunc(slices.Clone(shown), func(s render.Shown) bool {
		near := s.Actor.Kind <= world3d.KindModel && s.Depth < labelRange*view.Camera.Distance
		return s.Depth <= 0 || s.X < 0 || s.X > 1 || s.Y < 0 || s.Y > 1 || rank(s.Actor) > 0 && !near
	})
	slices.SortFunc(shown, func(a, b render.Shown) int {
		return cmp.Or(rank(a.Actor)-rank(b.Actor), cmp.Compare(a.Depth, b.Depth))
	})
	labels := []Label{}
	for _, s := range shown[:min(len(shown), maxLabels)] {
		labels = append(labels, Label{Entry: c.entry(s.Actor), X: s.X, Y: s.Y, Player: s.Actor.Player != nil})
	}
	return labels
}

func (c *capture) selection(actor *world3d.Actor, now int64) *Selection {
	if actor == nil {
		return nil
	}
	selection := &Selection{Entry: c.entry(actor), ID: fmt.Sprint(actor.ID), LOT: actor.Template, Player: -1}
	if pose, there := actor.PoseAt(now); there {
		selection.Position = formatFloats(1, pose.Position[:]...)
	}
	if actor.Player != nil {
		selection.Player = actor.Player.Number
	}
	return selection
}

type pickRequest struct {
	Time  float64
	Actor *int // this one, in place of the one at X and Y
	X, Y  float32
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
	return picked{int(actor.Number), c.LatestAbout(actor, now), c.selection(actor, now).Player}
}
