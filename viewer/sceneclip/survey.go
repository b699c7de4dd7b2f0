package sceneclip

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/names"
	"brickshark/decode/sorting"
	"brickshark/world3d"
	"brickshark/world3d/voxel"
)

// ErrNothingSeen says that a clip would be empty.
var ErrNothingSeen = errors.New("nothing has a place near the camera in the chosen part of the capture")

// Source is what a clip is cut from.
type Source struct {
	Provenance
	Earlier *Clip       // if the scene is itself a clip's, which a new one cannot improve on
	Names   names.Names // those of characters are not used
	Clothes map[int32][4]float32
	Effects func(world *world3d.World) world3d.Effects
	// IsInvisible names more than the volumes, and may be nil.
	IsInvisible func(*world3d.Actor) bool

	From, To int64
	Followed *world3d.Player // may be nil
	// Focus is where the camera looks. It gives no world while it looks at nothing.
	Focus   func(time int64) (*world3d.World, mgl32.Vec3)
	Reach   int
	Terrain *Terrain // or nil
}

// Landscape is where the camera looks, for cutting a Terrain.
func (s *Source) Landscape(isOpaque func(voxel.Block) bool) *Landscape {
	l := &Landscape{From: s.From, To: s.From + s.length()*Tick, Step: Tick / 1000, IsOpaque: isOpaque}
	for tick := range min(s.length(), MaxTicks)/glanceTicks + 1 {
		world, at := s.Focus(s.From + tick*glanceTicks*Tick)
		l.Spots = append(l.Spots, Spot{world, at})
	}
	return l
}

func (s *Source) length() int64 { return max((s.To-s.From+Tick/2)/Tick, 1) }

// Survey is what came near the camera.
type Survey struct {
	Source
	Things    []Thing // the more important first
	Essential int     // how many of them a clip cannot do without: the followed player and whom it fights, or else the first

	ticks   int
	glances []Spot // at every glanceTicks'th tick
	cut     map[cutKey]*actor
}

// Thing is an actor, or else a drop.
type Thing struct {
	Actor *world3d.Actor
	Drop  *world3d.Drop

	world       *world3d.World
	first, last int     // ticks between which it is near
	remoteness  float32 // its least distance, weighed by what it is; negative if it is essential
}

const glanceTicks = 4

func (s *Survey) timeAt(tick int) int64 { return s.From + int64(tick)*Tick }

// tickOf is the first tick at which something that happens at a time shows: 0 for all before the clip, and one past its last
// for all after.
func (s *Survey) tickOf(time int64) int {
	return int((min(max(time, s.From), s.timeAt(s.ticks+1)) - s.From + Tick - 1) / Tick)
}

// Look finds what a clip would hold.
func Look(source Source) (*Survey, error) {
	ticks := source.length()
	if ticks > MaxTicks {
		return nil, ErrTooLarge
	}
	s := &Survey{Source: source, ticks: int(ticks), cut: map[cutKey]*actor{}}
	var worlds []*world3d.World
	for tick := 0; tick < s.ticks+glanceTicks; tick += glanceTicks {
		world, at := s.Focus(s.timeAt(min(tick, s.ticks)))
		s.glances = append(s.glances, Spot{world, at})
		if world != nil && !slices.Contains(worlds, world) {
			worlds = append(worlds, world)
		}
	}
	for _, world := range worlds {
		s.lookInto(world)
	}
	sorting.SortStableFunc(s.Things, func(a, b Thing) int { return cmp.Compare(a.remoteness, b.remoteness) })
	firstActor := slices.IndexFunc(s.Things, func(t Thing) bool { return t.Actor != nil })
	if firstActor < 0 {
		return nil, ErrNothingSeen
	}
	s.Essential = firstActor + 1
	for s.Essential < len(s.Things) && s.Things[s.Essential].remoteness < 0 {
		s.Essential++
	}
	return s, nil
}

func (s *Survey) lookInto(world *world3d.World) {
	var figure *world3d.Actor
	if s.Followed != nil {
		figure = world.FigureOf(s.Followed)
	}
	fighters := s.fightersIn(world)
	for _, a := range world.Actors {
		if len(a.Track) == 0 {
			continue
		}
		thing, spans := Thing{Actor: a, world: world}, s.spansOf(a, 0, s.ticks)
		isNear := s.approach(&thing, spans, func(time int64) (mgl32.Vec3, bool) {
			pose, known := a.Track.At(time)
			return pose.Position, known
		})
		switch opponents, fights := fighters[a]; {
		case a == figure && len(spans) > 0:
			thing.first, thing.last, thing.remoteness = 0, s.ticks, -2
		case figure != nil && slices.Contains(opponents, figure) && len(spans) > 0:
			thing.first, thing.last, thing.remoteness = 0, s.ticks, -1
		case !isNear, a.Kind == world3d.KindVolume, s.IsInvisible != nil && s.IsInvisible(a):
			continue
		case a.Player != nil:
			thing.remoteness /= 4
		case fights:
			thing.remoteness /= 2
		case a.Kind > world3d.KindModel && !isFigure(a.Kind):
			thing.remoteness *= 2
		}
		s.Things = append(s.Things, thing)
	}
	drops := world.DropsBetween(s.From-world3d.LootTime, world3d.Forever)
	for i := range drops {
		drop := &drops[i]
		thing := Thing{Drop: drop, world: world}
		lies, isThere := s.spanOf(drop.Span)
		if isThere && s.approach(&thing, []span{lies}, func(int64) (mgl32.Vec3, bool) { return drop.Position, drop.Position.Len() < farthest }) {
			thing.remoteness *= 2
			s.Things = append(s.Things, thing)
		}
	}
}

// fightersIn gives the actors that cast, hit, were hit or died during the clip, each with its opponents, which may be nil.
func (s *Survey) fightersIn(world *world3d.World) map[*world3d.Actor][]*world3d.Actor {
	fighters := map[*world3d.Actor][]*world3d.Actor{}
	meet := func(a, b *world3d.Actor) { fighters[a], fighters[b] = append(fighters[a], b), append(fighters[b], a) }
	for _, e := range s.effectsIn(world) {
		meet(e.Actor, e.Other)
	}
	for _, death := range world.Deaths() {
		if death.Time >= s.From && death.Time <= s.timeAt(s.ticks) {
			meet(death.Actor, death.Killer)
		}
	}
	return fighters
}

func (s *Survey) effectsIn(world *world3d.World) world3d.Effects {
	return s.Effects(world).Between(s.From, s.timeAt(s.ticks)+1)
}

// approach notes when a thing is within reach and how near it comes, and reports whether it ever is.
func (s *Survey) approach(thing *Thing, spans []span, at func(time int64) (mgl32.Vec3, bool)) bool {
	thing.first, thing.remoteness = s.ticks, math.MaxFloat32
	for _, there := range spans {
		for tick := there.from; tick < there.to; tick += glanceTicks {
			position, known := at(s.timeAt(tick))
			// Between two glances, the camera may be at either.
			for _, g := range s.glances[tick/glanceTicks : (tick+glanceTicks-1)/glanceTicks+1] {
				if distance := position.Sub(g.At).Len(); known && g.World == thing.world && distance <= float32(s.Reach) {
					thing.first, thing.last = min(thing.first, tick-glanceTicks), tick+2*glanceTicks
					thing.remoteness = min(thing.remoteness, distance)
				}
			}
		}
	}
	thing.first, thing.last = max(thing.first, 0), min(thing.last, s.ticks)
	return thing.remoteness <= float32(s.Reach)
}

// spanOf makes even the briefest stay last a tick.
func (s *Survey) spanOf(there world3d.Span) (_ span, isInClip bool) {
	from := s.tickOf(there.From)
	return span{from, max(s.tickOf(there.To), from+1)}, from <= s.ticks && there.To > s.From && there.From < there.To
}

// spansOf is when an actor is there and has a place, from one tick up to and including another.
func (s *Survey) spansOf(a *world3d.Actor, first, last int) (spans []span) {
	for _, there := range a.PlacedBetween(s.timeAt(first), s.timeAt(last)) {
		next, isInClip := s.spanOf(there)
		next = span{max(next.from, first), min(next.to, last+1)}
		switch n := len(spans); {
		case !isInClip || next.from >= next.to:
		case n > 0 && spans[n-1].to >= next.from:
			spans[n-1].to = max(spans[n-1].to, next.to)
		default:
			spans = append(spans, next)
		}
	}
	return spans
}
