package watch

import (
	"slices"

	"brickshark/viewer/game"
	"brickshark/world3d"
)

func (w *Watcher) event(of string, in world3d.WorldID, object Object) Event {
	event := w.now
	event.Type, event.Object = of, object
	event.World = World{in.Zone, in.Instance, in.Clone, w.x.ZoneName(in.Zone)}
	return event
}

func isInView(a *world3d.Actor) bool {
	return len(a.Spans) > 0 && a.Spans[len(a.Spans)-1].To == world3d.Forever
}

// tellActor tells how an actor differs from what was last told of it.
func (w *Watcher) tellActor(a *world3d.Actor) {
	told := &w.actors[a.Number]
	told.touched = false
	if told.object.Number != 0 && (!isInView(a) || told.object.ID != a.ID) {
		w.tell(w.event(Despawned, a.World.ID, told.object))
		told.object = Object{}
	}
	if a.Player != nil {
		figures := &w.players[a.Player.Number].figures
		*figures = slices.DeleteFunc(*figures, func(number int32) bool { return number == a.Number })
		if isInView(a) {
			*figures = append(*figures, a.Number)
		}
	}
	if !isInView(a) {
		return
	}

	old, now := told.object, describe(w.x, a)
	now.Number = old.Number
	if old.Number == 0 {
		w.spawned++
		now.Number = w.spawned
		told.object = now
		w.tell(w.event(Spawned, a.World.ID, now))
		return
	}
	told.object = now
	if changed := now.changesFrom(&old); changed != nil {
		event := w.event(Updated, a.World.ID, now)
		event.Object.Place, event.Object.Heading, event.Changed = old.Place, old.Heading, changed
		w.tell(event)
	}
	if differ(now.Place, old.Place) || differ(now.Heading, old.Heading) {
		w.tell(w.event(Moved, a.World.ID, now))
	}
}

// tellPlayer tells of a recorded player's coming and going.
func (w *Watcher) tellPlayer(p *world3d.Player) {
	if !p.Captured {
		return
	}
	told := &w.players[p.Number]
	state, world := "", told.world
	switch absence, in := p.AbsenceAt(world3d.Forever), p.WorldAt(world3d.Forever); {
	case absence == world3d.Selecting:
		state = Selecting
	case absence == world3d.Gone:
		state = Left
	case in != nil:
		state, world = Entered, in.ID
	}
	if state != "" && (state != told.state || world != told.world) {
		told.state, told.world = state, world
		event := w.event(Connection, world, w.objectOf(p))
		event.State = state
		w.tell(event)
	}
}

// objectOf is a player's figure in its latest world, or failing that its name. The player may be nil.
func (w *Watcher) objectOf(p *world3d.Player) Object {
	if p == nil {
		return Object{}
	}
	for _, figure := range w.players[p.Number].figures {
		if w.x.Scene().Actors[figure].World == p.WorldAt(world3d.Forever) {
			return w.actors[figure].object
		}
	}
	return Object{ID: p.Character, Name: p.Label(), Kind: world3d.KindPlayer.String(), Own: p.Captured}
}

func (w *Watcher) tellSpeech(in world3d.WorldID, speech game.Speech) {
	speaker := Object{ID: speech.Speaker, Name: speech.Name}
	if a := w.x.FindActor(in, speech.Speaker); a != nil && speech.Speaker != 0 && w.actors[a.Number].object.Number != 0 {
		speaker = w.actors[a.Number].object
	}
	event := w.event(Chat, in, speaker)
	event.Text, event.Channel, event.To = speech.Text, string(speech.Channel), speech.To
	w.tell(event)
}

func (w *Watcher) tellLevel(in world3d.WorldID) {
	if w.levels[in] || w.Levels == nil {
		return
	}
	w.levels[in] = true
	for _, a := range w.Levels.of(w.x, in.Zone) {
		w.spawned++
		object := describe(w.x, a)
		object.Number, object.Level = w.spawned, true
		w.tell(w.event(Spawned, in, object))
	}
}
