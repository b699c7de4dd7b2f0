package sceneclip

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"brickshark/world3d"
)

// version is a packed clip's first byte. The order of the fields, their names (those with one name share their odds) and
// their least values are all part of it.
//
// Version 2 adds the terrain and the actors' bearing. A clip that has neither is still written as version 1.
const version = 2

// Pack fails with ErrTooLarge for a clip beyond the limits.
func (clip *Clip) Pack() ([]byte, error) {
	c := newWriter()
	c.data = []byte{1}
	if clip.Terrain != nil {
		c.data = append(binary.AppendUvarint([]byte{version}, uint64(len(clip.Terrain.Packed))), clip.Terrain.Packed...)
	} else if slices.ContainsFunc(clip.actors, func(a actor) bool { return len(a.forms) > 0 }) {
		c.data = []byte{version, 0}
	}
	layout{c, clip, c.data[0], map[int32]string{}}.whole()
	return c.written()
}

// Unpack takes any bytes. Its errors go on from "the link is damaged:".
func Unpack(packed []byte) (*Clip, error) {
	switch {
	case len(packed) == 0 || packed[0] == 0:
		return nil, errors.New("its scene has no version")
	case packed[0] > version:
		return nil, fmt.Errorf("%w, %d", ErrVersion, packed[0])
	}
	clip, code := &Clip{}, packed[1:]
	if packed[0] >= 2 {
		var err error
		clip.Terrain, code, err = takeTerrain(code)
		if err != nil {
			return nil, err
		}
	}
	c := newReader(code)
	layout{c, clip, packed[0], map[int32]string{}}.whole()
	if len(c.data) > 0 {
		c.fail(errors.New("something follows the end of its scene"))
	}
	if c.err != nil {
		return nil, c.err
	}
	return clip, nil
}

// takeTerrain reads a size, and then a terrain unless that is 0.
func takeTerrain(data []byte) (t *Terrain, rest []byte, err error) {
	size, length := binary.Uvarint(data)
	if length <= 0 || size > uint64(len(data)-length) {
		return nil, nil, errors.New("its terrain has an impossible size")
	}
	if size > 0 {
		t, err = UnpackTerrain(data[length:][:size])
	}
	return t, data[length:][size:], err
}

type layout struct {
	*coder
	clip    *Clip
	version byte
	names   map[int32]string // of the templates so far
}

var (
	axes       = [3]string{"x", "y", "z"}
	firstAxes  = [3]string{"first x or z", "first y", "first x or z"}
	angles     = [3]string{"heading", "tilt", "tilt"}
	vitalNames = [6]string{"health", "maximum", "armor", "maximum", "imagination", "maximum"}
)

func (l layout) whole() {
	c, clip := l.coder, l.clip
	c.text(&clip.Game)
	c.text(&clip.Origin)
	c.flag("estimated times", &clip.EstimatedTimes)
	c.flag("no database", &clip.NoDatabase)
	c.flag("lossy", &clip.Lossy)
	number(c, "length", &clip.Ticks, 1, MaxTicks)
	number(c, "grain", &clip.Grain, 1, 1000)
	number(c, "tolerance", &clip.Tolerance, 0, maxTolerance)
	number(c, "reach", &clip.Reach, 0, farthest)
	number(c, "number left out", &clip.Omitted, 0, math.MaxInt32)
	list(c, "worlds", &clip.worlds, 1, maxActors, func(w, _ *world) {
		number(c, "zone", &w.zone, 0, math.MaxUint16)
		number(c, "instance", &w.instance, 0, math.MaxUint16)
		c.text(&w.name)
	})
	list(c, "players", &clip.players, 0, maxActors, func(p, _ *player) {
		c.flag("captured", &p.captured)
		list(c, "moves", &p.moves, 0, maxEntries, l.move)
	})
	list(c, "objects", &clip.actors, 1, maxActors, l.actor)
	list(c, "effects", &clip.effects, 0, maxEntries, l.effect)
	list(c, "drops", &clip.drops, 0, maxActors, l.drop)
}

func (l layout) time(name string, time *int, earliest int) {
	number(l.coder, name, time, earliest, l.clip.Ticks)
}

func (l layout) world(world *int) { number(l.coder, "world", world, 0, len(l.clip.worlds)-1) }

func (l layout) ref(name string, actor *ref) {
	number(l.coder, name, actor, 0, ref(len(l.clip.actors)))
}

// template has its name only the first time.
func (l layout) template(template *int32, name *string, before int32) {
	l.change("template", template, before)
	if _, isNamed := l.names[*template]; !isNamed {
		l.text(name)
		l.names[*template] = *name
	}
	*name = l.names[*template]
}

func (l layout) place(names *[3]string, place *[3]int32, before [3]int32) {
	most := int32(farthest * 100 / l.clip.Grain)
	for axis := range place {
		l.change(names[axis], &place[axis], before[axis])
		l.require("position", -most <= place[axis] && place[axis] <= most)
	}
}

func (l layout) span(s *span, earliest int) {
	l.time("start", &s.from, earliest)
	ends := s.to <= l.clip.Ticks
	l.flag("ends", &ends)
	if ends {
		l.time("end", &s.to, s.from+1)
	} else {
		s.to = l.clip.Ticks + 1
	}
}

func (l layout) move(m, before *move) {
	l.time("time of a move", &m.time, before.time)
	number(l.coder, "absence", &m.absence, world3d.NotAbsent, world3d.Gone)
	if m.absence == world3d.NotAbsent {
		l.world(&m.world)
		l.text(&m.place)
	}
}

func (l layout) actor(a, before *actor) {
	c := l.coder
	l.world(&a.world)
	number(c, "player", &a.player, 0, len(l.clip.players))
	isAlike := a.template == before.template && a.kind == before.kind && a.scale == before.scale && a.built == before.built && before.scale != 0
	c.flag("alike", &isAlike)
	if isAlike {
		a.template, a.name, a.kind, a.scale, a.built = before.template, before.name, before.kind, before.scale, before.built
	} else {
		l.template(&a.template, &a.name, before.template)
		number(c, "kind", &a.kind, world3d.KindPlayer, world3d.KindMount)
		scale := int32(a.scale)
		c.change("scale", &scale, 100)
		a.scale = int(scale)
		c.flag("built", &a.built)
	}
	c.require("scale", a.scale > 0)
	list(c, "garments", &a.dress, 0, 2, l.garment)
	list(c, "spans", &a.spans, 1, maxEntries, func(s, before *span) { l.span(s, before.to) })
	if c.err != nil {
		return
	}
	l.steps(a, before)
	list(c, "vitals", &a.vitals, 0, maxEntries, func(v, last *vitals) {
		if v != &a.vitals[0] {
			l.time("time of vitals", &v.time, last.time)
		} else {
			l.time("time of first vitals", &v.time, a.spans[0].from)
			if len(before.vitals) > 0 {
				last = &before.vitals[0]
			}
		}
		for i := range v.values {
			c.change(vitalNames[i], &v.values[i], last.values[i])
		}
	})
	number(c, "time of death", &a.deadFor, 0, math.MaxInt32)
	list(c, "deeds", &a.deeds, 0, maxEntries, l.deed)
	list(c, "rides", &a.rides, 0, maxEntries, func(r, before *ride) {
		l.time("time of a ride", &r.time, before.time)
		l.ref("mount", &r.mount)
	})
	if l.version >= 2 {
		l.bearing(&a.bearing, &before.bearing)
	}
}

func (l layout) garment(g, _ *garment) {
	number(l.coder, "garment", &g.id, 0, math.MaxUint32)
	l.flag("has a colour", &g.hasColor)
	if g.hasColor {
		for i := range g.color {
			number(l.coder, "colour", &g.color[i], 0, math.MaxUint8)
		}
	}
}

// steps start with the actor's first span, near where the actor before started.
func (l layout) steps(a, before *actor) {
	name, parts := "steps of a thing", partsOfTurn(a.kind)
	if isFigure(a.kind) {
		name = "steps of a figure"
	}
	list(l.coder, name, &a.steps, 1, maxEntries, func(s, last *step) {
		if s == &a.steps[0] {
			var near [3]int32
			if len(before.steps) > 0 {
				near = before.steps[0].place
			}
			s.time = a.spans[0].from
			l.place(&firstAxes, &s.place, near)
		} else {
			l.time("time of a step", &s.time, last.time+1)
			l.flag("jump", &s.jump)
			stays := s.place == last.place
			l.flag("stays", &stays)
			if stays {
				s.place = last.place
			} else {
				l.place(&axes, &s.place, last.place)
			}
		}
		number(l.coder, "footing", &s.footing, world3d.OnFoot, world3d.Carried)
		for i := range s.angles {
			turn := (s.angles[i]-last.angles[i]+parts/2)&(parts-1) - parts/2 // the short way round
			l.change(angles[i], &turn, 0)
			s.angles[i] = (last.angles[i] + turn) & (parts - 1)
		}
	})
}

func (l layout) deed(d, before *deed) {
	l.time("time of a deed", &d.time, before.time)
	number(l.coder, "deed", &d.kind, world3d.Emoted, world3d.Revived)
	if d.kind == world3d.Emoted {
		l.change("emote", &d.emote, 0)
	}
	l.ref("other party to a deed", &d.other)
}

func (l layout) effect(e, before *effect) {
	l.time("time of an effect", &e.time, before.time)
	number(l.coder, "effect", &e.kind, world3d.Cast, world3d.Healed)
	if e.kind == world3d.Cast {
		l.ref("doer", &e.actor)
		l.ref("target", &e.other)
		l.text(&e.name)
	} else {
		l.ref("target", &e.actor)
		l.ref("doer", &e.other)
		l.change("amount", &e.amount, 0)
	}
	l.require("effect", e.actor != 0)
}

func (l layout) drop(d, before *drop) {
	l.span(&d.span, before.from)
	l.flag("lay", &d.lay)
	l.world(&d.world)
	l.place(&axes, &d.place, before.place)
	isItem := d.template != 0
	l.flag("item", &isItem)
	if isItem {
		l.template(&d.template, &d.name, before.template)
	}
	l.change("coins", &d.coins, 0)
	l.ref("taker", &d.taker)
}
