package render_test

import (
	"testing"

	"brickshark/world3d"
)

func TestASpawnPointGivesWayToWhatItMade(t *testing.T) {
	s := newStudio(nil)
	made, busy, idle := standing(1, 0, 0, 1), standing(2, 0, 0, 1), standing(3, 5, 0, 1)
	made.Spawner, busy.Spawner, idle.Spawner = 7, 7, 8
	made.Spans[0].To = 10
	s.view.World, s.view.Level.Spawns = &world3d.World{Actors: []*world3d.Actor{made}}, []*world3d.Actor{busy, idle}
	s.expect(t, "", 1, 3)
	s.view.Time = 10
	s.expect(t, "", 2, 3)
}
