// Package objects lists a capture's objects, and merges the packets about one into its state at any time. It is not
// public API and may change.
//
// An object is an actor of the scene: one ID in one world, however often and to whomever it was constructed.
package objects

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"brickshark/viewer/game"
	"brickshark/viewer/index"
	"brickshark/world3d"
)

// Object is one line of the list.
type Object struct {
	ID       int64  `json:"id,string"`
	Name     string `json:"name"`
	Template int32  `json:"lot"`
	Class    string `json:"class,omitempty"` // in the game's own numbers, if Template is not one
	Kind     string `json:"kind"`
	Zone     uint16 `json:"zone"`
	Instance uint16 `json:"instance"`
	Clone    uint32 `json:"clone"`
	World    string `json:"world"`
	Lifetime []Span `json:"lifetime"`
}

// Span is a time in view, in seconds since the first record. To is nil if the capture does not see it end.
type Span struct {
	From float64  `json:"from"`
	To   *float64 `json:"to"`
}

// Describe names an object and says when it was there.
func Describe(x *index.Index, actor *world3d.Actor) Object {
	world := actor.World.ID
	object := Object{
		ID: actor.ID, Name: x.ActorName(actor), Template: actor.Template, Kind: actor.Kind.String(), Lifetime: []Span{},
		Zone: x.ServerOf(world).Zone, Instance: world.Instance, Clone: world.Clone, World: worldName(x, world),
	}
	object.Class = classOf(x, actor)
	for _, span := range actor.Spans {
		shown := Span{From: x.Seconds(span.From)}
		if span.To != world3d.Forever {
			shown.To = new(x.Seconds(span.To))
		}
		object.Lifetime = append(object.Lifetime, shown)
	}
	return object
}

func classOf(x *index.Index, actor *world3d.Actor) string {
	if classifier, is := x.Game().(game.Classifier); is {
		return classifier.ClassOf(actor.Template)
	}
	return ""
}

func worldName(x *index.Index, world world3d.WorldID) string {
	return strings.TrimSpace(fmt.Sprintf("%s %d:%d", x.ZoneName(world.Zone), x.ServerOf(world).Zone, world.Instance))
}

// Search lists the objects that have every word in their name, kind or world, or as their template or ID, also in hex.
// The more telling kinds come first, and each kind in order of appearance.
func Search(x *index.Index, text string) []*world3d.Actor {
	words := strings.Fields(strings.ToLower(text))
	var found []*world3d.Actor
	for _, actor := range x.Scene().Actors {
		if len(words) == 0 || matches(x, actor, words) {
			found = append(found, actor)
		}
	}
	slices.SortFunc(found, func(a, b *world3d.Actor) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Number, b.Number))
	})
	return found
}

func matches(x *index.Index, actor *world3d.Actor, words []string) bool {
	names := strings.ToLower(x.ActorName(actor) + " " + actor.Kind.String() + " " + classOf(x, actor) + " " + worldName(x, actor.World.ID))
	// Part of an 18-digit ID is too likely to match by chance.
	numbers := []string{strings.ToLower(x.Game().Terms().Template), fmt.Sprint(actor.Template), fmt.Sprint(actor.ID), fmt.Sprintf("%#08x", actor.ID)}
	return !slices.ContainsFunc(words, func(word string) bool {
		return !strings.Contains(names, word) && !slices.Contains(numbers, word)
	})
}

// Find is the object with an ID at a time. IDs repeat between worlds, so it is the one that came into view last, or
// failing that the first. It is nil if no world has the ID.
func Find(x *index.Index, id, time int64) (found *world3d.Actor) {
	var foundThere bool
	var foundSince int64
	for _, actor := range withID(x, id) {
		span, begun := latestSpan(actor, time)
		there := begun && time < span.To
		if found == nil || there && !foundThere || there == foundThere && begun && span.From > foundSince {
			found, foundThere, foundSince = actor, there, span.From
		}
	}
	return found
}

// withID includes the earlier objects of a world that has used the ID again.
func withID(x *index.Index, id int64) (actors []*world3d.Actor) {
	for _, world := range x.Scene().Worlds {
		latest := x.FindActor(world.ID, id)
		if latest == nil {
			continue
		}
		for _, actor := range world.Actors {
			if actor.ID == id && actor != latest {
				actors = append(actors, actor)
			}
		}
		actors = append(actors, latest)
	}
	return actors
}

// Present reports whether any connection had the object in view at a time.
func Present(actor *world3d.Actor, time int64) bool {
	span, begun := latestSpan(actor, time)
	return begun && time < span.To
}

func latestSpan(actor *world3d.Actor, time int64) (span world3d.Span, begun bool) {
	after := sort.Search(len(actor.Spans), func(i int) bool { return actor.Spans[i].From > time })
	if after == 0 {
		return span, false
	}
	return actor.Spans[after-1], true
}
