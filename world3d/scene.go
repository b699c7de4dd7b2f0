// Package world3d says what was where, and when. It knows no game: each game fills it from packets, and
// package render draws it. None is public API, and all may change.
//
// Times are Unix microseconds, and every question about a time is a binary search.
package world3d

import (
	"math"
	"sort"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/world3d/voxel"
)

// Forever ends a span that the capture does not see end.
const Forever = math.MaxInt64

// Scene is every world of a capture.
type Scene struct {
	Worlds  []*World
	Actors  []*Actor  // of all worlds, by Number
	Players []*Player // in order of appearance
	Visits  []Visit   // each player's in time order
	Walkers []*Actor  // those with claimed samples, in the order of their first
}

// Player is the one with a Number, or nil.
func (s *Scene) Player(number int) *Player { return element(s.Players, number) }

// Actor is the one with a Number, or nil.
func (s *Scene) Actor(number int) *Actor { return element(s.Actors, number) }

func element[T any](list []*T, i int) *T {
	if i < 0 || i >= len(list) {
		return nil
	}
	return list[i]
}

// WorldID names one running world.
type WorldID struct {
	Zone, Instance uint16
	Clone          uint32
}

// World is one running world and everything that was ever seen in it.
type World struct {
	ID     WorldID
	Actors []*Actor
	// Effects are those that are known without going back to the packets. Package effects gives them all.
	Effects Effects
	Drops   []Drop // in the order in which they fell
	// Blocks is nil unless the world is made of blocks.
	Blocks *voxel.History
	// OnTouch is nil unless the world is watched while it is filled.
	OnTouch func(*Actor)
}

// FigureOf is a player's actor, if it has a place in the world at any time.
func (w *World) FigureOf(player *Player) *Actor {
	for _, actor := range w.Actors {
		if actor.Player == player && len(actor.Track) > 0 {
			return actor
		}
	}
	return nil
}

// Player is one character, through all its worlds.
type Player struct {
	Number     int
	Character  int64 // 0 if the capture never says
	Connection int   // for a player with no character, the connection that tells it apart
	Name       string
	Captured   bool   // its own packets are in the capture; otherwise it was only seen by others
	Stays      []Stay // in time order
	// OnTouch is nil unless the player is watched while the scene is filled.
	OnTouch func(*Player)

	departures []departure
}

// Stay is a player's arrival in a world.
type Stay struct {
	Time  int64
	World *World
	Place string // where in it, for a world so large that its name says little
}

// Visit is a captured player's arrival on a world server, character selection (zone 0) included.
type Visit struct {
	Player *Player
	Time   int64
	World  WorldID
	Place  string // as a Stay's
}

// Label is the player's name, or failing that its ID or connection.
func (p *Player) Label() string {
	switch {
	case p.Name != "":
		return p.Name
	case p.Character != 0:
		return "Character " + strconv.FormatInt(p.Character, 10)
	}
	return "Connection " + strconv.Itoa(p.Connection)
}

// StayAt is the player's latest stay. Before the first, its World is nil.
func (p *Player) StayAt(time int64) Stay {
	if after := sort.Search(len(p.Stays), func(i int) bool { return p.Stays[i].Time > time }); after > 0 {
		return p.Stays[after-1]
	}
	return Stay{}
}

// WorldAt is the world that the player was last in, or nil before the first. AbsenceAt says if it has left since.
func (p *Player) WorldAt(time int64) *World { return p.StayAt(time).World }

// IsIn reports whether the player is in a world at a time. A nil player is in none.
func (p *Player) IsIn(id WorldID, time int64) bool {
	if p == nil {
		return false
	}
	world := p.WorldAt(time)
	return world != nil && world.ID == id && p.AbsenceAt(time) == NotAbsent
}

// Kind is what an actor is, which decides how it is drawn.
type Kind uint8

// The kinds of actor. Up to KindVolume, the more telling come first. Clips store the numbers, so new ones go last.
const (
	KindPlayer Kind = iota
	KindNPC
	KindEnemy
	KindPet
	KindQuickBuild
	KindCollectible
	KindPortal
	KindModel
	KindSmashable
	KindDoor
	KindItem
	KindPlatform
	KindProp
	KindVolume
	KindVehicle
	KindMount
)

func (k Kind) String() string {
	return [...]string{
		"player", "NPC", "enemy", "pet", "quick build", "collectible", "portal", "model", "smashable", "door", "item", "platform", "prop", "volume",
		"vehicle", "mount",
	}[k]
}

// Actor is one object in one world, however many players saw it.
type Actor struct {
	Number   int32
	ID       int64
	Spawner  int64 // a number that a level's spawn point shares with what it made, or 0
	Template int32
	Kind     Kind
	Scale    float32
	Name     string  // its own, if it has one
	Player   *Player // if it is one
	World    *World
	Spans    []Span // when it was there, in order
	Track    Track

	Blueprint int64           // what a model is built from, as its game numbers that
	Dress     *Dress          // of a character that was constructed
	vitals    history[Vitals] // beside life, since props have them too
	life      *life
}

// Standing is an actor that has always been at one place.
func Standing(id int64, template int32, position mgl32.Vec3, rotation [4]float32, scale float32) *Actor {
	if !(scale > 0) {
		scale = 1
	}
	return &Actor{
		ID: id, Template: template, Kind: KindProp, Scale: scale,
		Spans: []Span{{From: math.MinInt64, To: Forever}},
		Track: Track{{Time: math.MinInt64, Position: position, Rotation: rotation}},
	}
}

// Span is the time from From up to but not including To.
type Span struct{ From, To int64 }

// PoseAt is where the actor was, if it was there and its place is known.
func (a *Actor) PoseAt(time int64) (Pose, bool) {
	if len(a.Spans) == 0 || time < a.Spans[0].From || time >= a.Spans[len(a.Spans)-1].To {
		return Pose{}, false
	}
	span := a.Spans[sort.Search(len(a.Spans), func(i int) bool { return a.Spans[i].To > time })]
	if time < span.From {
		return Pose{}, false
	}
	return a.Track.At(time)
}
