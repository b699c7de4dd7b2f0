package world3d

import (
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

// EffectKind is what an Effect was.
type EffectKind uint8

// The kinds of effect. A death is none of them, but an actor's Deed.
const (
	Cast    EffectKind = iota // Actor used a skill, perhaps on Other
	Hit                       // Actor took Amount of damage, from Other if that is known
	Blocked                   // Actor blocked Other's attack
	Immune                    // Other's attack could not hurt Actor
	Hurt                      // Actor's health and armor fell by Amount, and no hit is known to explain it
	Healed                    // they rose by Amount
)

// Effect is a moment of a fight. It happens where its Actor is, and once, however many players saw it.
type Effect struct {
	Time   int64
	Kind   EffectKind
	Actor  *Actor
	Other  *Actor // may be nil
	Amount int32
	Name   string // of a cast's skill, if it is known
}

// Effects is effects in time order.
type Effects []Effect

// Between is those from one time up to but not including another. The caller must not change them.
func (e Effects) Between(from, to int64) Effects {
	e = e[sort.Search(len(e), func(i int) bool { return e[i].Time >= from }):]
	return slices.Clip(e[:sort.Search(len(e), func(i int) bool { return e[i].Time >= to })])
}

// LootTime is how long a Drop is shown at most. No packet says when a client clears away loot that nobody picked up.
const LootTime = 300_000_000

// Drop is loot on the ground.
type Drop struct {
	Span                // until it is picked up, or its owner leaves
	Source   mgl32.Vec3 // where it fell from
	Position mgl32.Vec3
	Template int32 // of an item, or 0
	Coins    int32
	Taker    *Actor // who picked it up when the span ended, or nil
}

// Death is when and where an actor died.
type Death struct {
	Time     int64
	Actor    *Actor
	Killer   *Actor // may be nil
	Position mgl32.Vec3
}

// Deaths lists those of the world's deaths that have a known place, by actor.
func (w *World) Deaths() (deaths []Death) {
	for _, actor := range w.Actors {
		deaths = actor.appendDeaths(deaths, actor.past().deeds)
	}
	return deaths
}

// DeathsBetween is Deaths from one time up to but not including another.
func (w *World) DeathsBetween(from, to int64) (deaths []Death) {
	for _, actor := range w.Actors {
		if actor.life == nil || len(actor.life.deeds) == 0 {
			continue
		}
		deaths = actor.appendDeaths(deaths, actor.DeedsUntil(to - 1)[len(actor.DeedsUntil(from-1)):])
	}
	return deaths
}

// appendDeaths passes over an actor that was dead already when it came into view.
func (a *Actor) appendDeaths(deaths []Death, deeds []Deed) []Death {
	for _, deed := range deeds {
		if deed.Kind != Died || a.appearsAt(deed.Time) {
			continue
		}
		if pose, known := a.Track.At(deed.Time); known {
			deaths = append(deaths, Death{deed.Time, a, deed.Other, pose.Position})
		}
	}
	return deaths
}

func (a *Actor) appearsAt(time int64) bool {
	i := sort.Search(len(a.Spans), func(i int) bool { return a.Spans[i].From >= time })
	return i < len(a.Spans) && a.Spans[i].From == time
}

// DropsBetween is the loot that fell from one time up to but not including another. The caller must not change it.
func (w *World) DropsBetween(from, to int64) []Drop {
	drops := w.Drops[sort.Search(len(w.Drops), func(i int) bool { return w.Drops[i].From >= from }):]
	return slices.Clip(drops[:sort.Search(len(drops), func(i int) bool { return drops[i].From >= to })])
}

// AppendChangesOfHealth adds a Hurt or Healed for each change of the actor's health and armor, from one time up to but
// not including another. It passes over those that come with new maximums, as from equipment, or with a new sighting.
func (a *Actor) AppendChangesOfHealth(effects Effects, from, to int64) Effects {
	vitals := a.vitals
	if len(vitals) < 2 || vitals[len(vitals)-1].time < from {
		return effects
	}
	first := sort.Search(len(vitals), func(i int) bool { return vitals[i].time >= from })
	for i := max(first, 1); i < len(vitals) && vitals[i].time < to; i++ {
		before, after, time := &vitals[i-1].value, &vitals[i].value, vitals[i].time
		if before.MaxHealth != after.MaxHealth || before.MaxArmor != after.MaxArmor || a.appearsAt(time) {
			continue
		}
		switch gain := int64(after.Health) + int64(after.Armor) - int64(before.Health) - int64(before.Armor); {
		case gain < 0:
			effects = append(effects, Effect{Time: time, Kind: Hurt, Actor: a, Amount: int32(min(-gain, math.MaxInt32))})
		case gain > 0:
			effects = append(effects, Effect{Time: time, Kind: Healed, Actor: a, Amount: int32(min(gain, math.MaxInt32))})
		}
	}
	return effects
}
