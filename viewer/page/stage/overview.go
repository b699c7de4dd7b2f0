package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d"
	"brickshark/world3d/mesh"
	"brickshark/world3d/overview"
	"brickshark/world3d/render"
)

const (
	// samplesAtOnce are traced for one request, so that others get their turn.
	samplesAtOnce = 40_000
	// maxMapObjects is how many things besides players the map shows.
	maxMapObjects = 500
)

// ExtraLayers are off unless they are asked for. They show on the map and in the picture.
type ExtraLayers struct {
	Walks  bool `json:"walks,omitempty"`
	Deaths bool `json:"deaths,omitempty"`
}

// mapping is what is kept of the world on screen.
type mapping struct {
	tracer *overview.Tracer
	traced int // how many records there were when the tracer caught up
	sent   *overview.Footprints

	pictured, reliefOf ground
	relief             *overview.Relief

	blocks  overview.BlockMap
	ceiling int // of the blocks in the last picture, or 0

	editions MapEditions
}

// ground is what a picture has to stand on.
type ground struct {
	zone  uint16
	level *render.Level
	floor *mesh.Floor
}

// footprints is nil until a world has been traced once. While the capture is being read, it stays as it was.
func (s *Stage) footprints(world *world3d.World) (_ *overview.Footprints, unfinished bool) {
	m := &s.mapping
	if m.tracer == nil || m.tracer.World != world {
		m.tracer, m.traced = overview.NewTracer(world), -1
	}
	if s.Done() && m.traced != s.Len() {
		unfinished = !m.tracer.Advance(samplesAtOnce)
		if !unfinished {
			m.traced = s.Len()
		}
	}
	return m.tracer.Footprints(), unfinished
}

// mark gives a view its extra layers, and notes its ground for the map.
func (s *Stage) mark(view *render.View, layers ExtraLayers) (unfinished bool) {
	if view.World == nil {
		return false
	}
	s.mapping.pictured = ground{view.World.ID.Zone, view.Level, view.Floor}
	if layers.Walks || layers.Deaths {
		view.Marks = render.Marks{Walks: layers.Walks, Deaths: layers.Deaths}
		view.Marks.Footprints, unfinished = s.footprints(view.World)
	}
	return unfinished
}

// relief is of the last picture's ground, if that is this world's.
func (s *Stage) relief(world *world3d.World) *overview.Relief {
	m := &s.mapping
	wanted := m.pictured
	if wanted.zone != world.ID.Zone {
		wanted = ground{}
	}
	if wanted != m.reliefOf {
		m.reliefOf, m.relief = wanted, nil
		m.editions.Ground++
		if wanted.floor != nil {
			m.relief = overview.FloorRelief(wanted.floor)
		} else if wanted.level != nil {
			m.relief = overview.TerrainRelief(wanted.level.Terrain)
		}
	}
	return m.relief
}

// MapEditions count the changes of the map's large parts, each of which is sent only if the page has another.
type MapEditions struct {
	Ground     int `json:"ground"`
	Footprints int `json:"footprints"`
}

// MapRequest has the editions that the page holds.
type MapRequest struct {
	Moment
	Has MapEditions
}

// WorldMap is the world on screen from above. Its places are x and z.
type WorldMap struct {
	Box        [4]float32     `json:"box"` // the least x and z of all that it shows, then the greatest
	Dots       []MapDot       `json:"dots"`
	Eye        [2]float32     `json:"eye"`
	Target     [2]float32     `json:"target"`
	Yaw        float32        `json:"yaw"`
	Units      string         `json:"units"` // what lengths are counted in
	Editions   MapEditions    `json:"editions"`
	Ground     *MapGround     `json:"ground,omitempty"`
	Footprints *MapFootprints `json:"footprints,omitempty"`
	Unfinished bool           `json:"unfinished"` // ask again
}

// MapDot is something that is there at the playhead.
type MapDot struct {
	At       [2]float32 `json:"at"`
	Color    string     `json:"color"`
	Player   string     `json:"player,omitempty"` // its name
	Followed bool       `json:"followed,omitempty"`
}

// MapGround is a square picture, with a byte for each pixel: 0 for no ground, and more for lighter.
type MapGround struct {
	Corner [2]float32 `json:"corner"`
	Side   float32    `json:"side"`
	Shades []byte     `json:"shades"`
	Colors []byte     `json:"colors,omitempty"` // in place of shades: red, green, blue and alpha
}

// MapFootprints is where the players walked and died.
type MapFootprints struct {
	Walks      map[string][]float64 `json:"walks"` // by colour: x and z of each leg's two ends
	Deaths     [][2]float32         `json:"deaths"`
	DeathCount int                  `json:"deathCount"`
	DeathColor string               `json:"deathColor"`
}

func onMap(place mgl32.Vec3) [2]float32 { return [2]float32{place[0], place[2]} }

// Map is nil if no world is on screen, or nothing in it has a place.
func (s *Stage) Map(request MapRequest) (*WorldMap, error) {
	now, followed := s.TimeAt(request.Time), s.Scene().Player(request.Follow)
	world, _ := s.WorldOnScreen(followed, now)
	if world == nil || s.solo != nil {
		return nil, nil
	}
	footprints, unfinished := s.footprints(world)
	if footprints != s.mapping.sent {
		s.mapping.sent = footprints
		s.mapping.editions.Footprints++
	}
	relief := s.relief(world)
	behind := s.Camera.Distance * float32(math.Cos(float64(s.Camera.Pitch)))
	sin, cos := math.Sincos(float64(s.Camera.Yaw))
	answer := &WorldMap{
		Target: onMap(s.Camera.Target), Eye: onMap(s.Camera.Target.Add(mgl32.Vec3{float32(sin), 0, float32(cos)}.Mul(behind))),
		Yaw: s.Camera.Yaw, Units: "units", Editions: s.mapping.editions, Unfinished: unfinished,
	}
	var box overview.Box
	answer.Dots, box = dots(world, followed, now)
	if footprints != nil {
		box.Join(footprints.Box)
		if request.Has.Footprints != answer.Editions.Footprints {
			answer.Footprints = mapFootprints(footprints)
		}
	}
	if relief != nil {
		box.Join(relief.Box)
		if request.Has.Ground != answer.Editions.Ground {
			answer.Ground = &MapGround{Corner: relief.Box.Min, Side: relief.Cell * overview.ReliefSize, Shades: relief.Shades()}
		}
	}
	if blocks := s.blocksOf(world, now); blocks.History != nil {
		answer.Units = "blocks"
		s.mapBlocks(blocks, answer, request.Has)
		box.Join(s.mapping.blocks.Box)
	}
	if !box.Filled && !unfinished {
		return nil, nil
	}
	answer.Box = [4]float32{box.Min[0], box.Min[1], box.Max[0], box.Max[1]}
	return answer, nil
}

// dots also gives the box of the players. That of the others counts only without any, since they come and go.
func dots(world *world3d.World, followed *world3d.Player, now int64) (all []MapDot, box overview.Box) {
	var players []MapDot
	var others overview.Box
	all = []MapDot{}
	for _, actor := range world.Actors {
		if actor.Player == nil && (actor.Kind > world3d.KindModel || len(all) == maxMapObjects || actor.DeadAt(now)) {
			continue
		}
		pose, there := actor.PoseAt(now)
		if !there {
			continue
		}
		dot := MapDot{At: onMap(pose.Position), Color: render.ColorOf(actor).CSS()}
		if actor.Player == nil {
			all = append(all, dot)
			others.Add(pose.Position)
			continue
		}
		dot.Player, dot.Followed = actor.Player.Label(), actor.Player == followed
		players = append(players, dot)
		box.Add(pose.Position)
	}
	if !box.Filled {
		box = others
	}
	return append(all, players...), box
}

func mapFootprints(footprints *overview.Footprints) *MapFootprints {
	sent := &MapFootprints{map[string][]float64{}, [][2]float32{}, footprints.DeathCount, render.DeathColor.CSS()}
	byColor := map[render.Color][]float64{}
	for _, leg := range footprints.Legs {
		color := render.PlayerColor(leg.Player)
		for _, at := range [...]float32{leg.From[0], leg.From[2], leg.To[0], leg.To[2]} {
			byColor[color] = append(byColor[color], math.Round(float64(at)*10)/10)
		}
	}
	for color, legs := range byColor {
		sent.Walks[color.CSS()] = legs
	}
	for _, death := range footprints.Deaths {
		sent.Deaths = append(sent.Deaths, onMap(death.Position))
	}
	return sent
}

// MapClick is a place on the map, and how far from it a mark may be.
type MapClick struct {
	Moment
	At     [2]float32
	Reach  float32
	Layers ExtraLayers
}

// MapDestination is a place to look at, or else a player to follow.
type MapDestination struct {
	Pose   *render.Camera `json:"pose"`
	Player int            `json:"player"`
	Time   *float64       `json:"time"` // the moment to go to, if any
}

// MapPick says where a click leads: to a death, a player who is there now, a walk, or else the place.
func (s *Stage) MapPick(click MapClick) (MapDestination, error) {
	now := s.TimeAt(click.Time)
	world, _ := s.WorldOnScreen(s.Scene().Player(click.Follow), now)
	if world == nil {
		return MapDestination{Player: click.Follow}, nil
	}
	footprints, _ := s.footprints(world)
	if footprints == nil {
		footprints = &overview.Footprints{}
	}
	to := func(spot overview.Spot) (MapDestination, error) {
		return MapDestination{Player: spot.Player.Number, Time: new(s.Seconds(spot.Time))}, nil
	}
	if death, found := footprints.DeathNear(click.At, click.Reach, now); found && click.Layers.Deaths {
		return to(death)
	}
	isPlayer := func(actor *world3d.Actor) bool { return actor.Player != nil }
	if figure, place := nearest(world, click.At, now, isPlayer); figure != nil && distanceOnMap(place, click.At) < click.Reach {
		return MapDestination{Player: figure.Player.Number}, nil
	}
	if walk, found := footprints.WalkNear(click.At, click.Reach); found && click.Layers.Walks {
		return to(walk)
	}
	pose := s.Camera
	if height, known := s.relief(world).HeightAt(click.At); known {
		pose.Floor = height
	} else if height, known := s.mapping.blocks.HeightAt(click.At); known {
		pose.Floor = height
	} else if thing, place := nearest(world, click.At, now, func(*world3d.Actor) bool { return true }); thing != nil {
		pose.Floor = place.Y()
	}
	s.aimAt(&pose, mgl32.Vec3{click.At[0], pose.Floor, click.At[1]})
	return MapDestination{Pose: &pose, Player: click.Follow}, nil
}

func distanceOnMap(place mgl32.Vec3, from mgl32.Vec2) float32 { return from.Sub(onMap(place)).Len() }

func nearest(world *world3d.World, to mgl32.Vec2, now int64, counts func(*world3d.Actor) bool) (found *world3d.Actor, place mgl32.Vec3) {
	for _, actor := range world.Actors {
		pose, there := actor.PoseAt(now)
		if there && counts(actor) && (found == nil || distanceOnMap(pose.Position, to) < distanceOnMap(place, to)) {
			found, place = actor, pose.Position
		}
	}
	return found, place
}
