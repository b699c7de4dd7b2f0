package overview

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/sorting"
	"brickshark/world3d"
)

const (
	// MaxLegs is how many legs a world's walks are drawn with. They are made longer until that many will do.
	MaxLegs = 20_000
	// MaxDeaths is how many deaths are marked: the earliest.
	MaxDeaths = 2000

	shortestLeg = 2
)

// Leg is a straight piece of a walk, at the first time that its player went that way.
type Leg struct {
	Player     *world3d.Player
	From, To   mgl32.Vec3
	Start, End int64
}

// Footprints is where a world's players walked and died, in all of the capture. It never changes once it is made.
type Footprints struct {
	Legs       []Leg
	LegLength  float32         // the least, but for the last of a walk
	Deaths     []world3d.Death // in time order
	DeathCount int
	Box        Box // of the legs, the deaths and each walk's start
}

// Tracer makes a world's Footprints a slice at a time, and carries on when the world has grown.
type Tracer struct {
	World *world3d.World

	traced   Footprints
	walkers  map[*world3d.Actor]*walker
	trodden  map[way]bool
	finished *Footprints
}

// walker counts samples of a track: those that were looked at, and the one at which the next leg starts.
type walker struct{ next, start int }

// way is a player's step between two cubes that are a leg wide.
type way struct {
	player   int32
	from, to [3]int32
}

// NewTracer has traced nothing yet.
func NewTracer(world *world3d.World) *Tracer {
	t := &Tracer{World: world}
	t.restart(shortestLeg)
	return t
}

func (t *Tracer) restart(legLength float32) {
	t.traced, t.walkers, t.trodden = Footprints{LegLength: legLength}, map[*world3d.Actor]*walker{}, map[way]bool{}
}

// Footprints is as of the last time that Advance caught up, or nil.
func (t *Tracer) Footprints() *Footprints { return t.finished }

// Advance looks at no more than a number of samples, and reports whether it has caught up.
func (t *Tracer) Advance(samples int) bool {
	for _, actor := range t.World.Actors {
		if actor.Player == nil {
			continue
		}
		if t.walkers[actor] == nil {
			t.walkers[actor] = &walker{}
		}
		for w := t.walkers[actor]; w.next < len(actor.Track); w.next++ {
			if samples == 0 {
				return false
			}
			samples--
			t.trace(actor, w)
			if len(t.traced.Legs) > MaxLegs {
				t.restart(2 * t.traced.LegLength)
				return false
			}
		}
	}
	t.finish()
	return true
}

func (t *Tracer) trace(actor *world3d.Actor, w *walker) {
	track := actor.Track
	if w.next == 0 || !track.Travels(w.next) {
		if w.start < w.next-1 {
			t.addLeg(actor.Player, &track[w.start], &track[w.next-1])
		}
		w.start = w.next
		if pose, known := track[w.next : w.next+1].At(world3d.Forever); known {
			t.traced.Box.Add(pose.Position)
		}
		return
	}
	from, to := &track[w.start].Position, &track[w.next].Position
	if x, y, z := to[0]-from[0], to[1]-from[1], to[2]-from[2]; x*x+y*y+z*z >= t.traced.LegLength*t.traced.LegLength {
		t.addLeg(actor.Player, &track[w.start], &track[w.next])
		w.start = w.next
	}
}

func (t *Tracer) addLeg(player *world3d.Player, from, to *world3d.Sample) {
	key := way{player: int32(player.Number)}
	for axis := range key.from {
		key.from[axis] = int32(math.Floor(float64(from.Position[axis] / t.traced.LegLength)))
		key.to[axis] = int32(math.Floor(float64(to.Position[axis] / t.traced.LegLength)))
	}
	if key.from == key.to || t.trodden[key] {
		return
	}
	t.trodden[key] = true
	t.traced.Legs = append(t.traced.Legs, Leg{player, from.Position, to.Position, from.Time, to.Time})
	t.traced.Box.Add(to.Position)
}

func (t *Tracer) finish() {
	deaths := slices.DeleteFunc(t.World.Deaths(), func(death world3d.Death) bool { return death.Actor.Player == nil })
	for _, death := range deaths {
		t.traced.Box.Add(death.Position)
	}
	if last := t.finished; last != nil && last.DeathCount == len(deaths) && len(last.Legs) == len(t.traced.Legs) &&
		last.LegLength == t.traced.LegLength && last.Box == t.traced.Box {
		return
	}
	sorting.SortStableFunc(deaths, func(a, b world3d.Death) int { return cmp.Compare(a.Time, b.Time) })
	finished := t.traced
	finished.Deaths, finished.DeathCount = deaths[:min(len(deaths), MaxDeaths)], len(deaths)
	t.finished = &finished
}

// Spot is a player at a moment.
type Spot struct {
	Player *world3d.Player
	Time   int64
}

// DeathNear finds the nearest death within reach of a place on the map. Asked again at the time of a death within
// reach, it gives the next of them, so that each of a heap can be got at.
func (f *Footprints) DeathNear(place mgl32.Vec2, reach float32, now int64) (Spot, bool) {
	distance := func(death world3d.Death) float32 { return flat(death.Position).Sub(place).Len() }
	near := slices.DeleteFunc(slices.Clone(f.Deaths), func(death world3d.Death) bool { return distance(death) > reach })
	if len(near) == 0 {
		return Spot{}, false
	}
	death := slices.MinFunc(near, func(a, b world3d.Death) int { return cmp.Compare(distance(a), distance(b)) })
	if slices.ContainsFunc(near, func(death world3d.Death) bool { return death.Time == now }) {
		death = near[max(slices.IndexFunc(near, func(death world3d.Death) bool { return death.Time > now }), 0)]
	}
	return Spot{death.Actor.Player, death.Time}, true
}

// WalkNear finds the nearest point of a walk within reach of a place on the map.
func (f *Footprints) WalkNear(place mgl32.Vec2, reach float32) (spot Spot, found bool) {
	for i := range f.Legs {
		leg := &f.Legs[i]
		from, along := flat(leg.From), flat(leg.To).Sub(flat(leg.From))
		share := mgl32.Clamp(place.Sub(from).Dot(along)/max(along.LenSqr(), 1e-6), 0, 1)
		if distance := from.Add(along.Mul(share)).Sub(place).Len(); distance < reach {
			spot, found, reach = Spot{leg.Player, leg.Start + int64(float64(share)*float64(leg.End-leg.Start))}, true, distance
		}
	}
	return spot, found
}
