package sceneclip

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"brickshark/decode/sorting"
	"brickshark/world3d"
)

type cutKey struct {
	actor     *world3d.Actor
	precision Precision
}

// cutter numbers what goes into one clip.
type cutter struct {
	*Survey
	clip    *Clip
	worlds  []*world3d.World
	players []*world3d.Player
	refs    map[*world3d.Actor]ref
}

// Cut makes a clip of the first so many things. It also gives the source's players, by their numbers in the clip.
// The followed player is the first, if it is in the clip at all.
func (s *Survey) Cut(things int, p Precision) (clip *Clip, players []*world3d.Player) {
	clip = &Clip{
		Provenance: s.Provenance, Ticks: s.ticks,
		Grain: p.Grain, Tolerance: p.Tolerance, Reach: s.Reach, Omitted: len(s.Things) - things, Terrain: s.Terrain,
	}
	clip.Origin = shorten(clip.Origin)
	if earlier := s.Earlier; earlier != nil {
		clip.Tolerance, clip.Reach = min(clip.Tolerance+earlier.Tolerance, maxTolerance), min(clip.Reach, earlier.Reach)
		clip.Provenance, clip.Omitted = earlier.Provenance, min(clip.Omitted+earlier.Omitted, math.MaxInt32)
	}
	c := cutter{Survey: s, clip: clip, refs: map[*world3d.Actor]ref{}}
	// Like things that are near at like times follow each other, which takes the fewest bits.
	chosen := slices.DeleteFunc(slices.Clone(s.Things[:things]), func(t Thing) bool { return t.Actor == nil || len(s.actorOf(t, p).steps) == 0 })
	sorting.SortStableFunc(chosen, func(a, b Thing) int {
		if a.Actor.Player != nil && b.Actor.Player != nil {
			return 0
		}
		return cmp.Or(cmp.Compare(rank(a.Actor), rank(b.Actor)), cmp.Compare(a.first, b.first))
	})
	for i, thing := range chosen {
		c.refs[thing.Actor] = ref(i + 1)
	}
	for _, thing := range chosen {
		c.addActor(thing.Actor, *s.actorOf(thing, p))
	}
	for _, thing := range s.Things[:things] {
		if thing.Drop != nil {
			c.addDrop(thing.world, thing.Drop)
		}
	}
	sorting.SortStableFunc(clip.drops, func(a, b drop) int { return cmp.Or(a.from-b.from, cmp.Compare(a.template, b.template)) })
	for _, p := range c.players {
		clip.players = append(clip.players, player{p.Captured, c.movesOf(p)})
	}
	for _, w := range c.worlds {
		clip.worlds = append(clip.worlds, world{w.ID.Zone, w.ID.Instance, shorten(s.Names.Worlds[int32(w.ID.Zone)])})
		c.addEffects(w)
	}
	sorting.SortStableFunc(clip.effects, func(a, b effect) int { return a.time - b.time })
	return clip, c.players
}

// rank puts players first, and the rest in the order of their templates.
func rank(a *world3d.Actor) int64 {
	if a.Player != nil {
		return math.MinInt64
	}
	return int64(a.Template)
}

func shorten(text string) string { return strings.ToValidUTF8(text[:min(len(text), maxText)], "") }

// numberIn is the place of an entry in a list, to which it is added if it is new.
func numberIn[T comparable](list *[]T, entry T) int {
	if !slices.Contains(*list, entry) {
		*list = append(*list, entry)
	}
	return slices.Index(*list, entry)
}

// actorOf is all of an actor that does not depend on what else is in the clip. One that moves is in the clip only while it is
// near, unless it is a player.
func (s *Survey) actorOf(thing Thing, p Precision) *actor {
	a := thing.Actor
	if made := s.cut[cutKey{a, p}]; made != nil {
		return made
	}
	made := &actor{template: a.Template, kind: a.Kind, scale: 100, built: a.Blueprint != 0}
	s.cut[cutKey{a, p}] = made
	if a.Player == nil {
		made.name = shorten(s.Names.Templates[a.Template])
	}
	if a.Scale > 0 {
		made.scale = int(math.Round(max(1, min(float64(a.Scale)*100, farthest))))
	}
	if a.Dress != nil {
		made.dress = []garment{s.garmentOf(a.Dress.Shirt), s.garmentOf(a.Dress.Trousers)}
	}
	s.follow(made, a, 0, s.ticks, p)
	if len(made.steps) > 1 && a.Player == nil {
		s.follow(made, a, thing.first, thing.last, p)
	}
	if len(made.steps) > 0 {
		made.vitals = s.vitalsOf(a, made.spans[0].from, made.lastTick(s.ticks))
		made.bearing = s.bearingOf(a, made.spans[0].from, made.lastTick(s.ticks))
	}
	return made
}

// lastTick takes in the one at which the actor goes, since that is when many die.
func (a *actor) lastTick(ticks int) int { return min(a.spans[len(a.spans)-1].to, ticks) }

func (s *Survey) follow(made *actor, a *world3d.Actor, first, last int, p Precision) {
	made.spans, made.steps = s.spansOf(a, first, last), nil
	if len(made.spans) == 0 {
		return
	}
	made.steps = s.stepsOf(a, made.spans[0].from, made.spans[len(made.spans)-1].to-1, p)
	if len(made.steps) > 0 && made.steps[0].time > made.spans[0].from { // its first place lasted less than a tick
		s.follow(made, a, made.steps[0].time, last, p)
	}
}

func (s *Survey) garmentOf(id uint32) garment {
	color, known := s.Clothes[int32(id)]
	g := garment{id: id, hasColor: known}
	for i := range g.color {
		g.color[i] = uint8(math.Round(255 * max(0, min(float64(color[i]), 1))))
	}
	return g
}

func (s *Survey) vitalsOf(a *world3d.Actor, first, last int) (all []vitals) {
	for time, v := range a.VitalsBetween(s.timeAt(first), s.timeAt(last)) {
		all = append(all, vitals{s.tickOf(time), [6]int32{v.Health, v.MaxHealth, v.Armor, v.MaxArmor, v.Imagination, v.MaxImagination}})
	}
	return all
}

func (c *cutter) addActor(a *world3d.Actor, made actor) {
	made.world = numberIn(&c.worlds, a.World)
	if a.Player != nil {
		made.player = numberIn(&c.players, a.Player) + 1
	}
	for _, d := range a.DeedsUntil(c.timeAt(made.lastTick(c.ticks))) {
		switch {
		case d.Time >= c.From:
			made.deeds = append(made.deeds, deed{c.tickOf(d.Time), d.Kind, d.Emote, c.refs[d.Other]})
		case d.Kind == world3d.Died:
			made.deadFor = int(min((c.From-d.Time)/Tick+1, math.MaxInt32))
		case d.Kind == world3d.Revived:
			made.deadFor = 0
		}
	}
	for time, mount := range a.MountsBetween(c.From, c.timeAt(c.ticks)) {
		made.rides = append(made.rides, ride{c.tickOf(time), c.refs[mount]})
	}
	c.clip.actors = append(c.clip.actors, made)
}

func (c *cutter) addDrop(w *world3d.World, d *world3d.Drop) {
	made := drop{lay: d.From < c.From, world: numberIn(&c.worlds, w), place: placeOf(d.Position, c.clip.Grain), template: d.Template, coins: d.Coins}
	made.span, _ = c.spanOf(d.Span)
	if d.Template != 0 {
		made.name = shorten(c.Names.Templates[d.Template])
	}
	if made.to <= c.ticks {
		made.taker = c.refs[d.Taker]
	}
	c.clip.drops = append(c.clip.drops, made)
}

func (c *cutter) addEffects(w *world3d.World) {
	for _, e := range c.effectsIn(w) {
		r, time := c.refs[e.Actor], c.tickOf(e.Time)
		if r == 0 {
			continue
		}
		shown := &c.clip.actors[r-1]
		if _, there := e.Actor.PoseAt(e.Time); there && (time < shown.spans[0].from || time > shown.lastTick(c.ticks)) {
			continue // it was far from the camera then
		}
		made := effect{time: time, kind: e.Kind, actor: r, other: c.refs[e.Other], amount: e.Amount}
		if e.Kind == world3d.Cast {
			made.name, made.amount = shorten(e.Name), 0
		}
		c.clip.effects = append(c.clip.effects, made)
	}
}

// movesOf has a player leave for any world that the clip does not show.
func (c *cutter) movesOf(p *world3d.Player) (moves []move) {
	last := move{absence: world3d.Gone}
	for _, time := range p.MovesBetween(c.From, c.timeAt(c.ticks)) {
		stay := p.StayAt(time)
		next := move{absence: p.AbsenceAt(time), world: slices.Index(c.worlds, stay.World), place: shorten(stay.Place)}
		if next.absence != world3d.NotAbsent || next.world < 0 {
			next = move{absence: cmp.Or(next.absence, world3d.Gone)}
		}
		if next != last {
			last, next.time = next, c.tickOf(time)
			moves = append(moves, next)
		}
	}
	return moves
}
