package watch

import (
	"brickshark/bundle"
	"brickshark/viewer/game"
	"brickshark/world3d"
)

// revise is for a game that guessed wrong about the capture. The new reading catches up in silence, and then only what
// differs is told.
func (w *Watcher) revise(reading game.Reading) error {
	old, again := w.pass, newPass(w.source, reading)
	again.final = true
	err := again.x.ReadTo(old.x.Len(), func(i int, record *bundle.Record) error {
		again.listen(i, record)
		return nil
	})
	if err != nil {
		return err
	}
	w.pass = again
	w.meetNewcomers()
	w.inheritActors(old)
	w.inheritPlayers(old)
	w.tellChanges()
	return nil
}

// inheritActors matches objects by world and ID, and despawns those that the new reading does not have.
func (w *Watcher) inheritActors(old *pass) {
	type identity struct {
		world world3d.WorldID
		id    int64
	}
	heirs := map[identity][]int32{}
	for _, a := range w.x.Scene().Actors {
		if key := (identity{a.World.ID, a.ID}); isInView(a) {
			heirs[key] = append(heirs[key], a.Number)
		}
	}
	for number, a := range old.x.Scene().Actors {
		switch object, key := old.actors[number].object, (identity{a.World.ID, a.ID}); {
		case object.Number == 0:
		case len(heirs[key]) == 0:
			w.tell(w.event(Despawned, a.World.ID, object))
		default:
			w.actors[heirs[key][0]].object, heirs[key] = object, heirs[key][1:]
		}
	}
}

func (w *Watcher) inheritPlayers(old *pass) {
	type identity struct {
		character  int64
		connection int
	}
	told := map[identity]player{}
	for number, p := range old.x.Scene().Players {
		told[identity{p.Character, p.Connection}] = old.players[number]
	}
	for number, p := range w.x.Scene().Players {
		before := told[identity{p.Character, p.Connection}]
		w.players[number].state, w.players[number].world = before.state, before.world
	}
}
