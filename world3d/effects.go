package world3d

import (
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

// Drop is loot on the ground.
type Drop struct {
	Span     // until it is picked up, or its owner leaves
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
		for _, deed := range actor.past().deeds {
			if pose, known := actor.Track.At(deed.Time); known && deed.Kind == Died {
				deaths = append(deaths, Death{deed.Time, actor, deed.Other, pose.Position})
			}
		}
	}
	return deaths
}
