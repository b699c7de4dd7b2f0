// Package savedproperty sets the properties of the server's own database beside a capture's, for the page. It is not
// public API and may change.
package savedproperty

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"brickshark/decode/lego/serverdb"
	"brickshark/viewer/game/lego/propertytab"
	"brickshark/viewer/game/lego/reading"
	"brickshark/viewer/index"
	"brickshark/viewer/page/display"
	"brickshark/viewer/page/stage"
	"brickshark/world3d"
	"brickshark/world3d/lego/property"
)

// Worlds is a stage.SavedWorlds.
type Worlds struct {
	x      *index.Index
	saved  *serverdb.Saved
	actors []*world3d.Actor
	firsts map[*serverdb.Property]int // where each one's actors start
}

// New reads nothing yet.
func New(x *index.Index, saved *serverdb.Saved) *Worlds {
	return &Worlds{x: x, saved: saved, firsts: map[*serverdb.Property]int{}}
}

// actorsOf gives the same actors each time, one for each model.
func (w *Worlds) actorsOf(saved *serverdb.Property) []*world3d.Actor {
	if _, known := w.firsts[saved]; !known {
		w.firsts[saved] = len(w.actors)
		for _, model := range saved.Models {
			actor := world3d.Standing(model.ID, model.LOT, mgl32.Vec3(model.Position), mgl32.Vec4(model.Rotation).Normalize(), 1)
			if model.Rotation == [4]float32{} {
				actor.Track[0].Rotation = [4]float32{3: 1}
			}
			actor.Number, actor.Kind, actor.Blueprint = int32(stage.FirstSavedActor+len(w.actors)), world3d.KindModel, model.Blueprint
			w.actors = append(w.actors, actor)
		}
	}
	return w.actors[w.firsts[saved]:][:len(saved.Models)]
}

// compare is nil if the database lacks the property.
func (w *Worlds) compare(captured *property.World, now int64) *property.Comparison {
	if captured == nil {
		return nil
	}
	if saved := captured.SavedIn(w.saved); saved != nil {
		return captured.Compare(saved, now)
	}
	return nil
}

func (w *Worlds) Beside(world *world3d.World, now int64) (saved []stage.SavedActor, captured map[int64]string) {
	comparison := w.compare(reading.Of(w.x).Properties.Find(world.ID), now)
	if comparison == nil {
		return nil, nil
	}
	actors, captured := w.actorsOf(comparison.Saved), map[int64]string{}
	for i, pair := range comparison.Pairs {
		change := ""
		if pair.Change != property.Unchanged {
			change = comparison.Words(pair.Change)
		}
		if pair.Captured != nil {
			captured[pair.Captured.Object] = change
		}
		if pair.Saved != nil {
			actors[i].World = world
			saved = append(saved, stage.SavedActor{Actor: actors[i], Change: change})
		}
	}
	return saved, captured
}

func (w *Worlds) Actor(number int) *world3d.Actor {
	return (&world3d.Scene{Actors: w.actors}).Actor(number - stage.FirstSavedActor)
}

func (w *Worlds) Blueprint(actor *world3d.Actor) []byte {
	if w.Actor(int(actor.Number)) != actor {
		return nil
	}
	return w.saved.Blueprints[actor.Blueprint]
}

func (w *Worlds) Tell(place int, now int64) *stage.SavedProperty {
	told := &stage.SavedProperty{Facts: [][2]string{}, Differences: []stage.SavedDifference{}}
	captured := reading.Of(w.x).Properties.Worlds[place]
	comparison := w.compare(captured, now)
	if comparison == nil {
		told.Remarks = []string{captured.WhyNotSaved()}
		return told
	}
	saved, actors := comparison.Saved, w.actorsOf(comparison.Saved)
	told.Found, told.Remarks = true, []string{}
	told.Facts = facts(saved, captured.InfoAt(comparison.At))
	for i, pair := range comparison.Pairs {
		if pair.Change == property.Unchanged {
			continue
		}
		told.Count++
		if told.Count > stage.MaxListed {
			continue
		}
		difference := stage.SavedDifference{Change: comparison.Words(pair.Change), Actor: -1}
		if pair.Saved != nil {
			difference.Name, difference.Actor = w.x.TemplateName(pair.Saved.LOT), int(actors[i].Number)
		} else {
			difference.Name = w.x.TemplateName(pair.Captured.LOT)
			if actor := w.x.FindActor(captured.ID, pair.Captured.Object); actor != nil {
				difference.Actor = int(actor.Number)
			}
		}
		told.Differences = append(told.Differences, difference)
	}
	if comparison.At > now {
		told.Remarks = append(told.Remarks, fmt.Sprintf("Compared with the capture at %.1f s, when it first has the models.", w.x.Seconds(comparison.At)))
	}
	if told.Count > 0 || comparison.Placeless > 0 {
		told.Remarks = append(told.Remarks, comparison.Doubts...)
	}
	return told
}

// facts leaves out what the capture says alike, since the tab shows that just above. info may be nil.
func facts(saved *serverdb.Property, info *property.Info) [][2]string {
	facts := [][2]string{{"Last saved", time.Unix(saved.LastSaved, 0).UTC().Format("2 Jan 2006, 15:04 UTC")}}
	if info == nil || info.Name != saved.Name {
		facts = append(facts, [2]string{"Name", display.Shorten(cmp.Or(saved.Name, "none"), 200)})
	}
	if info == nil || info.Description != saved.Description {
		facts = append(facts, [2]string{"Description", display.Shorten(cmp.Or(saved.Description, "none"), 600)})
	}
	if info == nil || info.Access != saved.Privacy {
		facts = append(facts, [2]string{"Privacy", propertytab.PrivacyName(saved.Privacy)})
	}
	return append(facts, [2]string{"Models", strconv.Itoa(len(saved.Models))})
}
