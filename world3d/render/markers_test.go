package render_test

import (
	"testing"

	"brickshark/world3d"
	"brickshark/world3d/render"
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

func TestHidingVolumesLeavesThoseWithAShape(t *testing.T) {
	s := newStudio(map[int32]render.Shape{1: shapeOf(wall(-1, 1, 1))})
	s.view.World = &world3d.World{Actors: []*world3d.Actor{standing(1, 0, 0, 1), standing(2, 0, 0, 1), standing(-3, 0, 0, 1)}}
	for _, actor := range s.view.World.Actors {
		actor.Kind, actor.World = world3d.KindVolume, s.view.World
	}
	s.expect(t, "1×1", 1, 2, -3)
	s.view.Hidden.Volumes = true
	s.expect(t, "1×1", 1)
}

func TestADeadEnemysMeshLiesOnTheGround(t *testing.T) {
	s, enemy := newStudio(map[int32]render.Shape{1: shapeOf(wall(-1, 1, 1))}), standing(1, 0, 0, 1)
	s.view.World, s.view.Time = &world3d.World{Actors: []*world3d.Actor{enemy}}, 2e6
	enemy.Kind, enemy.World = world3d.KindEnemy, s.view.World
	enemy.Do(world3d.Deed{Time: 1e6, Kind: world3d.Died})
	s.expect(t, "1×1", 1)
	if uprightness := s.screen.Calls[0].Places[0][5]; uprightness < -0.1 || uprightness > 0.1 {
		t.Errorf("its upright axis has a height of %v", uprightness)
	}
}
